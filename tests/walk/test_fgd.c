/* FGDs as each editor has them, and the boxes and links that they give a level's entities. */
#include "base/text.h"
#include "support/files.h"
#include "support/maps.h"
#include "walk/entities/definitions.h"
#include "walk/entities/marks.h"

static clv_bytes heard;

static void hear(void *user, const clv_message *message) {
    clv_text_append(test_arena(), &heard, "%s\n", message->text);
}

static fgd no_definitions(void) {
    static const clv_observer observer = {.message = hear};
    heard = (clv_bytes){0};
    clv_text_append(test_arena(), &heard, "%s", "");
    return (fgd){test_arena(), .observer = &observer};
}

static fgd read_path(const char *path) {
    fgd definitions = no_definitions();
    clv_error error;
    if (!fgd_read_file(&definitions, path, &error)) fail_msg("%s", error.message);
    fgd_finish(&definitions);
    return definitions;
}

static void assert_class(const fgd *definitions, const char *name, const char *expected) {
    const entity_class *kind = fgd_find(definitions, name);
    assert_non_null(kind);
    const clv_box box = kind->box;
    assert_string_equal(clv_text_format(test_arena(), "%g %g %g, %g %g %g; %d %d %d; %s", box.min.x,
                                        box.min.y, box.min.z, box.max.x, box.max.y, box.max.z, kind->rgb[0],
                                        kind->rgb[1], kind->rgb[2], kind->description),
                        expected);
}

static void trenchbrooms_dialect_is_read(void **state) {
    const fgd all = read_path(write_text(
        "trenchbroom.fgd",
        "// @PointClass = commented []\n/* @PointClass = and_this [] */\n"
        "@baseclass color(.5 1 0) size(-8 -8 -8,8 8 8) = Light [ aim(target_destination) : \"// ]\" ]\n"
        "@BaseClass base(Later) size(-1 -1 -1, 1 1 1) color(9 9 9) = Other []\n"
        "@PointClass base(Light, Other) = light : \"A \\\"lamp\\\" @ home\" []\n"
        "@PointClass base(Light) color(200 0 0) model({{ spawnflags & 1 == 1 -> { \"path\": \":a).mdl\" }, "
        "// size(1 1 1)\n"
        "  { path: 'b', scale: (1 + 2) } }}) size(16 16 32, -16 -16 -24) = monster_x: \"Two\nlines\" [\n"
        "  spawnflags(flags) = [ 1 : \"Ambush\" : 0 ] size(choices) : \"Size\" : 1 = [ 0 : \"color(1 2 3)\" "
        "] ]\n"
        "@BaseClass = Later [ path(target_destination) ]"));
    assert_string_equal((const char *)heard.at, "");
    assert_class(&all, "LIGHT", "-8 -8 -8, 8 8 8; 128 255 0; A \\\"lamp\\\" @ home");
    assert_class(&all, "monster_x", "-16 -16 -24, 16 16 32; 200 0 0; Two\nlines");
    assert_true(fgd_is_target_key(fgd_find(&all, "light"), "aim") &&
                fgd_is_target_key(fgd_find(&all, "light"), "path"));
    assert_false(fgd_is_target_key(fgd_find(&all, "monster_x"), "path"));
    assert_true(!fgd_find(&all, "commented") && !fgd_find(&all, "and_this") && !fgd_find(&all, "Other"));
}

static void so_is_hammers_in_any_encoding(void **state) {
    static const char text[] = "@mapsize(-16384, 16384)\r\n@MaterialExclusion [ \"debug\" ]\r\n@AutoVisGroup "
                               "= \"Tools\" [ \"A\" [ \"b\" ] ]\r\n"
                               "@NPCClass studio() halfgridsnap size(32 16 72) iconsprite(\"sprites\\\") "
                               "color(0 200 200) sphere(r) = npc_a :\r\n"
                               "  \"One \" +\r\n  \"line\" : \"http://help\"\r\n[\r\n  folder(string) "
                               "readonly : \"Folder\" : \"models\\\" : \"Where\"\r\n"
                               "  input Kill(void) : \"Removes it\"\r\n]\r\n@SolidClass = "
                               "func_b\r\n@FilterClass base(npc_a) = filter_c []\r\n\x1a";
    uint8_t wide[2 * sizeof text] = {0xFF, 0xFE};
    for (size_t i = 0; text[i]; i++) wide[2 + 2 * i] = (uint8_t)text[i];
    const char *paths[] = {write_text("hammer.fgd", text), write_scratch("wide.fgd", wide, sizeof wide),
                           write_text("marked.fgd", clv_text_format(test_arena(), "\xEF\xBB\xBF%s", text))};
    for (size_t i = 0; i < CLV_COUNT_OF(paths); i++) {
        const fgd all = read_path(paths[i]);
        assert_int_equal(all.classes.count + heard.count, 3);
        assert_class(&all, "npc_a", "-16 -8 -36, 16 8 36; 0 200 200; One line");
        assert_class(&all, "filter_c", "-16 -8 -36, 16 8 36; 0 200 200; ");
    }
}

static void includes_are_found_as_on_windows_and_later_classes_win(void **state) {
    write_text("mod/Base/game.fgd", "@include \"../mod.fgd\"\n@include \"more.fgd\"\n@PointClass color(1 2 "
                                    "3) = a []\n@PointClass = b []");
    write_text("mod/Base/more.fgd", "@BaseClass size(2 2 2) = Small []");
    const fgd all = read_path(write_text(
        "mod/mod.fgd", "@include \"base\\GAME.fgd\"\n@include \"lost.fgd\"\n"
                       "@PointClass base(a, Small, Nothing) = a : \"New\" []\n"
                       "@BaseClass base(Y) = X []\n@BaseClass base(X) size(1 2) color(red) = Y []"));
    assert_class(&all, "a", "-1 -1 -1, 1 1 1; 1 2 3; New");
    assert_non_null(fgd_find(&all, "b"));
    static const char *const warnings[] = {
        "mod.fgd:2: warning: there is no lost.fgd", "mod.fgd:3: warning: a has the base Nothing",
        "mod.fgd:5: warning: the bases of Y never end", "mod.fgd:5: warning: a size is ignored",
        "mod.fgd:5: warning: a color is ignored"};
    for (size_t i = 0; i < CLV_COUNT_OF(warnings); i++) assert_contains((const char *)heard.at, warnings[i]);
}

static void a_broken_file_names_its_line(void **state) {
    static const char *const cases[][2] = {
        {"\n@PointClass = a [\n x(string)\n@PointClass = b []",
         "bad.fgd:2: error: a [ has no ] before line 4"},
        {"@PointClass size(1 1 1 = a []", "bad.fgd:1: error: a ( has no )"},
        {"\n\n@PointClass = a : \"open []", "bad.fgd:3: error: a string has no closing quote"},
        {"@PointClass base(A)", "the file ends before the = before a class's name"},
        {"@PointClass = []", "expected a class's name, not '['"},
        {"{\n\"classname\" \"worldspawn\"",
         "bad.fgd:1: error: expected a class, such as @PointClass, not '{'"},
        {"@include more.fgd", "expected a file's name in quotes"}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        fgd definitions = no_definitions();
        clv_error error;
        assert_false(fgd_read_file(&definitions, write_text("bad.fgd", cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
    }
    /* Cut short anywhere, a file is read or refused. */
    static const char whole[] =
        "@BaseClass size(1 2 3) = A [ a(b) : \"\\\"\" /* c */ ] // d\n@PointClass base(A) = e : \"f\\\" []";
    for (size_t size = 0; size < sizeof whole; size++) {
        char *part = calloc(size + 1, 1);
        memcpy(part, whole, size);
        fgd definitions = no_definitions();
        clv_error error = {0};
        assert_true(fgd_read_text(&definitions, part, "part", &error) || error.code == CLV_ERROR_INPUT);
        fgd_finish(&definitions);
        free(part);
    }
}

static double width_by_default(const char *world_keys, const char *level_name) {
    map *source = map_new();
    add_text(source, "%s", world_keys);
    add_room(source, V(-256, -256, 0), V(256, 256, 256));
    add_point(source, "monster_shambler", V(0, 0, 30));
    fgd definitions = no_definitions();
    complete_definitions(&definitions, compile_room(source), write_text(level_name, world_keys));
    const clv_bounds box = mark_entities(&definitions, source->level).entities.at[1].box;
    map_free(source);
    return box.max.x - box.min.x;
}

static void the_default_is_the_maps_own_or_its_folders_or_cleaves(void **state) {
    assert_near(width_by_default("", "game/maps/a.map"), 64, 0);
    assert_int_equal(heard.count, 0);
    write_text("game/one.fgd", "@PointClass size(10 10 10) = monster_other []");
    assert_near(width_by_default("", "game/maps/a.map"), 64, 0);
    write_text("game/one.fgd", "@PointClass size(10 10 10) = monster_shambler []");
    assert_near(width_by_default("", "game/maps/a.map"), 10, 0);
    write_text("game/two.fgd", "@PointClass size(20 10 10) = monster_shambler []");
    assert_near(width_by_default("", "game/maps/a.map"), 64, 0);
    assert_near(width_by_default("\"_tb_def\" \"external:../two.fgd\"\n", "game/maps/a.map"), 20, 0);
    assert_near(width_by_default("\"_tb_def\" \"external:C:/gone.fgd\"\n", "game/maps/a.map"), 64, 0);
    assert_contains((const char *)heard.at, "there is no C:/gone.fgd, which _tb_def names");
    write_text("game/maps/broken.fgd", "@PointClass size(30 10 10) = monster_shambler []\n@PointClass");
    assert_near(width_by_default("", "game/maps/a.map"), 64, 0);
    assert_contains((const char *)heard.at, "broken.fgd:2: error");
}

static void links_join_each_name_to_all_that_have_it(void **state) {
    static const char *const entities[][2] = {
        {"relay", "\"target\" \"a\"\n\"killtarget\" \"nobody\"\n\"message\" \"a\"\n\"target2\" \"b\"\n"},
        {"x", "\"targetname\" \"a\"\n\"target\" \"\"\n"},
        {"x", "\"targetname\" \"a\"\n\"next\" \"b\"\n"},
        {"multi_manager", "\"targetname\" \"b\"\n\"a#1\" \"0.5\"\n"}};
    map *source = map_with_room();
    for (size_t i = 0; i < CLV_COUNT_OF(entities); i++) {
        add_point(source, entities[i][0], V(20.0 * i, 0, 30));
        add_text(source, "%s", entities[i][1]);
    }
    const fgd all = read_path(write_text("links.fgd", "@PointClass = x [ next(target_destination) ]"));
    const entity_marks marks = mark_entities(&all, compile_room(source));
    clv_bytes found = {0};
    CLV_EACH (const target_link, link, marks.links)
        clv_text_append(test_arena(), &found, "%u %s %d, ", link->from,
                        clv_entity_key(source->level, link->from, link->key), (int)link->to);
    assert_string_equal((const char *)found.at,
                        "1 target 2, 1 target 3, 1 killtarget -1, 1 target2 4, 3 next 4, 4 a#1 2, 4 a#1 3, ");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trenchbrooms_dialect_is_read),
        cmocka_unit_test(so_is_hammers_in_any_encoding),
        cmocka_unit_test(includes_are_found_as_on_windows_and_later_classes_win),
        cmocka_unit_test(a_broken_file_names_its_line),
        cmocka_unit_test(the_default_is_the_maps_own_or_its_folders_or_cleaves),
        cmocka_unit_test(links_join_each_name_to_all_that_have_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
