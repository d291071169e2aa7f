/* A .bsp and its side files stay together, and work in place keeps a newer level. The program is linked so
 * that each renaming comes here. */
#include "base/files.h"
#include "base/paths.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/maps.h"
#include "support/system.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { RED, BLUE, WHITE, LEVELS };
enum { SIDES = 5 };

static const char *const extensions[SIDES] = {".lit", ".prt", ".texinfo.json", ".pts", ".leak.prt"};
static const clv_vec3 trail[] = {{1, 2, 3}, {4, 5, 6}};
static const clv_leak leaks[] = {{trail, 2, .has_opening = true}, {trail, 1, .has_opening = false}};
static const clv_side_files wanted[LEVELS] = {{true, true, &leaks[0]}, {true, false, &leaks[1]}, {0}};
static const uint32_t file_counts[LEVELS] = {6, 4, 1};

static map *sources[LEVELS];
static file_bytes levels[LEVELS], side_bytes[LEVELS][SIDES];
static const char *bsp, *sides[SIDES];
static void (*before_rename)(void);
static atomic_int until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
bool __real_clv_os_move_over(const char *from, const char *to);

bool __wrap_clv_os_move_over(const char *from, const char *to) {
    if (before_rename) before_rename();
    if (atomic_fetch_sub(&until_failure, 1) != 0) return __real_clv_os_move_over(from, to);
    errno = EACCES;
    return false;
}
// NOLINTEND(bugprone-reserved-identifier)

static bool holds(const char *path, file_bytes expected) {
    const file_bytes found = clv_is_file(path) ? read_whole(path) : (file_bytes){0};
    return found.size == expected.size && (!found.size || memcmp(found.data, expected.data, found.size) == 0);
}

static uint32_t saved_level(void) {
    uint32_t which = RED;
    while (which < WHITE && !holds(bsp, levels[which])) which++;
    assert_true(holds(bsp, levels[which]));
    return which;
}

static void assert_no_wrong_side(void) {
    for (uint32_t i = 0; i < SIDES; i++)
        assert_true(!clv_is_file(sides[i]) || holds(sides[i], side_bytes[saved_level()][i]));
}

static void count_entry(void *count, const char *name) {
    *(uint32_t *)count += *name != '.';
}

static void assert_set_alone(uint32_t which) {
    assert_true(holds(bsp, levels[which]));
    for (uint32_t i = 0; i < SIDES; i++) assert_true(holds(sides[i], side_bytes[which][i]));
    uint32_t count = 0;
    clv_os_list_folder(scratch_path("pair/."), count_entry, &count);
    assert_int_equal(count, file_counts[which]);
}

static bool save(uint32_t which) {
    return clv_save_with_side_files(sources[which]->level, bsp, &wanted[which], NULL);
}

static int make_levels(void **state) {
    static const char *const colours[LEVELS] = {"1 0 0", "0 0 1", "1 1 1"};
    bsp = scratch_path("pair/room.bsp");
    for (uint32_t i = 0; i < SIDES; i++) sides[i] = clv_with_extension(test_arena(), bsp, extensions[i]);
    for (uint32_t i = 0; i < LEVELS; i++) {
        sources[i] = map_with_room();
        sources[i]->options.light.enabled = true;
        add_box(sources[i], V(0, 0, 0), V(32, 32, 16 + 16 * i), "wall");
        add_point(sources[i], "light", V(0, 0, 128));
        add_text(sources[i], "\"_color\" \"%s\"\n", colours[i]);
        levels[i] = saved_bytes(compile_room(sources[i]));
        assert_true(save(i));
        for (uint32_t side = 0; side < SIDES; side++)
            if (clv_is_file(sides[side])) side_bytes[i][side] = read_whole(sides[side]);
    }
    return 0;
}

static int free_levels(void **state) {
    for (uint32_t i = 0; i < LEVELS; i++) map_free(sources[i]);
    return 0;
}

static void no_step_or_failure_leaves_a_wrong_side_file(void **state) {
    assert_true(save(RED));
    before_rename = assert_no_wrong_side;
    for (uint32_t pair = 0; pair < LEVELS * LEVELS; pair++) {
        const uint32_t old = pair / LEVELS, new = pair % LEVELS;
        bool done = false;
        for (int step = 0; !done; step++) {
            assert_true(save(old));
            until_failure = step;
            done = save(new);
            until_failure = -1;
            assert_no_wrong_side();
            if (done || saved_level() != new) assert_set_alone(done ? new : old);
        }
    }
    before_rename = NULL;
}

static void a_lit_that_cannot_be_written_keeps_the_old_level(void **state) {
    const char *path = write_scratch("blocked.bsp", "old", 3);
    scratch_path("blocked.lit/inside");
    clv_error error;
    assert_false(clv_save_with_side_files(sources[RED]->level, path, &wanted[WHITE], &error));
    assert_contains(error.message, "blocked.lit");
    assert_int_equal(read_whole(path).size, 3);
    assert_false(
        clv_save_with_side_files(sources[WHITE]->level, scratch_path("itself.lit"), &wanted[WHITE], &error));
}

static void links_into_a_game_leave_no_old_file_there(void **state) {
    assert_true(save(RED));
    const char *link = scratch_path("link.bsp");
    if (!make_link(bsp, link)) skip();
    for (uint32_t i = 0; i < SIDES; i++)
        assert_true(make_link(sides[i], clv_with_extension(test_arena(), link, extensions[i])));
    for (uint32_t which = BLUE; which <= WHITE; which++) {
        assert_true(clv_save_with_side_files(sources[which]->level, link, &wanted[which], NULL));
        assert_set_alone(which);
    }
}

static void *save_on_thread(void *source) {
    return save((uint32_t)((map **)source - sources)) ? source : NULL;
}

static void give_way(void) {
    clv_pause(200);
}

static void saves_at_once_leave_one_whole_set(void **state) {
    before_rename = give_way;
    for (uint32_t round = 0; round < 40; round++) {
        pthread_t threads[LEVELS];
        for (uint32_t i = 0; i < LEVELS; i++)
            pthread_create(&threads[i], NULL, save_on_thread, &sources[(round + i) % LEVELS]);
        for (uint32_t i = 0; i < LEVELS; i++) {
            void *result = NULL;
            pthread_join(threads[i], &result);
            assert_non_null(result);
        }
        assert_set_alone(saved_level());
    }
    before_rename = NULL;
}

static void compile_meanwhile(void *which, const clv_stage *stage) {
    assert_true(save(*(uint32_t *)which));
}

static void work_in_place_keeps_a_newer_compile(void **state) {
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t newer = i % 2 ? BLUE : WHITE;
        assert_true(save(RED));
        clv_compile_options options = clv_compile_defaults();
        options.observer = (clv_observer){.user = &newer, .stage_done = compile_meanwhile};
        clv_error error;
        assert_false((i < 2 ? clv_vis_file : clv_light_file)(bsp, &options, &error));
        assert_contains(error.message, "the newer one is kept");
        assert_set_alone(newer);
    }
}

static void compile_on_message(void *which, const clv_message *message) {
    compile_meanwhile(which, NULL);
}

static void new_entities_keep_a_newer_compile(void **state) {
    static const char text[] = "{\n\"classname\" \"worldspawn\"\n}\n"; /* it warns that the brushes differ */
    const char *path = write_scratch("other.map", text, sizeof text - 1);
    assert_true(save(RED));
    clv_compile_options options = clv_compile_defaults();
    options.observer = (clv_observer){.user = &(uint32_t){BLUE}, .message = compile_on_message};
    clv_error error;
    assert_false(clv_update_entities(path, bsp, &options, &error));
    assert_contains(error.message, "the newer one is kept");
    assert_set_alone(BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_step_or_failure_leaves_a_wrong_side_file),
        cmocka_unit_test(a_lit_that_cannot_be_written_keeps_the_old_level),
        cmocka_unit_test(links_into_a_game_leave_no_old_file_there),
        cmocka_unit_test(saves_at_once_leave_one_whole_set),
        cmocka_unit_test(work_in_place_keeps_a_newer_compile),
        cmocka_unit_test(new_entities_keep_a_newer_compile),
    };
    return cmocka_run_group_tests(tests, make_levels, free_levels);
}
