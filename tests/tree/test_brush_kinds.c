#include "support/files.h"
#include "support/oracles.h"
#include "support/ramble.h"

#define ROOM_AREA (2 * 512.0 * 512 + 4 * 512 * 256)
#define DOWN V(0, 0, -1)

/* The room, with a 64-unit cube of some class and texture on its floor. */
static map *room_with_cube(const char *classname, const char *keys, const char *texture) {
    map *source = map_with_room();
    add_entity(source, classname);
    add_text(source, "%s", keys);
    add_box(source, V(0, 0, 0), V(64, 64, 64), texture);
    compile_room(source);
    return source;
}

static void each_kind_of_brush_fills_draws_and_cuts_as_it_should(void **state) {
    static const struct {
        const char *classname, *keys, *texture;
        uint32_t contents;
        bool stops_player, has_portals, cuts_floor;
        int sides_drawn;
    } kinds[] = {
        {"func_group", "", "cube", CLV_SOLID, true, true, true, 5},
        {"func_detail", "", "cube", CLV_SOLID, true, false, true, 5},
        {"func_detail_wall", "", "cube", CLV_SOLID, true, false, false, 5},
        {"func_detail_fence", "", "{grate", CLV_SOLID, true, false, false, 5},
        {"func_detail_illusionary", "", "cube", CLV_EMPTY, false, false, false, 5},
        {"func_detail_illusionary", "\"_mirrorinside\" \"1\"\n", "cube", CLV_EMPTY, false, false, false, 10},
        {"func_illusionary_visblocker", "", "cube", CLV_EMPTY, false, true, false, 10},
        {"func_illusionary_visblocker", "", "*water", CLV_EMPTY, false, true, false, 10},
        {"func_detail", "", "sky1", CLV_SKY, true, true, true, 5},
        {"func_group", "", "*water", CLV_WATER, false, false, false, 10},
        {"func_group", "\"_mirrorinside\" \"0\"\n", "*water", CLV_WATER, false, false, false, 5},
        {"func_detail", "", "*slime1", CLV_SLIME, false, false, false, 10},
        {"func_group", "", "*lava1", CLV_LAVA, false, false, false, 10},
        {"func_group", "", "*waterskip", CLV_WATER, false, false, false, 0},
        {"func_group", "", "sky1", CLV_SKY, true, true, true, 5},
        {"func_group", "", "clip", CLV_EMPTY, true, false, false, 0},
        {"func_group", "", "CLIP", CLV_EMPTY, true, false, false, 0},
        {"func_group", "", "skip", CLV_SOLID, true, true, true, 0},
        {"func_group", "", "hint", CLV_EMPTY, false, true, false, 0},
        {"func_group", "", "hintskip", CLV_EMPTY, false, false, false, 0},
    };
    for (size_t i = 0; i < CLV_COUNT_OF(kinds); i++) {
        map *source = room_with_cube(kinds[i].classname, kinds[i].keys, kinds[i].texture);
        const clv_level *level = source->level;
        assert_int_equal(clv_level_contents_at(level, P(32, 32, 32)), kinds[i].contents);
        assert_int_equal(hull_is_solid(level, 0, 1, V(-15, 32, 32)), kinds[i].stops_player);
        assert_int_equal(hull_is_solid(level, 0, 2, V(-31, 32, 32)), kinds[i].stops_player);
        assert_false(hull_is_solid(level, 0, 1, V(-17, 32, 32)));
        assert_int_equal(level->graph.portals.count > 0, kinds[i].has_portals);
        assert_near(area_of(level, "wall"), ROOM_AREA - kinds[i].cuts_floor * 64 * 64, 0.01);
        assert_near(area_of(level, kinds[i].texture), kinds[i].sides_drawn * 64 * 64, 0.01);
        assert_int_equal(level->entities.count, 2);
        map_free(source);
    }
}

static void a_wall_hides_a_face_that_it_covers_and_a_fence_does_not(void **state) {
    for (int fence = 0; fence < 2; fence++) {
        map *source = map_with_room();
        add_box(source, V(16, 16, 0), V(48, 48, 32), "inner");
        add_entity(source, fence ? "func_detail_fence" : "func_detail_wall");
        add_box(source, V(0, 0, 0), V(64, 64, 64), "cover");
        const clv_level *level = compile_room(source);
        assert_near(area_of(level, "inner"), fence * 5 * 32 * 32, 0.01);
        const uint32_t top = first_face(level, V(32, 32, 60), DOWN, 0, &(double){0});
        if (fence) assert_true(lists_face(level, clv_level_leaf_at(level, P(32, 32, 65)), top));
        map_free(source);
    }
}

static void of_flush_faces_the_stronger_and_then_the_later_shows(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(64, 64, 64), "first");
    add_box(source, V(32, 0, 0), V(96, 64, 64), "second");
    add_box(source, V(-64, 0, 0), V(16, 64, 64), "skip");
    add_entity(source, "func_detail");
    add_box(source, V(80, 0, 0), V(128, 64, 64), "detail");
    const clv_level *level = compile_room(source);
    assert_string_equal(texture_seen(level, V(8, 32, 100), DOWN), "first");
    assert_string_equal(texture_seen(level, V(48, 32, 100), DOWN), "second");
    assert_string_equal(texture_seen(level, V(88, 32, 100), DOWN), "second");
    assert_string_equal(texture_seen(level, V(110, 32, 100), DOWN), "detail");
    map_free(source);
}

static void sky_is_told_from_solid_and_seals_behind_detail(void **state) {
    map *source = map_new();
    shape walls[6];
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    for (int i = 0; i < 6; i++) add_shape(source, walls[i], i == 5 ? "sky1" : "wall");
    add_box(source, V(100, 100, 256), V(200, 200, 272), "patch");
    add_entity(source, "func_detail");
    add_box(source, V(-64, -64, 240), V(64, 64, 300), "lamp");
    const clv_level *level = compile_room(source);
    assert_int_equal(clv_level_contents_at(level, P(-150, 0, 260)), CLV_SKY);
    assert_int_equal(clv_level_contents_at(level, P(150, 150, 260)), CLV_SOLID);
    assert_int_equal(clv_level_contents_at(level, P(0, 0, 260)), CLV_SOLID);
    assert_near(area_of(level, "sky1"), 512 * 512 - 100 * 100 - 128 * 128, 0.01);
    map_free(source);
}

static void sky_seals_in_every_solid_kind_of_detail(void **state) {
    static const char *const classes[] = {"func_detail", "func_detail_wall", "func_detail_fence"};
    for (size_t kind = 0; kind < CLV_COUNT_OF(classes); kind++) {
        map *source = map_new();
        shape walls[6];
        room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
        for (int i = 0; i < 5; i++) add_shape(source, walls[i], "wall");
        add_entity(source, classes[kind]);
        add_shape(source, walls[5], "sky1");
        assert_int_equal(clv_level_contents_at(compile_room(source), P(0, 0, 260)), CLV_SKY);
        assert_verifies(source, (int)kind);
        map_free(source);
    }
}

static bool sees(const clv_level *level, clv_vec3 from, clv_vec3 to) {
    return clv_level_can_see(level, clv_level_leaf_at(level, from), clv_level_leaf_at(level, to));
}

/* Whatever crosses it, which must open no way for sight, nor make a node that engines refuse. */
static void a_visblocker_hides_what_is_behind_it_and_stops_nobody(void **state) {
    static const char *const crossing[][2] = {
        {"func_detail", "bar"},   {"func_detail_wall", "bar"}, {"func_detail_illusionary", "bar"},
        {"func_group", "*water"}, {"func_group", "bar"},       {"func_detail_fence", "{bar"}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(crossing); i++) {
        map *source = map_with_room();
        add_entity(source, "func_illusionary_visblocker");
        add_box(source, V(-8, -256, 0), V(8, 256, 256), i % 2 ? "skip" : "veil");
        add_entity(source, crossing[i / 2][0]);
        add_box(source, V(-64, 100, 0), V(64, 164, 64), crossing[i / 2][1]);
        clv_level *level = load_bytes(saved_bytes(compile_room(source)));
        assert_false(sees(level, P(-128, 0, 128), P(128, 0, 128)) ||
                     sees(level, P(128, 0, 128), P(0, 0, 128)));
        assert_true(sees(level, P(0, -200, 128), P(0, 200, 128)) &&
                    sees(level, P(128, -200, 9), P(20, 200, 200)));
        assert_false(hull_is_solid(level, 0, 1, V(0, 0, 128)));
        assert_true(level->graph.in_visblocker.count > 0);
        assert_verifies(source, (int)i);
        clv_level_free(level);
        map_free(source);
    }
}

/* A fence is solid in the file, so a node between it and other solid would have one leaf on both sides. */
static void fences_among_solids_make_no_node_with_one_child(void **state) {
    static const char *const classes[] = {"func_detail_fence", "func_detail", "func_detail_wall",
                                          "func_group"};
    for (uint64_t number = 0, seed = 9; number < 20; number++) {
        map *source = map_with_room();
        for (size_t i = 0; i < 8; i++) {
            const clv_vec low = random_point(&seed, V(0, 0, -8), V(64, 64, 32)),
                          size = random_point(&seed, V(8, 8, 16), V(96, 96, 96));
            add_entity(source, classes[i % 2 ? 1 + i % 3 : 0]);
            add_box(source, low, clv_add(low, size), i % 2 ? "block" : "{grate");
        }
        compile_room(source);
        CLV_EACH (const clv_node, node, source->level->nodes)
            assert_int_not_equal(node->children[0], node->children[1]);
        assert_verifies(source, (int)number);
        map_free(source);
    }
}

static void a_pocket_is_filled_unless_an_entity_is_in_it(void **state) {
    for (int occupied = 0; occupied < 2; occupied++) {
        map *source = map_with_room();
        add_room(source, V(1000, 0, 0), V(1100, 100, 100));
        /* An item stands on the floor, where a player's box would be in it. */
        if (occupied) {
            add_point(source, "item_shells", V(30, 30, 0));
            add_point(source, "item_shells", V(1030, 30, 0));
        }
        const clv_level *level = compile_room(source);
        assert_int_equal(hull_is_solid(level, 0, 0, V(1050, 50, 40)), !occupied);
        assert_int_equal(hull_is_solid(level, 0, 1, V(1050, 50, 40)), !occupied);
        assert_true(hull_is_solid(level, 0, 0, V(600, 0, 40)));
        map_free(source);
    }
}

static void a_brush_entity_becomes_a_model(void **state) {
    map *source = room_with_cube("func_door", "\"_tb_id\" \"4\"\n\"speed\" \"50\"\n", "*water");
    const clv_level *level = source->level;
    const uint32_t door = clv_entity_find(level, "func_door", 0);
    assert_int_equal(clv_entity_model(level, door), 1);
    assert_string_equal(clv_entity_value(level, door, "speed"), "50");
    assert_null(clv_entity_value(level, door, "_tb_id"));
    assert_near(clv_level_model(level, 1).bounds.max.x, 64, 0);
    assert_near(area_of(level, "*water"), 6 * 64 * 64, 0.01);
    assert_false(hull_is_solid(level, 0, 0, V(32, 32, 32)));
    assert_true(hull_is_solid(level, 1, 0, V(32, 32, 32)) && hull_is_solid(level, 1, 1, V(79, 32, 87)));
    assert_false(hull_is_solid(level, 1, 1, V(81, 32, 32)));
    map_free(source);
}

static void a_turning_entity_is_built_about_its_pivot(void **state) {
    for (int by_brush = 0; by_brush < 2; by_brush++) {
        map *source = map_with_room();
        add_entity(source, by_brush ? "func_rotating" : "rotate_object");
        add_text(source, "\"target\" \"hub\"\n");
        add_box(source, V(100, 100, 50), V(130, 140, 60), "blade");
        if (by_brush) add_box(source, V(92, 92, 52), V(108, 108, 68), "origin");
        add_point(source, "info_rotate", by_brush ? V(0, 0, 9) : V(100, 100, 60));
        add_text(source, "\"targetname\" \"hub\"\n");
        const clv_level *level = compile_room(source);
        assert_string_equal(clv_entity_value(level, 1, "origin"), "100 100 60");
        assert_true(hull_is_solid(level, 1, 0, V(29, 39, -1)));
        assert_near(area_of(level, "origin"), 0, 0);
        assert_near(clv_level_model(level, 1).bounds.max.x, by_brush ? 30 : sqrt(30 * 30 + 40 * 40 + 10 * 10),
                    1e-3);
        clv_corner corners[4];
        for (uint32_t face = clv_level_model(level, 1).first_face; face < level->faces.count; face++) {
            clv_face_corners(level, face, corners);
            if (clv_level_face(level, face).normal.z == 1)
                assert_near(corners[0].s, corners[0].position.x + 100, 1e-3);
        }
        map_free(source);
    }
}

static void a_model_or_a_world_may_have_nothing_to_draw(void **state) {
    map *source = room_with_cube("func_wall", "", "clip");
    assert_int_equal(clv_level_model(source->level, 1).face_count, 0);
    assert_true(hull_is_solid(source->level, 1, 1, V(32, 32, 32)));
    assert_false(hull_is_solid(source->level, 1, 0, V(32, 32, 32)));
    map_free(source);
    source = map_new();
    clv_level *level = load_bytes(saved_bytes(compile(source)));
    assert_int_equal(clv_level_contents_at(level, P(0, 0, 0)), CLV_EMPTY);
    assert_contains(source->messages, "no entity stands in open space");
    clv_level_free(level);
    map_free(source);
}

static void each_brush_side_knows_its_face_and_each_face_its_line(void **state) {
    map *source = map_with_room();
    const uint32_t line = next_line(source);
    add_box(source, V(0, 0, 0), V(64, 64, 64), "cube");
    const clv_level *level = compile_room(source);
    const uint32_t top = first_face(level, V(32, 32, 100), DOWN, 0, &(double){0});
    assert_int_equal(clv_level_face(level, top).source_line, line);
    const clv_brush_side *sides = &level->collision.sides.at[level->collision.brushes.at[6].sides.first];
    assert_int_equal(sides[5].face, top);
    assert_int_equal(sides[4].face, CLV_NONE);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_brush_fills_draws_and_cuts_as_it_should),
        cmocka_unit_test(a_wall_hides_a_face_that_it_covers_and_a_fence_does_not),
        cmocka_unit_test(of_flush_faces_the_stronger_and_then_the_later_shows),
        cmocka_unit_test(sky_is_told_from_solid_and_seals_behind_detail),
        cmocka_unit_test(sky_seals_in_every_solid_kind_of_detail),
        cmocka_unit_test(a_visblocker_hides_what_is_behind_it_and_stops_nobody),
        cmocka_unit_test(fences_among_solids_make_no_node_with_one_child),
        cmocka_unit_test(a_pocket_is_filled_unless_an_entity_is_in_it),
        cmocka_unit_test(a_brush_entity_becomes_a_model),
        cmocka_unit_test(a_turning_entity_is_built_about_its_pivot),
        cmocka_unit_test(a_model_or_a_world_may_have_nothing_to_draw),
        cmocka_unit_test(each_brush_side_knows_its_face_and_each_face_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
