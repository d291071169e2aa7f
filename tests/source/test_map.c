#include "base/text.h"
#include "support/files.h"
#include "support/oracles.h"

#define CUBE_WITH_TOP(top)                                                                                   \
    "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) side 0 0 0 1 1\n( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 ) side 0 0 0 1 1\n"     \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) side 0 0 0 1 1\n( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) side 0 0 0 1 1\n"        \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) side 0 0 0 1 1\n( 0 0 64 ) ( 0 64 64 ) ( 128 0 64 ) " top "\n}\n"

/* The texel of the cube's top at (8 16 64). */
static void assert_texel(const char *brush, double s, double t) {
    map *source = map_with_room();
    add_text(source, "%s", brush);
    const clv_level *level = compile_room(source);
    const uint32_t face = first_face(level, V(8, 16, 100), V(0, 0, -1), 0, &(double){0});
    assert_string_equal(texture_seen(level, V(8, 16, 100), V(0, 0, -1)), "top");
    const clv_mapping *mapping = &level->mappings.at[level->faces.at[face].mapping];
    for (int axis = 0; axis < 2; axis++) {
        const float *a = mapping->axes[axis];
        assert_near(8 * a[0] + 16 * a[1] + 64 * a[2] + a[3], axis ? t : s, 1e-3);
    }
    map_free(source);
}

static void textures_lie_as_each_form_says(void **state) {
    assert_texel(CUBE_WITH_TOP("top 0 0 0 1 1"), 8, -16);
    assert_texel(CUBE_WITH_TOP("TOP 3 5 0 2 -0.5"), 7, 37);
    assert_texel(CUBE_WITH_TOP("top 0 0 90 1 1"), 16, 8);
    assert_texel(CUBE_WITH_TOP("top 0 0 0 0 0"), 8, -16);
    assert_texel(CUBE_WITH_TOP("common/top 0 0 0 1 1 0 0 0"), 8, -16);
    assert_texel(CUBE_WITH_TOP("top [ 0 1 2.2e-16 3 ] [ 1 0 0 -5 ] 45 2 0.5"), 11, 11);
    assert_texel(CUBE_WITH_TOP("\"top\" [0 1 0 3][1 0 0 -5]45 2 0.5// note"), 11, 11);
    assert_texel(CUBE_WITH_TOP("top [ 0 0 1 0 ] [ 0 0 1 0 ] 0 1 1"), 8, -16); /* edge-on, so reset */
}

static void keys_keep_their_text(void **state) {
    map *source = map_with_room();
    add_text(source, "\"//a key\"\t\"x // y\" // gone\n; gone too\n\"path\" \"C:\\maps\\\"\n\"message\" "
                     "\"one\\ntwo \xe9\"\n\"said\" \"a \\\"b\\\" c\"\n\"none\" \"\"\n");
    clv_level *level = load_bytes(saved_bytes(compile_room(source)));
    assert_string_equal(clv_entity_value(level, 0, "//a key"), "x // y");
    assert_string_equal(clv_entity_value(level, 0, "path"), "C:\\maps\\");
    assert_string_equal(clv_entity_value(level, 0, "message"), "one\\ntwo \xe9");
    assert_string_equal(clv_entity_value(level, 0, "said"), "a 'b' c");
    assert_string_equal(clv_entity_value(level, 0, "none"), "");
    assert_contains(source->messages, "quote inside quotes");
    clv_level_free(level);
    map_free(source);
}

static void assert_refused(const char *text, size_t size, const char *message) {
    map *source = map_new();
    assert_null(try_compile_text(source, text, size));
    assert_int_equal(source->error.code, CLV_ERROR_INPUT);
    assert_contains(source->error.message, message);
    map_free(source);
}

#define ASSERT_REFUSED(text, message) assert_refused(text, sizeof(text) - 1, message)

static void a_bad_map_is_refused_with_its_line_and_cause(void **state) {
    ASSERT_REFUSED("", "test.map: error: the file is empty");
    ASSERT_REFUSED("// nothing\n", "no entities");
    ASSERT_REFUSED("\n{\n\"classname\" \"light\"\n}",
                   "test.map:2: error: the map has no entity of the class worldspawn");
    ASSERT_REFUSED("{\n\"classname\" \"world\n}", "test.map:2: error: a quote is not closed");
    ASSERT_REFUSED("{\r\n{\r\n( 0 0 zero )", "test.map:3: error: expected a number, but found 'zero'");
    ASSERT_REFUSED("{\n{\n( 0 0 1,5 )", "test.map:3: error: expected a number, but found '1,5'");
    ASSERT_REFUSED("{\n{\n( 0 0 1e30 )", "test.map:3: error: the point (0 0 1e+30) is far beyond");
    ASSERT_REFUSED("{\n}\n}", "test.map:3: error: expected the '{' that starts an entity");
    ASSERT_REFUSED("{\n\"a\" \"b\"\n\0\0\0\0", "test.map:3: error: expected a key in quotes, a brush or the "
                                               "'}' that ends the entity, but found the byte 0x00");
}

static void a_map_cut_off_inside_an_entity_is_refused(void **state) {
    const char text[] =
        "{\n\"classname\" \"worldspawn\"\n" CUBE_WITH_TOP("top [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 1") "}";
    for (size_t size = 1; size < sizeof text - 1; size++) assert_refused(text, size, "cut off");
}

static void a_garbled_map_compiles_or_is_refused(void **state) {
    map *source = map_with_room();
    add_text(source, "%s", CUBE_WITH_TOP("top [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 1"));
    compile_room(source);
    uint64_t seed = 14;
    int refused = 0;
    for (int trial = 0; trial < 600; trial++) {
        char *place = &source->text[(size_t)uniform(&seed, 0, (double)source->size)];
        const char kept = *place;
        *place =
            (char)(trial % 2 ? "0123456789-e. "[(int)uniform(&seed, 0, 14)] : (int)uniform(&seed, -128, 128));
        if (!try_compile(source)) assert_contains(source->error.message, "test.map");
        refused += !source->level;
        *place = kept;
    }
    assert_in_range(refused, 200, 590);
    map_free(source);
}

static void a_degenerate_brush_is_dropped_with_its_line(void **state) {
    map *source = map_with_room();
    const uint32_t line = next_line(source);
    add_text(source, "%s", CUBE_WITH_TOP("top 0 0 0 1 1\n( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) top 0 0 0 1 1"));
    add_text(source, "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) side 0 0 0 1 1\n( 1 1 1 ) ( 2 2 2 ) ( 3 3 3 ) side 0 "
                     "0 0 1 1\n}\n{\n}\n");
    assert_int_equal(compile_room(source)->collision.brushes.count, 6);
    assert_contains(
        source->messages,
        clv_text_format(test_arena(), ":%u: warning: a brush is dropped because it has no volume", line));
    assert_contains(source->messages,
                    clv_text_format(test_arena(),
                                    ":%u: warning: a brush is dropped because its faces do not close",
                                    line + 9));
    assert_contains(source->messages,
                    clv_text_format(test_arena(), ":%u: warning: a face is left out", line + 11));
    source->options.strict = true;
    assert_null(try_compile(source));
    assert_contains(source->error.message, "strict");
    map_free(source);
}

static void other_editors_forms_lay_textures_as_they_do(void **state) {
    assert_texel(CUBE_WITH_TOP("top 0 0 0 1 1 //TX1"), 8, -32);
    assert_texel(CUBE_WITH_TOP("top 0 0 0 1 1 0 8 0.5 //TX1"), 8, -32);
    assert_texel(CUBE_WITH_TOP("top 0 0 0 1 1 //TX2"), 32, -8);
    assert_texel(CUBE_WITH_TOP("top [ -1.#IND nan 0 0 ] [ 1 0 0 0 ] 0 1 1"), 8, -16);
#define ROW(points) points " ( ( 0.03125 0 0.5 ) ( 0 0.015625 0 ) ) top 0 0 0\n"
    assert_texel("{\nbrushDef\n{\n" ROW("( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )")
                     ROW("( 64 0 0 ) ( 64 0 1 ) ( 64 1 0 )") ROW("( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )")
                         ROW("( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 )") ROW("( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )")
                             ROW("( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 )") "}\n}\n",
                 64, 8);
}

static void a_small_face_bears_a_finer_texture_than_a_large_one(void **state) {
    for (int size = 2; size <= 200; size += 198) {
        map *source = map_with_room();
        add_text(source,
                 "{\n( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n"
                 "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n( %d 0 0 ) ( 0 0 %d ) ( 0 %d 0 ) a 0 0 0 .004 "
                 ".004\n}\n",
                 size, size, size);
        compile_room(source);
        assert_int_equal(strstr(source->messages, "absurd") != NULL, size > 2);
        map_free(source);
    }
}

static void a_value_may_span_lines(void **state) {
    map *source = map_with_room();
    const uint32_t line = next_line(source);
    add_text(source, "\"message\" \"two\r\nlines\"\r\n\"_colour\" \"1 1 1\"\n");
    const clv_level *level = compile_room(source);
    clv_level *loaded = load_bytes(saved_bytes(level));
    assert_string_equal(clv_entity_value(loaded, 0, "message"), "two\nlines");
    assert_contains(source->messages,
                    clv_text_format(test_arena(), ":%u: warning: the key _colour", line + 2));
    clv_level_free(loaded);
    map_free(source);
}

static void a_patch_is_skipped_with_a_warning(void **state) {
    map *source = map_with_room();
    const uint32_t line = next_line(source);
    add_text(source, "{\npatchDef2\n{\n{vine\n( 3 3 0 0 0 )\n(\n( ( 1 2 3 0 0 ) ( 4 5 6 0 1 ) )\n)\n}\n}\n");
    add_box(source, V(0, 0, 0), V(8, 8, 8), "after");
    assert_int_equal(compile_room(source)->collision.brushes.count, 7);
    assert_contains(
        source->messages,
        clv_text_format(
            test_arena(),
            ":%u: warning: a curved patch of {vine is skipped, as the level can have none, at (1 2 3)",
            line));
    map_free(source);
}

/* Writes text again with each of some characters replaced. */
static clv_bytes respelled(const char *text, const char *before, char from, const char *to,
                           const char *after) {
    clv_bytes out = {0};
    clv_text_append(test_arena(), &out, "%s", before);
    for (; *text; text++) clv_text_append(test_arena(), &out, "%s", *text == from ? to : (char[]){*text, 0});
    clv_text_append(test_arena(), &out, "%s", after);
    return out;
}

static void a_file_as_people_save_it_compiles_to_the_same_bytes(void **state) {
    map *source = map_with_room();
    add_text(source, "\"message\" \"caf\xc3\xa9\xf0\x9f\x8f\xb0\"\n%s",
             CUBE_WITH_TOP("top [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 1"));
    add_text(source, "}\n");
    const char *text = clv_text_copy(test_arena(), source->text, source->size);
    const file_bytes clean = saved_bytes(try_compile_text(source, text, strlen(text)));
    const clv_bytes forms[] = {respelled(text, "", '\n', "\r\n", ""), respelled(text, "", '\n', "\r", "\x1a"),
                               respelled(text, "\xef\xbb\xbf", ' ', "\t", ""),
                               respelled(text, "", '\n', " ; note\n", "// end"),
                               respelled(text, "", ' ', "  ", "\n\n")};
    for (size_t i = 0; i < CLV_COUNT_OF(forms); i++)
        assert_same_bytes(saved_bytes(try_compile_text(source, forms[i].at, forms[i].count)), clean);
    assert_same_bytes(saved_bytes(try_compile_text(source, text, strlen(text) - 1)), clean);

    clv_bytes tight = {0};
    for (const char *at = text; *at; at++)
        if (*at != ' ' || !(strchr("()[]", at[1]) || strchr("()[]", at[-1])))
            CLV_PUSH(test_arena(), tight, (uint8_t)*at);
    assert_same_bytes(saved_bytes(try_compile_text(source, tight.at, tight.count)), clean);

    for (int form = 0; form < 4; form++) { /* UTF-16 of each byte order, with a mark and without */
        CLV_ARRAY(uint16_t) units = {0};
        if (form & 1) CLV_PUSH(test_arena(), units, 0xfeff);
        for (const char *at = text; *at; at++) {
            if ((uint8_t)*at < 0x80) CLV_PUSH(test_arena(), units, (uint8_t)*at);
            for (int i = 0; *at == '\xc3' && i < 3; i++)
                CLV_PUSH(test_arena(), units, (uint16_t[]){0xe9, 0xd83c, 0xdff0}[i]);
        }
        CLV_EACH (uint16_t, unit, units) *unit = form & 2 ? (uint16_t)(*unit << 8 | *unit >> 8) : *unit;
        assert_same_bytes(saved_bytes(try_compile_text(source, units.at, (size_t)2 * units.count)), clean);
    }
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_lie_as_each_form_says),
        cmocka_unit_test(keys_keep_their_text),
        cmocka_unit_test(a_bad_map_is_refused_with_its_line_and_cause),
        cmocka_unit_test(a_map_cut_off_inside_an_entity_is_refused),
        cmocka_unit_test(a_garbled_map_compiles_or_is_refused),
        cmocka_unit_test(a_degenerate_brush_is_dropped_with_its_line),
        cmocka_unit_test(other_editors_forms_lay_textures_as_they_do),
        cmocka_unit_test(a_small_face_bears_a_finer_texture_than_a_large_one),
        cmocka_unit_test(a_value_may_span_lines),
        cmocka_unit_test(a_patch_is_skipped_with_a_warning),
        cmocka_unit_test(a_file_as_people_save_it_compiles_to_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
