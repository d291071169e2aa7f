/* Keys, brushes and options that leave part of a map out. */
#include "base/text.h"
#include "support/lit_maps.h"

#include <cleave/verify.h>

static uint32_t contents(const map *source, double x, double y, double z) {
    return clv_level_contents_at(source->level, clv_narrow(V(x, y, z)));
}

static bool has_entity(const map *source, const char *classname) {
    return clv_entity_find(source->level, classname, 0) != CLV_NONE;
}

/* By itself, and against its source. */
static void assert_verifies(map *source) {
    clv_verify_options options = clv_verify_defaults();
    options.compile.flags = source->options.flags;
    const char *whole = clv_text_format(test_arena(), "%.*s}\n", (int)source->size, source->text);
    for (int pass = 0; pass < 2; pass++) {
        clv_verification result;
        assert_true(clv_verify(source->level, &options, &result, NULL));
        assert_int_equal(result.faults, 0);
        options.source = write_scratch("verified.map", whole, strlen(whole));
    }
}

static void an_entity_that_asks_may_stand_outside(void **state) {
    static const struct {
        const char *classname, *keys;
        bool leaks;
    } cases[] = {{"light", "_nofill=1", false},
                 {"monster_dog", "_nofill=1", false},
                 {"info_null", "_lightgrid_hint=1", false},
                 {"light", "_nofill=0", true}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = map_with_room();
        add_room(source, V(400, 0, 0), V(600, 200, 200));
        add_point(source, "info_player_start", V(0, 0, 32));
        for (int inside = 0; inside < 2; inside++) {
            add_point(source, cases[i].classname, inside ? V(500, 100, 100) : V(0, 0, 900));
            add_keys(source, cases[i].keys);
        }
        assert_int_equal(!try_compile(source), cases[i].leaks);
        if (source->level) assert_int_equal(contents(source, 500, 100, 100), CLV_SOLID);
        map_free(source);
    }
}

static void a_body_at_zero_keeps_its_pocket_and_never_leaks(void **state) {
    const char *const classes[] = {"item_armor1", "weapon_nailgun", "monster_army",
                                   "info_teleport_destination", "trigger_relay"};
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++) {
        map *source = map_new();
        add_room(source, V(-64, -64, -32), V(64, 64, 96));
        add_room(source, V(200, 0, 0), V(400, 200, 200));
        add_point(source, "info_player_start", V(300, 100, 32));
        add_point(source, classes[i], V(0, 0, 0));
        assert_int_equal(hull_is_solid(compile(source), 0, 1, V(0, 0, 30)), *classes[i] == 't');
        map_free(source);

        source = map_new();
        add_room(source, V(200, 0, 0), V(400, 200, 200));
        add_box(source, V(-400, -400, -400), V(-300, -300, -300), "wall");
        add_point(source, "info_player_start", V(300, 100, 32));
        add_point(source, classes[i], V(0, 0, 0));
        compile(source);
        assert_int_equal(contents(source, 0, 0, 0), CLV_SOLID);
        assert_verifies(source);
        map_free(source);
    }
}

static void marked_brushes_are_left_out_of_any_entity(void **state) {
    const char *const classes[] = {"func_group", "func_detail", "func_detail_illusionary", "func_wall"};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(classes); i++) {
        map *source = map_with_room();
        add_entity(source, classes[i / 2]);
        add_keys(source, i % 2 ? "_omitbrushes=1,origin=0 0 900" : "_omitbrushes=0");
        add_box(source, V(0, 0, 0), V(64, 64, 64), "guide");
        assert_int_equal(count_faces(compile_room(source), "guide") == 0, i % 2);
        assert_int_equal(has_entity(source, "func_wall"), i / 2 == 3);
        if (i % 2) assert_int_equal(source->level->models.count, 1);
        map_free(source);
    }
}

static void marked_brushes_are_left_out_of_a_placed_map(void **state) {
    map *prefab = map_new();
    add_box(prefab, V(0, 0, 0), V(32, 8, 8), "beam");
    add_entity(prefab, "func_group");
    add_keys(prefab, "_omitbrushes=1");
    add_box(prefab, V(0, 32, 0), V(32, 40, 8), "guide");
    add_text(prefab, "}\n");
    write_scratch("part.map", prefab->text, prefab->size);
    map_free(prefab);
    map *source = map_with_room();
    add_point(source, "misc_external_map", V(0, 0, 64));
    add_keys(source, "_external_map=part.map,_external_map_classname=func_detail");
    assert_int_equal(count_faces(compile_room(source), "guide"), 0);
    assert_int_equal(count_faces(source->level, "beam"), 6);
    map_free(source);
}

static void a_model_is_only_in_the_hulls_that_it_names(void **state) {
    for (uint32_t mask = 0; mask < 8; mask++) {
        map *source = map_with_room();
        add_entity(source, "func_wall");
        add_text(source, "\"_hulls\" \"%u\"\n", mask);
        add_box(source, V(0, 0, 0), V(64, 64, 64), "block");
        const clv_level *level = compile_room(source);
        assert_int_equal(count_faces(level, "block") > 0, !mask || mask & 1);
        for (uint32_t hull = 0; hull < 3; hull++) {
            assert_int_equal(hull_is_solid(level, 1, hull, V(32, 32, 32)), !mask || mask >> hull & 1);
            assert_true(hull_is_solid(level, 0, hull, V(0, 0, -8)));
        }
        assert_verifies(source);
        map_free(source);
    }
}

static void the_world_keeps_hull_0_and_a_group_keeps_all(void **state) {
    map *source = map_new();
    add_keys(source, "_hulls=2");
    add_room(source, V(-256, -256, 0), V(256, 256, 256));
    add_entity(source, "func_detail");
    add_keys(source, "_hulls=1");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "block");
    const clv_level *level = compile_room(source);
    for (uint32_t hull = 0; hull < 3; hull++)
        assert_int_equal(hull_is_solid(level, 0, hull, V(32, 32, 32)), hull < 2);
    assert_contains(source->messages, ":3: warning: _hulls cannot take the world out of hull 0");
    assert_contains(source->messages, "_hulls cannot take a group or detail out");
    map_free(source);
}

static void a_cache_follows_a_change_of_hulls(void **state) {
    map *source = map_with_room();
    source->options.cache = clv_cache_create(NULL);
    add_entity(source, "func_wall");
    add_keys(source, "_hulls=7");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "block");
    assert_true(hull_is_solid(compile_room(source), 1, 1, V(32, 32, 32)));
    strstr(source->text, "\"7\"")[1] = '5';
    assert_false(hull_is_solid(compile(source), 1, 1, V(32, 32, 32)));
    clv_cache_free(source->options.cache);
    map_free(source);
}

/* The map leaks, and only the region seals it. */
static void a_region_of_any_shape_is_sealed(void **state) {
    uint64_t seed = 5;
    for (int round = 0; round < 6; round++) {
        const frame turn = round ? random_frame(&seed, V(0, 0, 40))
                                 : (frame){{V(1, 0, 0), V(0, 1, 0), V(0, 0, 1)}, V(0, 0, 40)};
        const shape part = round % 2 ? ramp_shape(V(-500, -200, -150), V(200, 200, 500))
                                     : box_shape(V(-200, -200, -200), V(200, 200, 200));
        map *source = map_new();
        add_box(source, V(-2000, -2000, -16), V(2000, 2000, 0), "floor");
        add_box(source, V(1500, 0, 0), V(1564, 64, 64), "far");
        if (round > 2) add_entity(source, "func_group");
        add_shape(source, shape_in_frame(&turn, part), round == 2 ? "e1u1/REGION" : "region");
        add_point(source, "info_player_start", V(0, 0, 40));
        add_point(source, "monster_dog", V(1000, 0, 40));
        add_entity(source, "func_door");
        add_box(source, V(1500, 100, 0), V(1564, 164, 64), "door");
        const clv_level *level = compile(source);
        assert_true(level->pvs.count && !has_entity(source, "monster_dog") &&
                    has_entity(source, "func_door"));
        assert_contains(source->messages,
                        "note: only part of the map is compiled: region brushes leave out 1 "
                        "brush and 1 entity");
        const shape placed = shape_in_frame(&turn, part);
        for (int i = 0; i < 200; i++) {
            const clv_vec at = random_point(&seed, V(-400, -400, 1), V(400, 400, 400));
            const bool inside = overlaps(&placed, 1, (clv_bounds){0}, 0.01, at);
            assert_int_equal(contents(source, at.x, at.y, at.z), inside ? CLV_EMPTY : CLV_SOLID);
        }
        assert_verifies(source);
        map_free(source);
    }
}

static void a_regions_wall_gives_way_to_a_flush_face(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(0, 256, 256), "region");
    add_box(source, V(0, 0, 0), V(64, 64, 64), "region");
    add_entity(source, "func_wall");
    add_box(source, V(-64, 0, 0), V(-32, 64, 64), "antiregion");
    const clv_level *level = compile_room(source);
    assert_string_equal(texture_seen(level, V(-99, 9, 99), V(0, 0, -1)), "wall");
    assert_string_equal(texture_seen(level, V(-99, 9, 99), V(1, 0, 0)), "region");
    assert_contains(source->messages, ":59: warning: a second region brush is ignored");
    assert_contains(source->messages, "a region brush in a func_wall is ignored");
    map_free(source);
}

static void antiregions_are_solid_and_take_what_is_in_them(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, -300, -32), V(300, 300, 300), "antiregion");
    add_box(source, V(-300, 100, -32), V(0, 300, 300), "antiregion");
    add_box(source, V(100, 0, 0), V(164, 64, 64), "lost");
    add_point(source, "monster_dog", V(100, -100, 40));
    add_point(source, "monster_ogre", V(-100, 200, 40));
    add_point(source, "monster_army", V(-100, 0, 40));
    compile_room(source);
    assert_true(!has_entity(source, "monster_dog") && !has_entity(source, "monster_ogre"));
    assert_true(has_entity(source, "monster_army") && !strstr(source->messages, "lost"));
    assert_int_equal(contents(source, 100, -100, 40), CLV_SOLID);
    assert_int_equal(contents(source, -100, 0, 40), CLV_EMPTY);
    assert_verifies(source);
    map_free(source);
}

static void losing_every_start_gets_a_warning(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(200, 200, 200), "region");
    add_point(source, "light", V(100, 100, 100));
    compile_room(source);
    assert_contains(source->messages,
                    "warning: region brushes leave out every player's start, at (100 100 100)");
    map_free(source);
}

static void each_class_of_detail_can_be_left_out_or_made_structure(void **state) {
    static const struct {
        const char *classname;
        uint32_t flag;
    } classes[] = {{"func_detail", CLV_OMIT_DETAIL},
                   {"func_detail_wall", CLV_OMIT_DETAIL_WALL},
                   {"func_detail_fence", CLV_OMIT_DETAIL_FENCE},
                   {"func_detail_illusionary", CLV_OMIT_DETAIL_ILLUSIONARY}};
    for (size_t i = 0; i < CLV_COUNT_OF(classes); i++) {
        map *source = map_with_room();
        add_entity(source, classes[i].classname);
        add_box(source, V(0, -256, 0), V(16, 256, 256), "screen");
        add_point(source, "light", V(100, 0, 100));
        add_point(source, "info_player_start", V(-100, 0, 100));
        for (size_t j = 0; j <= CLV_COUNT_OF(classes); j++) {
            const bool is_structure = j == CLV_COUNT_OF(classes);
            source->options.flags = is_structure ? CLV_DETAIL_AS_STRUCTURE : classes[j].flag;
            const clv_level *level = compile(source);
            assert_int_equal(count_faces(level, "screen") == 0, i == j);
            assert_int_equal(clv_level_can_see(level, clv_level_leaf_at(level, P(100, 0, 100)),
                                               clv_level_leaf_at(level, P(-100, 0, 100))),
                             !is_structure);
        }
        map_free(source);
    }
}

static void a_level_that_keeps_its_outside_has_a_pvs_and_no_leak(void **state) {
    map *source = map_with_room();
    source->options.flags = CLV_KEEP_OUTSIDE;
    add_point(source, "light", V(0, 0, 900));
    const clv_level *level = compile_room(source);
    assert_int_equal(contents(source, 0, 0, 280), CLV_EMPTY);
    assert_null(strstr(source->messages, "open space"));
    const uint32_t above = clv_level_leaf_at(level, P(0, 0, 280));
    assert_false(clv_level_can_see(level, clv_level_leaf_at(level, P(0, 0, 99)), above));
    assert_true(clv_level_can_see(level, clv_level_leaf_at(level, P(280, 0, 280)), above));
    map_free(source);
}

static void clip_hulls_and_pixels_can_be_left_out(void **state) {
    map *source = lit_room("{grate", "_bounce=1,_bouncecolorscale=1");
    source->options.flags = CLV_EMPTY_CLIP_HULLS | CLV_OMIT_TEXTURE_PIXELS;
    add_light(source, V(0, 0, 128), "light=300");
    clv_level *level = load_bytes(saved_bytes(compile_room(source)));
    for (uint32_t hull = 0; hull < 3; hull++)
        assert_int_equal(hull_is_solid(level, 0, hull, V(0, 0, -8)), hull == 0);
    const clv_sweep fall = {
        .from = P(0, 0, 99), .to = P(0, 0, -99), .box = PLAYER, .mask = CLV_BLOCKS_PLAYER};
    assert_true(clv_sweep_box(level, &fall).fraction < 0.5);
    CLV_EACH (const clv_material, material, level->materials)
        assert_true(*material->name && material->texture.width == 64 && !material->texture.mips[0]);
    clv_level_free(level);
    map_free(source);
}

static void any_brush_entity_decides_whether_its_liquids_are_lit(void **state) {
    static const struct {
        const char *world, *classname, *own;
        uint32_t flags;
        bool lit;
    } cases[] = {{"_litwater=0", "func_group", "", 0, false},
                 {"_litwater=0", "func_group", "_litwater=1", 0, true},
                 {"_splitturb=0", "func_detail", "_splitturb=1", 0, true},
                 {"", "func_illusionary", "_litwater=0", 0, false},
                 {"", "func_group", "_splitturb=1,_litwater=-1", 0, false},
                 {"", "func_group", "", CLV_UNLIT_LIQUIDS, false},
                 {"", "func_group", "_litwater=1", CLV_UNLIT_LIQUIDS, true}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("wall", cases[i].world);
        source->options.flags = cases[i].flags;
        add_entity(source, cases[i].classname);
        add_keys(source, cases[i].own);
        add_box(source, V(0, 0, 0), V(64, 64, 32), "*water");
        add_light(source, V(0, 0, 128), "light=900");
        const clv_level *level = compile_room(source);
        bool lit = false;
        for (uint32_t face = 0; face < level->faces.count; face++)
            if (clv_face_material(level, &level->faces.at[face])->traits.surface == CLV_SURFACE_LIQUID)
                lit |= level->lightmaps.at[face].first_sample != CLV_NONE;
        assert_int_equal(lit, cases[i].lit);
        map_free(source);
    }
}

static void brushes_can_be_silent(void **state) {
    for (int silent = 0; silent < 4; silent++) {
        map *source = lit_room("sky1", silent & 1 ? "_noambient=1" : "_noambient=0");
        source->options.vis = CLV_VIS_FAST;
        add_entity(source, "func_group");
        add_keys(source, silent & 2 ? "_noambient=1" : "");
        add_box(source, V(0, 0, 0), V(64, 64, 32), "*water");
        const clv_level *level = compile_room(source);
        const uint8_t *heard = level->leaves.at[clv_level_leaf_at(level, P(-99, 0, 99))].ambient;
        assert_int_equal(!heard[CLV_AMBIENT_SKY], silent & 1);
        assert_int_equal(!heard[CLV_AMBIENT_WATER], silent >> 1);
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_that_asks_may_stand_outside),
        cmocka_unit_test(a_body_at_zero_keeps_its_pocket_and_never_leaks),
        cmocka_unit_test(marked_brushes_are_left_out_of_any_entity),
        cmocka_unit_test(marked_brushes_are_left_out_of_a_placed_map),
        cmocka_unit_test(a_model_is_only_in_the_hulls_that_it_names),
        cmocka_unit_test(the_world_keeps_hull_0_and_a_group_keeps_all),
        cmocka_unit_test(a_cache_follows_a_change_of_hulls),
        cmocka_unit_test(a_region_of_any_shape_is_sealed),
        cmocka_unit_test(a_regions_wall_gives_way_to_a_flush_face),
        cmocka_unit_test(antiregions_are_solid_and_take_what_is_in_them),
        cmocka_unit_test(losing_every_start_gets_a_warning),
        cmocka_unit_test(each_class_of_detail_can_be_left_out_or_made_structure),
        cmocka_unit_test(a_level_that_keeps_its_outside_has_a_pvs_and_no_leak),
        cmocka_unit_test(clip_hulls_and_pixels_can_be_left_out),
        cmocka_unit_test(any_brush_entity_decides_whether_its_liquids_are_lit),
        cmocka_unit_test(brushes_can_be_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
