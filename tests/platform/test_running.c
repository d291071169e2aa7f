/* Running another program, which is this one with arguments. */
#include "base/paths.h"
#include "base/text.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/maps.h"

enum { STATUS = 7, TICK = 10000, MOST_TICKS = 3000 };

static char *self;

static const char *path_in(const char *folder, const char *name) {
    return clv_text_format(test_arena(), "%s/%s", folder, name);
}

static bool exists(const char *path) {
    return clv_os_status(path, &(clv_os_file_status){0});
}

static bool always(void *user) {
    return true;
}

static bool until_it_writes(void *folder) {
    return !exists(path_in(folder, "made"));
}

/* As one that is killed: nothing is closed. */
static bool die_once_it_writes(void *folder) {
    if (!until_it_writes(folder)) _Exit(STATUS);
    return true;
}

static clv_os_ending run_self(clv_os_workroom *room, const char *const *arguments, bool (*may_go_on)(void *),
                              uint32_t *code) {
    return clv_os_run(
        room, &(clv_os_command){self, arguments, path_in(room->path, "printed"), may_go_on, room->path},
        code);
}

static int act(char **arguments) {
    if (strcmp(arguments[1], "abandon") == 0) {
        clv_os_workroom room;
        if (!clv_os_open_workroom(&room)) return 1;
        fputs(room.path, stdout);
        fflush(stdout);
        run_self(&room, (const char *[]){self, "hang", NULL}, die_once_it_writes, &(uint32_t){0});
        return 1;
    }
    fclose(clv_os_open("made", "wb"));
    for (int i = 0; strcmp(arguments[1], "hang") == 0 && i < MOST_TICKS; i++) clv_pause(TICK);
    while (*++arguments) printf("[%s]", *arguments);
    return getchar() == EOF ? STATUS : 1;
}

static const char *printed_in(const clv_os_workroom *room) {
    const file_bytes text = read_whole(path_in(room->path, "printed"));
    return clv_text_copy(test_arena(), (const char *)text.data, text.size);
}

static void arguments_arrive_as_they_are_and_the_room_goes(void **state) {
    clv_os_workroom room;
    uint32_t code = 0;
    assert_true(clv_os_open_workroom(&room));
    const char *made = path_in(room.path, "made"), *folder = path_in(room.path, "");
    const char *arguments[] = {self, "a b", "", "\"q\\\"", "c:\\d\\", "$HOME;%PATH%&*|>x", NULL};
    assert_int_equal(run_self(&room, arguments, always, &code), CLV_OS_EXITED);
    assert_int_equal(code, STATUS);
    assert_string_equal(printed_in(&room), "[a b][][\"q\\\"][c:\\d\\][$HOME;%PATH%&*|>x]");
    assert_true(exists(made) && exists(folder));
    clv_os_close_workroom(&room);
    assert_false(exists(folder));
}

static void a_program_can_be_stopped_or_missing(void **state) {
    clv_os_workroom room;
    assert_true(clv_os_open_workroom(&room));
    const char *arguments[] = {self, "hang", NULL};
    assert_int_equal(run_self(&room, arguments, until_it_writes, &(uint32_t){0}), CLV_OS_STOPPED);
    assert_string_equal(printed_in(&room), "");
    const clv_os_command missing = {path_in(room.path, "none.exe"), arguments, path_in(room.path, "log"),
                                    always, NULL};
    assert_null(clv_os_find_program(missing.program));
    assert_null(clv_os_find_program(path_in(room.path, "made")));
    assert_int_equal(clv_os_run(&room, &missing, &(uint32_t){0}), CLV_OS_NOT_STARTED);
    clv_os_close_workroom(&room);
}

static void the_room_of_a_dead_process_goes(void **state) {
    clv_os_workroom room, next;
    uint32_t code = 0;
    assert_true(clv_os_open_workroom(&room));
    assert_int_equal(run_self(&room, (const char *[]){self, "abandon", NULL}, always, &code), CLV_OS_EXITED);
    assert_int_equal(code, STATUS);
    const char *abandoned = printed_in(&room);
    assert_contains(abandoned, "cleave-");
    for (int i = 0; i < MOST_TICKS && exists(abandoned); i++) {
        assert_true(clv_os_open_workroom(&next));
        clv_pause(TICK);
        const bool took_its_name = strcmp(next.path, abandoned) == 0;
        clv_os_close_workroom(&next);
        assert_false(took_its_name);
    }
    assert_false(exists(abandoned));
    clv_os_close_workroom(&room);
}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_arrive_as_they_are_and_the_room_goes),
        cmocka_unit_test(a_program_can_be_stopped_or_missing),
        cmocka_unit_test(the_room_of_a_dead_process_goes),
    };
    char *own = clv_os_program_path();
    self = own ? clv_os_find_program(own) : NULL;
    const int status = !self ? 1 : count > 1 ? act(arguments) : cmocka_run_group_tests(tests, NULL, NULL);
    free(self);
    free(own);
    return status;
}
