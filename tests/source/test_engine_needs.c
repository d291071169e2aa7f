/* Names and text, as the reader takes them and as engines need them. */
#include "base/text.h"
#include "support/lit_maps.h"

/* A room with a block, and an info_null that has this text. */
static map *compiled_with(const char *texture, const char *text) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(64, 64, 64), texture);
    add_point(source, "info_null", V(1, 2, 103));
    for (; *text; text++) add_text(source, "%c", *text);
    compile_room(source);
    return source;
}

static void assert_value(const char *key, const char *written, const char *wanted) {
    map *source =
        compiled_with("wall", clv_text_format(test_arena(), "\"%s\" \"%s\"\n\"next\" \"1\"\n", key, written));
    assert_string_equal(clv_entity_value(source->level, 1, key), wanted);
    assert_string_equal(clv_entity_value(source->level, 1, "next"), "1");
    map_free(source);
}

static bool says(const char *texture, const char *text, const char *message) {
    map *source = compiled_with(texture, text);
    const bool found = strstr(source->messages, message);
    map_free(source);
    return found;
}

static void highlights_are_made_in_text_and_not_in_paths(void **state) {
    assert_value("message", "a \\bgo\\b c", "a \xe7\xef c");
    assert_value("netname", "\\bg\\no", "\xe7\\n\xef");
    assert_value("message", "\\b\\bend\\", "end\\");
    assert_value("wad", "gfx\\base", "gfx\\base");
    assert_value("noise", "ambience\\buzz1.WAV", "ambience\\buzz1.WAV");
}

static void a_value_may_span_lines_and_hold_quotes(void **state) {
    assert_value("message", "it reads\n\\\"keep out\\\" in red\nabove", "it reads\n'keep out' in red\nabove");
    assert_value("message", "it reads \\\"keep out\\\"\nabove", "it reads 'keep out'\nabove");
    assert_value("message", "it reads\r\n\\\"keep out\\\"\r\nabove", "it reads\n'keep out'\nabove");
    assert_value("message", "it reads\n\\\"keep out\\\"", "it reads\n'keep out'");
    assert_value("path", "a \\\"b c:\\d\\", "a 'b c:\\d\\");
}

static void a_textures_name_may_have_brackets(void **state) {
    const char *const names[] = {"wall[1]", "[a]wall", "wall[", "a[1][2]b", "wall]"};
    const char *const alignments[] = {" 0 0", " [ 1 1 0 0 ] [ 0 1 1 0 ]", "[1 1 0 0][0 1 1 0]"};
    for (size_t i = 0; i < CLV_COUNT_OF(names) * CLV_COUNT_OF(alignments); i++) {
        const char *name = names[i / CLV_COUNT_OF(alignments)];
        map *source = map_with_room();
        add_box(source, V(0, 0, 0), V(64, 64, 64), "plain");
        source->size -= 2;
        add_text(source, "( 0 0 32 ) ( 0 1 32 ) ( 1 0 32 ) %s%s 0 1 1\n}\n", name,
                 alignments[i % CLV_COUNT_OF(alignments)]);
        assert_string_equal(texture_seen(compile_room(source), V(9, 9, 99), V(0, 0, -1)), name);
        map_free(source);
    }
}

static void text_that_is_too_long_for_engines_is_named(void **state) {
    const char *fits = clv_text_format(test_arena(), "\"message\" \"\\b%01023d\"\n", 0),
               *value = clv_text_format(test_arena(), "\"message\" \"%01024d\"\n", 0),
               *name = clv_text_format(test_arena(), "\"%01024d\" \"\"\n", 0);
    assert_false(says("wall", fits, "characters"));
    assert_true(says("wall", value, ":63: warning: the value of the key message has 1024 characters"));
    assert_true(says("wall", name, "the name of the key 000"));
}

static void a_plus_with_no_frame_is_named(void **state) {
    const char *const sound[] = {"+0lamp", "+9lamp", "+alamp", "+Jlamp", "la+mp"}, *const bad[] = {
                                                                                       "+klamp", "+Xlamp",
                                                                                       "+", "++lamp",
                                                                                       "lights/+_lamp"};
    for (size_t i = 0; i < CLV_COUNT_OF(bad); i++) {
        assert_false(says(sound[i], "", "names no frame"));
        assert_true(says(bad[i], "",
                         clv_text_format(test_arena(), "warning: the name of texture %s begins", bad[i])));
    }
}

static void names_that_collide_in_the_file_are_named(void **state) {
    static const struct {
        const char *first, *second;
        bool collide;
    } cases[] = {{"castle_stone_wall_red", "castle_stone_wall_blue", true},
                 {"castle_stone_wa", "CASTLE_STONE_WALL", true},
                 {"castle_stone_wa", "castle_stone_wb", false},
                 {"stone", "STONE", false},
                 {"castle/stone", "stone", false}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_with_room();
        add_box(source, V(0, 0, 0), V(64, 64, 64), cases[i].first);
        add_box(source, V(100, 0, 0), V(164, 64, 64), cases[i].second);
        compile_room(source);
        assert_int_equal(strstr(source->messages, "are both called") != NULL, cases[i].collide);
        map_free(source);
    }
}

static void a_number_that_is_read_only_in_part_is_named(void **state) {
    const char *const commas[] = {"\"wait\" \"0,5\"\n", "\"speed\" \"-12,25\"\n", "\"_color\" \"1 1 0,5\"\n",
                                  "\"origin\" \"1 2 99,5\"\n"};
    for (size_t i = 0; i < CLV_COUNT_OF(commas); i++)
        assert_true(says("wall", commas[i], "only up to its comma"));
    assert_true(says("wall", "\"_minlight\" \"1O0\"\n", "_minlight should be a number, not \"1O0\""));
    assert_false(says("wall", "\"message\" \"1,000\"\n\"target\" \"1,2\"\n\"list\" \"1,2,3\"\n", "comma"));
    assert_false(says("wall", "\"_minlight\" \" 1e2 \"\n\"_color\" \".5 1. 0\"\n", "should be"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(highlights_are_made_in_text_and_not_in_paths),
        cmocka_unit_test(a_value_may_span_lines_and_hold_quotes),
        cmocka_unit_test(a_textures_name_may_have_brackets),
        cmocka_unit_test(text_that_is_too_long_for_engines_is_named),
        cmocka_unit_test(a_plus_with_no_frame_is_named),
        cmocka_unit_test(names_that_collide_in_the_file_are_named),
        cmocka_unit_test(a_number_that_is_read_only_in_part_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
