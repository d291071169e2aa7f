#include "base/files.h"
#include "base/name_table.h"
#include "base/paths.h"
#include "base/table.h"
#include "base/text.h"
#include "platform/os.h"
#include "support/files.h"
#include "support/oracles.h"
#include "support/system.h"

#include <locale.h>

static void numbers_read_as_strtod_reads_them(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.*g" : "%.*e", 1 + i % 20,
                 uniform(&seed, -1, 1) * pow(10, i % 41 - 25));
        double value = 0;
        assert_ptr_equal(clv_read_number(text, &value), text + strlen(text));
        assert_near(value, strtod(text, NULL), fabs(value) * 1e-15);
    }
    const char *const refused[] = {"", "-", ".", "e5", "nan", "inf", "1e999"};
    for (size_t i = 0; i < CLV_COUNT_OF(refused); i++) assert_null(clv_read_number(refused[i], &(double){0}));
}

static void an_arena_aligns_rewinds_and_remembers_failure(void **state) {
    clv_arena arena = {0};
    uint8_t *kept = clv_duplicate(&arena, "kept", 5);
    const clv_mark mark = clv_arena_mark(&arena);
    for (size_t size = 1; size < 3000000; size *= 3) {
        uint8_t *memory = clv_alloc(&arena, size, 1, 64);
        assert_int_equal((uintptr_t)memory % 64, 0);
        memset(memory, 1, size);
    }
    clv_arena_rewind(&arena, mark);
    assert_string_equal(kept, "kept");
    assert_false(arena.exhausted);
    assert_null(clv_alloc(&arena, SIZE_MAX / 2, 4, 1));
    clv_arena served = {0};
    clv_arena_retire(&arena, &served);
    assert_true(served.exhausted);
}

static void a_table_gives_back_every_value_of_a_key(void **state) {
    clv_table table = {0};
    for (uint32_t i = 0; i < 3000; i++) assert_true(clv_table_add(test_arena(), &table, i % 1000, i));
    for (uint32_t key = 0; key < 1000; key++) {
        uint32_t sum = 0, probe = 0;
        for (int i = 0; i < 3; i++) sum += clv_table_next(&table, key, &probe);
        assert_int_equal(sum, 3 * key + 3000);
        assert_int_equal(clv_table_next(&table, key, &probe), CLV_NONE);
    }
}

static void keys_sort(void **state) {
    uint64_t seed = 2, keys[1000];
    for (size_t count = 0; count <= 1000; count += 50) {
        uint64_t sum = 0;
        for (size_t i = 0; i < count; i++) sum += keys[i] = (uint64_t)uniform(&seed, 0, 1e6) << 32 | i;
        assert_true(clv_sort_keys(test_arena(), keys, count));
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || keys[i - 1] < keys[i]);
            sum -= keys[i];
        }
        assert_int_equal(sum, 0);
    }
}

static void files_are_found_as_on_windows(void **state) {
    const char *path = write_scratch("Textures/Base.WAD", "x", 1);
    assert_true(clv_same_file(clv_find_file(test_arena(), scratch_path("."), "textures\\base.wad"), path));
    assert_null(clv_find_file(test_arena(), scratch_path("."), "textures/other.wad"));
    assert_string_equal(clv_with_extension(test_arena(), "a.b/c", ".bsp"), "a.b/c.bsp");
    assert_string_equal(clv_with_extension(test_arena(), "a.b/c.d.map", ".bsp"), "a.b/c.d.bsp");
}

static void a_text_keeps_its_first_value(void **state) {
    clv_name_table table = {0};
    for (uint32_t i = 0; i < 300; i++)
        assert_true(
            clv_name_table_add(test_arena(), &table, clv_text_format(test_arena(), "t%u", i % 100), i));
    assert_true(clv_name_table_add(test_arena(), &table, NULL, 7));
    for (uint32_t i = 0; i < 100; i++)
        assert_int_equal(clv_name_table_find(&table, clv_text_format(test_arena(), "t%u", i)), i);
    assert_int_equal(clv_name_table_find(&table, "T1"), CLV_NONE);
    assert_int_equal(clv_name_table_find(&table, NULL), CLV_NONE);

    table = (clv_name_table){.ignores_case = true};
    assert_true(clv_name_table_add(test_arena(), &table, "Wall", 3));
    assert_true(clv_name_table_add(test_arena(), &table, "wall", 4));
    assert_int_equal(clv_name_table_find(&table, "WALL"), 3);
}

static void only_printable_utf8_is_shown(void **state) {
    static const char *const cases[][2] = {
        {"a\x1b[2J\n\x7f", "a?[2J??"},
        {"\xc2\x9b[2J \x9b", "??[2J ?"}, /* a terminal may take either for an escape */
        {"\xff \xc0\xaf \xed\xa0\x80 \xe2\x82", "? ?? ??? ??"},
        {"Tür € \U0001F600", "Tür € \U0001F600"},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        char *text = clv_text_format(test_arena(), "%s", cases[i][0]);
        clv_hide_control_characters(text);
        assert_string_equal(text, cases[i][1]);
    }
}

static void numbers_are_written_with_a_point_in_any_locale(void **state) {
    map *room = map_new();
    add_room(room, V(0.5, 0, 0), V(128, 128, 128));
    add_point(room, "info_player_start", V(64, 64, 64));
    assert_true(use_decimal_comma(scratch_path(".")));
    clv_bytes text = {0};
    clv_text_append(test_arena(), &text, "%s%%, %g, %*.1e %s", "a,b", 1.5, 8, 20.0,
                    clv_text_format(test_arena(), "%.2f", 0.25));
    char theirs[8];
    snprintf(theirs, sizeof theirs, "%g", 1.5);
    compile(room);
    setlocale(LC_ALL, "C");
    assert_contains(room->messages, "at (-15.5 64 64)"); /* of its missing texture */
    map_free(room);
    assert_string_equal(text.at, "a,b%, 1.5,  2.0e+01 0.25");
    assert_string_equal(theirs, "1,5");
}

static void edit_distance_counts_each_kind_of_slip_once(void **state) {
    const char *const slips[] = {"ligt", "lighht", "lighr", "lihgt", "LIHGT"};
    for (size_t i = 0; i < CLV_COUNT_OF(slips); i++)
        assert_int_equal(clv_edit_distance(slips[i], strlen(slips[i]), "light", 5), 1);
    assert_int_equal(clv_edit_distance("kitten", 6, "sitting", 7), 3);
}

static void a_file_in_the_way_of_a_write_is_left_alone(void **state) {
    const char *other =
        write_scratch(clv_text_format(test_arena(), "out.%u-0.part", clv_os_process_id()), "old", 3);
    assert_memory_equal(read_whole(write_scratch("out", "new", 3)).data, "new", 3);
    assert_memory_equal(read_whole(other).data, "old", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_as_strtod_reads_them),
        cmocka_unit_test(an_arena_aligns_rewinds_and_remembers_failure),
        cmocka_unit_test(a_table_gives_back_every_value_of_a_key),
        cmocka_unit_test(keys_sort),
        cmocka_unit_test(a_text_keeps_its_first_value),
        cmocka_unit_test(only_printable_utf8_is_shown),
        cmocka_unit_test(files_are_found_as_on_windows),
        cmocka_unit_test(numbers_are_written_with_a_point_in_any_locale),
        cmocka_unit_test(edit_distance_counts_each_kind_of_slip_once),
        cmocka_unit_test(a_file_in_the_way_of_a_write_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
