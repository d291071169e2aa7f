/* What only Windows has: drive letters, its limit on paths, and files that another program holds open. */
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "common/inputs.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/jobs.h"
#include "support/maps.h"

/* Last, since windows.h takes names such as `near` for its macros. */
#include "platform/windows_names.h"

#include <pthread.h>
#include <tlhelp32.h>

/* An engine opens a file as fopen does, and an editor may let no one else in while it saves. */
enum { AS_ENGINE = FILE_SHARE_READ | FILE_SHARE_WRITE, AS_EDITOR = 0 };

static HANDLE hold(const char *path, DWORD share) {
    wchar_t *name = clv_windows_path(path);
    HANDLE file = CreateFileW(name, GENERIC_READ, share, NULL, OPEN_EXISTING, 0, NULL);
    assert_int_equal(GetFileType(file), FILE_TYPE_DISK);
    free(name);
    return file;
}

static void *let_go_soon(void *file) {
    clv_pause(50 * 1000);
    CloseHandle(file);
    return NULL;
}

static void count_entry(void *count, const char *name) {
    *(uint32_t *)count += *name != '.';
}

static uint32_t files_beside(const char *path) {
    uint32_t count = 0;
    assert_true(clv_os_list_folder(clv_folder_of(test_arena(), path), count_entry, &count));
    return count;
}

static const char *with_backslashes(const char *path) {
    char *copy = clv_text_format(test_arena(), "%s", path);
    for (char *at = copy; (at = strchr(at, '/'));) *at = '\\';
    return copy;
}

static void each_kind_of_root_is_known(void **state) {
    static const char *const cases[][2] = {{"C:\\", "quake\\a.map"},
                                           {"c:/", ""},
                                           {"C:", "a.map"},
                                           {"\\", "quake"},
                                           {"", "a.map"},
                                           {"\\\\server\\share\\", "a.map"},
                                           {"//server/share", ""},
                                           {"\\\\?\\C:\\", "quake"},
                                           {"\\\\?\\UNC\\server\\share\\", "a.map"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++)
        assert_int_equal(clv_os_root_length(clv_text_format(test_arena(), "%s%s", cases[i][0], cases[i][1])),
                         strlen(cases[i][0]));
}

static void a_path_on_a_server_goes_there_and_back(void **state) {
    wchar_t *name = clv_windows_path("//server/share/maps/../a.map");
    assert_int_equal(wcscmp(name, L"\\\\?\\UNC\\server\\share\\a.map"), 0);
    char *plain = clv_path_from_windows(name);
    assert_string_equal(plain, "//server/share/a.map");
    free(plain);
    free(name);
}

static void either_slash_and_any_case_name_one_file(void **state) {
    const char *path = write_scratch("v1.2/Café.wad", "x", 1),
               *typed = with_backslashes(scratch_path("V1.2/CAFÉ.WAD"));
    assert_true(clv_same_file(path, typed));
    assert_string_equal(clv_folder_of(test_arena(), with_backslashes(path)), scratch_path("v1.2"));
    assert_string_equal(clv_with_extension(test_arena(), "C:\\v1.2\\level", ".bsp"), "C:\\v1.2\\level.bsp");
    assert_true(clv_same_file(clv_find_file(test_arena(), "elsewhere", typed), path));
    assert_true(clv_same_target(test_arena(), scratch_path("néw.bsp"), scratch_path("NÉW.bsp")));
    assert_false(clv_same_target(test_arena(), scratch_path("néw.bsp"), scratch_path("new.bsp")));
}

static void the_way_up_ends_below_the_drive(void **state) {
    const char *folder = clv_folder_of(test_arena(), scratch_path("a")), *top = NULL;
    for (; folder; folder = clv_folder_above(test_arena(), folder)) top = folder;
    assert_ptr_equal(strrchr(top, '/'), top + 2);
    assert_int_equal(strlen(clv_folder_of(test_arena(), top)), strlen("C:/"));
}

static void a_name_in_the_users_code_page_opens_too(void **state) {
    if (GetACP() != 1252) skip();
    wchar_t *name = clv_windows_text("T\xfcr");
    assert_int_equal(wcscmp(name, L"T\xfcr"), 0);
    free(name);
}

static void a_path_may_be_longer_than_260(void **state) {
    const char *path =
        write_scratch(clv_text_format(test_arena(), "%0200d/%0200d/%0200d.bsp", 1, 2, 3), "long", 4);
    assert_memory_equal(read_whole(with_backslashes(path)).data, "long", 4);
    assert_int_equal(files_beside(path), 1);
}

static void nul_is_a_device(void **state) {
    assert_true(clv_write_file("NUL", &(clv_span){(const uint8_t *)"x", 1}, 1, NULL));
    assert_false(clv_is_file("nul"));
}

static void a_name_that_windows_forbids_is_called_so(void **state) {
    clv_error error;
    assert_false(clv_write_file(scratch_path("what?.bsp"), NULL, 0, &error));
    assert_contains(error.message, "Windows does not allow that name");
}

static bool write_pair(const char *text, clv_error *error) {
    const clv_span bytes = {(const uint8_t *)text, 3};
    const clv_new_file pair[] = {{scratch_path("pair/a.bsp"), &bytes, 1},
                                 {scratch_path("pair/a.lit"), &bytes, 1}};
    return clv_write_set(pair, 2, 0, error);
}

static void assert_pair_is(const char *text) {
    assert_string_equal(read_whole(scratch_path("pair/a.bsp")).data, text);
    assert_string_equal(read_whole(scratch_path("pair/a.lit")).data, text);
    assert_int_equal(files_beside(scratch_path("pair/a.bsp")), 2);
}

static void a_file_that_stays_open_is_named_and_nothing_is_lost(void **state) {
    assert_true(write_pair("old", NULL));
    static const char *const names[] = {"pair/a.bsp", "pair/a.lit"};
    for (size_t i = 0; i < 2; i++) {
        HANDLE engine = hold(scratch_path(names[i]), AS_ENGINE);
        clv_error error;
        assert_false(write_pair("new", &error));
        assert_contains(error.message, names[i]);
        assert_contains(error.message, "another program has it open");
        CloseHandle(engine);
        assert_pair_is("old");
    }
}

static void a_read_only_file_stays(void **state) {
    assert_true(write_pair("old", NULL));
    wchar_t *name = clv_windows_path(scratch_path("pair/a.lit"));
    assert_true(SetFileAttributesW(name, FILE_ATTRIBUTE_READONLY));
    clv_error error;
    assert_false(write_pair("new", &error));
    assert_contains(error.message, "a.lit: error: cannot write the file: Permission denied");
    SetFileAttributesW(name, FILE_ATTRIBUTE_NORMAL);
    free(name);
    assert_pair_is("old");
}

static void a_file_that_is_open_for_a_moment_is_waited_for(void **state) {
    assert_true(write_pair("old", NULL));
    pthread_t other;
    pthread_create(&other, NULL, let_go_soon, hold(scratch_path("pair/a.bsp"), AS_ENGINE));
    assert_true(write_pair("new", NULL));
    pthread_join(other, NULL);
    pthread_create(&other, NULL, let_go_soon, hold(scratch_path("pair/a.bsp"), AS_EDITOR));
    assert_pair_is("new");
    pthread_join(other, NULL);
}

static void a_watch_comes_back_to_a_file_that_it_could_not_read(void **state) {
    const char *path = write_scratch("saved.map", "{}", 2);
    HANDLE editor = hold(path, AS_EDITOR);
    input_files inputs = {0};
    inputs_add(&inputs, path);
    assert_false(inputs_differ(&inputs));
    CloseHandle(editor);
    assert_true(inputs_differ(&inputs));
    inputs_clear(&inputs);
}

static uint32_t thread_count(void) {
    HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    uint32_t count = 0;
    for (bool more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread))
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    CloseHandle(snapshot);
    return count;
}

static void mark(void *marks, uint32_t index, uint32_t thread) {
    ((bool *)marks)[index] = true;
}

static DWORD WINAPI lead_a_loop(void *marks) {
    clv_parallel_for(4, 8, mark, marks);
    return 0;
}

/* As SDL's and a game's threads are. Those that worked for it end too. */
static void a_thread_of_windows_own_may_lead_jobs_and_end(void **state) {
    const uint32_t before = thread_count();
    for (uint32_t round = 0; round < 20; round++) {
        bool marks[8] = {0};
        HANDLE leader = CreateThread(NULL, 0, lead_a_loop, marks, 0, NULL);
        WaitForSingleObject(leader, INFINITE);
        CloseHandle(leader);
        assert_null(memchr(marks, 0, sizeof marks));
    }
    for (uint32_t waits = 0; waits < 1000 && thread_count() > before; waits++) clv_pause(10 * 1000);
    assert_in_range(thread_count(), 1, before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_root_is_known),
        cmocka_unit_test(a_path_on_a_server_goes_there_and_back),
        cmocka_unit_test(either_slash_and_any_case_name_one_file),
        cmocka_unit_test(the_way_up_ends_below_the_drive),
        cmocka_unit_test(a_name_in_the_users_code_page_opens_too),
        cmocka_unit_test(a_path_may_be_longer_than_260),
        cmocka_unit_test(nul_is_a_device),
        cmocka_unit_test(a_name_that_windows_forbids_is_called_so),
        cmocka_unit_test(a_file_that_stays_open_is_named_and_nothing_is_lost),
        cmocka_unit_test(a_read_only_file_stays),
        cmocka_unit_test(a_file_that_is_open_for_a_moment_is_waited_for),
        cmocka_unit_test(a_watch_comes_back_to_a_file_that_it_could_not_read),
        cmocka_unit_test(a_thread_of_windows_own_may_lead_jobs_and_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
