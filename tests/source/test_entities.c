#include "base/text.h"
#include "support/files.h"
#include "support/oracles.h"
#include "support/system.h"

static const char *warnings_for(const char *classname, const char *keys) {
    map *source = map_with_room();
    add_point(source, classname, V(1, 2, 103));
    add_text(source, "%s", keys);
    compile_room(source);
    char *texture_warning = strstr(source->messages, ": warning: 1 texture"), *line = texture_warning;
    while (line > source->messages && line[-1] != '\n') line--;
    const char *rest = clv_text_format(test_arena(), "%.*s%s", (int)(line - source->messages),
                                       source->messages, strchr(line, '\n') + 1);
    map_free(source);
    return rest;
}

static void keys_that_look_wrong_get_a_line_a_place_and_a_remedy(void **state) {
    assert_contains(warnings_for("light", "\"_colour\" \"1 1 1\"\n"),
                    "test.map:55: warning: the key _colour means nothing to the compiler, at (1 2 103); did "
                    "you mean _color?");
    assert_contains(warnings_for("light", "\"ligth\" \"200\"\n"), "did you mean light?");
    assert_contains(warnings_for("misc_thing", "\"_phong_angel\" \"20\"\n"), "did you mean _phong_angle?");
    assert_contains(warnings_for("light", "\"delay\" \"5.3\"\n"),
                    "delay should be a whole number from 0 to 5, not \"5.3\"");
    assert_contains(warnings_for("light", "\"_phong\" \"a\"\n"), "_phong should be a number");
    assert_contains(warnings_for("light", "\"_color\" \"red\"\n"), "_color should be three numbers");
    assert_contains(warnings_for("light", "\"origin\" \"1,2,3\"\n"), "origin should be three numbers");
    assert_contains(warnings_for("light", "\"_super_detail\" \"1\"\n"),
                    "Cleave ignores the key _super_detail");
    assert_contains(warnings_for("light", "\"_extra4\" \"1\"\n"), "and use the flag");
}

static void harmless_keys_are_silent(void **state) {
    assert_string_equal(warnings_for("light", "\"_sun_mangle_\" \"x\"\n\"//light\" \"x\"\n\"color\" \"1 0 "
                                              "0\"\n\"_credits\" \"me\"\n\"5\" \"\"\n"),
                        "");
    assert_string_equal(warnings_for("light", "\"_date\" \"today\"\n"), ""); /* though it is near _gate */
    assert_string_equal(warnings_for("trigger_relay", "\"delay\" \"0.5\"\n\"wail\" \"1\"\n"), "");
}

static void what_is_stuck_in_solid_is_named(void **state) {
    static const struct {
        const char *classname;
        double x, z;
        bool stuck;
    } cases[] = {{"info_player_deathmatch", 0, 24, false},
                 {"info_player_deathmatch", 0, 20, true},
                 {"info_player_coop", 241, 40, true},
                 {"item_shells", 224, 0, false},
                 {"item_shells", 230, 0, true},
                 {"weapon_nailgun", 230, 0, false},
                 {"item_health", 0, 230, false},
                 {"light", 255, 1, false}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_with_room();
        add_point(source, cases[i].classname, V(cases[i].x, 0, cases[i].z));
        compile_room(source);
        assert_int_equal(
            strstr(source->messages, clv_text_format(test_arena(), ":52: warning: %s is stuck in solid",
                                                     cases[i].classname)) != NULL,
            cases[i].stuck);
        map_free(source);
    }
}

static void a_brush_of_mixed_contents_follows_its_first_face(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(64, 64, 64), "*water");
    memcpy(strstr(strstr(source->text, "*water") + 1, "*water"), "marble", 6);
    assert_int_equal(clv_level_contents_at(compile_room(source), P(8, 8, 8)), CLV_WATER);
    assert_contains(source->messages, ":51: warning: a brush has both *water and marble");
    map_free(source);
}

static void chop_order_decides_between_flush_faces(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_group");
    add_text(source, "\"_chop_order\" \"1\"\n");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "first");
    add_entity(source, "func_group");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "second");
    assert_string_equal(texture_seen(compile_room(source), V(8, 8, 100), V(0, 0, -1)), "first");
    map_free(source);
}

static void an_omitted_layer_goes_with_all_that_is_in_it(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_group");
    add_text(source, "\"_tb_type\" \"_tb_layer\"\n\"_tb_name\" \"Sketch\"\n\"_tb_id\" "
                     "\"1\"\n\"_tb_layer_omit_from_export\" \"1\"\n");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "sketch");
    add_entity(source, "func_group");
    add_text(source, "\"_tb_type\" \"_tb_group\"\n\"_tb_id\" \"2\"\n\"_tb_layer\" \"1\"\n");
    add_point(source, "monster_dog", V(100, 100, 100));
    add_text(source, "\"_tb_group\" \"2\"\n");
    assert_int_equal(clv_level_contents_at(compile_room(source), P(8, 8, 8)), CLV_EMPTY);
    assert_int_equal(clv_entity_find(source->level, "monster_dog", 0), CLV_NONE);
    assert_contains(source->messages, ":52: note: layer \"Sketch\" is marked");
    source->options.keep_omitted_layers = true;
    assert_int_equal(clv_level_contents_at(compile(source), P(8, 8, 8)), CLV_SOLID);
    assert_int_equal(clv_entity_find(source->level, "monster_dog", 0), 1);
    map_free(source);
}

static void an_external_map_is_scaled_turned_and_placed_with_its_textures(void **state) {
    map *prefab = map_new();
    add_box(prefab, V(0, 0, 0), V(32, 8, 8), "beam");
    add_point(prefab, "light", V(0, 0, 0));
    add_text(prefab, "}\n");
    write_scratch("parts/Beam.map", prefab->text, prefab->size);
    map_free(prefab);
    map *source = map_with_room();
    add_point(source, "misc_external_map", V(100, 50, 10));
    add_text(source, "\"_external_map\" \"parts\\beam.map\"\n\"_external_map_classname\" \"func_wall\"\n"
                     "\"_external_map_angle\" \"90\"\n\"_external_map_scale\" \"2\"\n");
    const clv_level *level = compile_room(source);
    const clv_model_info model =
        clv_level_model(level, clv_entity_model(level, clv_entity_find(level, "func_wall", 0)));
    assert_memory_equal(&model.bounds, (&(clv_box){{84, 50, 10}, {100, 114, 26}}), sizeof model.bounds);
    assert_int_equal(level->entities.count, 3);
    clv_corner corners[4];
    for (uint32_t face = model.first_face; face < model.first_face + model.face_count; face++) {
        clv_face_corners(level, face, corners);
        if (clv_level_face(level, face).normal.z == 1)
            assert_near(corners[0].s, (corners[0].position.y - 50) / 2, 1e-4);
    }
    write_scratch("parts/Beam.map", "{\n{\n( oops", 10);
    assert_null(try_compile(source));
    assert_contains(source->error.message, "eam.map:3: error: expected a number");
    remove_entry(scratch_path("parts/Beam.map"));
    assert_null(try_compile(source));
    assert_contains(source->error.message, "test.map:52: error: the external map parts\\beam.map is not in");
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_that_look_wrong_get_a_line_a_place_and_a_remedy),
        cmocka_unit_test(harmless_keys_are_silent),
        cmocka_unit_test(what_is_stuck_in_solid_is_named),
        cmocka_unit_test(a_brush_of_mixed_contents_follows_its_first_face),
        cmocka_unit_test(chop_order_decides_between_flush_faces),
        cmocka_unit_test(an_omitted_layer_goes_with_all_that_is_in_it),
        cmocka_unit_test(an_external_map_is_scaled_turned_and_placed_with_its_textures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
