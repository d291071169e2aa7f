/* Entities' keys, brushes, leaves and walkable triangles, on a level of each format. */
#include "support/corridor.h"
#include "support/oracles.h"
#include "support/quake3_files.h"

#include <cleave/space.h>

enum { ROCKS = 12, CLIP_ROCK = 4 };
enum { OURS, FOREIGN, QUAKE3_ROCKS, QUAKE3_SAMPLE, HALF_LIFE, QUAKE2, LEVELS };

static shape rocks[ROCKS];
static clv_level *levels[LEVELS];

/* Turned boxes, ramps and spikes, which overlap each other and the room's walls. */
static int make_levels(void **state) {
    uint64_t seed = 20;
    map *source = map_with_room();
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\" \"b\" \"1\" \"a\" \"2\" \"b\" \"3\"");
    const uint32_t stone = q3_shader(&file, "rock", 0, Q3_SOLID),
                   clip = q3_shader(&file, "clip", 0, Q3_PLAYER_CLIP);
    q3_room(&file, V(-256, -256, 0), V(256, 256, 256), q3_shader(&file, "wall", 0, Q3_SOLID));
    for (int i = 0; i < ROCKS; i++) {
        const frame turn = random_frame(&seed, random_point(&seed, V(-220, -220, 0), V(220, 220, 120)));
        const clv_vec half = random_point(&seed, V(20, 20, 20), V(80, 80, 60)), low = clv_scale(half, -1);
        const clv_vec tips[4] = {low, V(half.x, 0, 0), V(0, half.y, 0), V(0, 0, half.z)};
        rocks[i] = shape_in_frame(&turn, i % 3 == 0   ? box_shape(low, half)
                                         : i % 3 == 1 ? ramp_shape(low, half)
                                                      : spike_shape(tips));
        add_shape(source, rocks[i], i == CLIP_ROCK ? "clip" : "rock");
        q3_brush(&file, rocks[i], i == CLIP_ROCK ? clip : stone);
    }
    q3_end_world(&file, V(-256, -256, 0), V(256, 256, 256), 4, NULL);
    add_box(source, V(-256, -256, 0), V(0, 0, 20), "*water");
    add_entity(source, "func_wall");
    add_box(source, V(0, 0, 200), V(30, 20, 210), "shelf");
    levels[OURS] = load_bytes(saved_bytes(compile_room(source)));
    levels[FOREIGN] = load_bytes(without_bspx(levels[OURS]));
    levels[QUAKE3_ROCKS] = load_bytes(q3_bytes(&file));
    file = q3_sample();
    levels[QUAKE3_SAMPLE] = load_bytes(q3_bytes(&file));
    levels[HALF_LIFE] = load_bytes(corridor_file((corridor_form){.dialect = CLV_DIALECT_HALF_LIFE}));
    levels[QUAKE2] = load_bytes(corridor_file((corridor_form){.dialect = CLV_DIALECT_QUAKE2}));
    map_free(source);
    return 0;
}

static int free_levels(void **state) {
    for (int i = 0; i < LEVELS; i++) clv_level_free(levels[i]);
    return 0;
}

static clv_vec point_in(uint64_t *seed, const clv_level *level) {
    const clv_box box = clv_level_model(level, 0).bounds;
    return random_point(seed, clv_widen(box.min), clv_widen(box.max));
}

static double height_over(clv_plane3 plane, clv_vec point) {
    return clv_dot(clv_widen(plane.normal), point) - plane.dist;
}

static void keys_come_in_order_with_each_of_their_values(void **state) {
    static const char *const keys[][2] = {{"classname", "worldspawn"}, {"b", "1"}, {"a", "2"}, {"b", "3"}};
    const clv_level *level = levels[QUAKE3_ROCKS];
    for (uint32_t i = 0; i < 4; i++) {
        assert_string_equal(clv_entity_key(level, 0, i), keys[i][0]);
        assert_string_equal(clv_entity_value_at(level, 0, i), keys[i][1]);
    }
    assert_true(!clv_entity_value_at(level, 0, 4) && !clv_entity_value_at(level, 99, 0));
}

/* ---- brushes ---- */

static bool brush_holds(const clv_level *level, uint32_t brush, clv_vec point) {
    for (uint32_t side = clv_level_brush(level, brush).side_count; side--;)
        if (height_over(clv_level_brush_side(level, brush, side).plane, point) > 0) return false;
    return true;
}

static uint32_t contents_by_brushes(const clv_level *level, clv_vec point) {
    uint32_t contents = 0;
    for (uint32_t brush = 0; brush < clv_level_brush_count(level); brush++)
        if (!clv_level_brush(level, brush).model && brush_holds(level, brush, point))
            contents |= clv_level_brush(level, brush).contents;
    return contents;
}

static void brushes_hold_what_the_source_held(void **state) {
    uint64_t seed = 1;
    for (int i = OURS; i <= QUAKE3_ROCKS; i++) {
        for (int round = 0; round < 600; round++) {
            const clv_vec point = random_point(&seed, V(-255, -255, 1), V(255, 255, 150));
            uint32_t wanted = 0;
            for (int rock = 0; rock < ROCKS; rock++)
                if (overlaps(&rocks[rock], 1, (clv_bounds){0}, 0, point))
                    wanted |= rock != CLIP_ROCK ? CLV_SOLID : i == FOREIGN ? 0 : CLV_CLIP;
            assert_int_equal(contents_by_brushes(levels[i], point) & CLV_BLOCKS_PLAYER, wanted);
        }
    }
    for (int i = HALF_LIFE; i <= QUAKE2; i++) {
        assert_int_equal(contents_by_brushes(levels[i], clv_widen(corridor_place(0))), 0);
        assert_true(contents_by_brushes(levels[i], clv_widen(corridor_place(WATER_STEP))) & CLV_WATER);
        assert_true(contents_by_brushes(levels[i], clv_sub(clv_widen(corridor_place(0)), V(0, 0, 66))) &
                    CLV_SOLID);
    }
}

static void a_brush_has_its_sources_sides_and_corners(void **state) {
    uint32_t textured = 0;
    for (int i = 0; i < 2 * ROCKS; i++) {
        const clv_level *level = levels[i < ROCKS ? OURS : QUAKE3_ROCKS];
        const shape *rock = &rocks[i % ROCKS];
        const clv_bounds bounds = clv_bounds_of(rock->corners, (uint32_t)rock->corner_count);
        uint32_t brush = 0;
        while (!clv_near(clv_widen(clv_level_brush(level, brush).bounds.min), bounds.min, 0.01))
            assert_true(++brush < clv_level_brush_count(level));
        const clv_brush_info info = clv_level_brush(level, brush);
        /* A Quake 3 file's bevels may shave slivers off. */
        assert_in_range(info.side_count, rock->face_count, i < ROCKS ? rock->face_count : 99);
        assert_true(i >= ROCKS || (int)info.corner_count == rock->corner_count);
        for (uint32_t side = 0; side < info.side_count + info.bevel_count; side++) {
            const clv_brush_side_info found = clv_level_brush_side(level, brush, side);
            const clv_plane plane = {clv_widen(found.plane.normal), found.plane.dist};
            assert_near(clv_heights(&plane, rock->corners, (uint32_t)rock->corner_count).high, 0, 0.01);
            if (side < info.side_count && i % ROCKS != CLIP_ROCK && found.texture != CLV_NONE)
                assert_string_equal(clv_level_texture(level, found.texture).name, "rock");
            textured += side < info.side_count && found.texture != CLV_NONE;
        }
    }
    assert_true(textured > 8 * ROCKS);
    for (int i = 0; i < LEVELS; i++) {
        for (uint32_t brush = 0; brush < clv_level_brush_count(levels[i]); brush++) {
            const clv_brush_info info = clv_level_brush(levels[i], brush);
            for (uint32_t corner = 0; corner < info.corner_count; corner++) {
                const clv_vec point = clv_widen(clv_level_brush_corner(levels[i], brush, corner));
                uint32_t touching = 0;
                for (uint32_t side = 0; side < info.side_count; side++) {
                    const double height =
                        height_over(clv_level_brush_side(levels[i], brush, side).plane, point);
                    assert_true(height < 0.1);
                    touching += height > -0.1;
                }
                assert_true(touching >= 3);
            }
        }
        assert_int_equal(clv_level_brush(levels[i], clv_level_brush_count(levels[i])).side_count, 0);
        assert_int_equal(clv_level_brush_side(levels[i], 0, 9999).texture, CLV_NONE);
        assert_near(clv_level_brush_corner(levels[i], 0, 9999).x, 0, 0);
    }
}

/* ---- leaves ---- */

static uint32_t leaf_at(const clv_level *level, clv_vec point) {
    return clv_level_leaf_at(level, clv_narrow(point));
}

static const clv_leaf_portal *portal_between(const clv_leaf_graph *graph, uint32_t from, uint32_t to) {
    const clv_leaf_shape leaf = clv_leaf_graph_leaf(graph, from);
    for (uint32_t i = 0; i < leaf.portal_count; i++)
        if (leaf.portals[i].leaf == to) return &leaf.portals[i];
    return NULL;
}

static void assert_in_portal(const clv_leaf_portal *portal, clv_vec point) {
    assert_non_null(portal);
    assert_near(height_over(portal->plane, point), 0, 0.01);
    for (uint32_t i = 0; i < portal->polygon.count; i++) {
        const clv_vec from = clv_widen(portal->polygon.points[i]);
        const clv_vec edge =
            clv_sub(clv_widen(portal->polygon.points[(i + 1) % portal->polygon.count]), from);
        assert_true(clv_dot(clv_cross(edge, clv_sub(point, from)), clv_widen(portal->plane.normal)) >
                    -0.01 * clv_length(edge) - 0.01);
    }
}

/* Wherever a line goes from one open leaf to another, found by halving. */
static void every_way_between_leaves_is_a_portal(void **state) {
    uint64_t seed = 2;
    for (int i = 0; i < LEVELS; i++) {
        clv_leaf_graph *graph = clv_leaf_graph_create(levels[i], NULL);
        uint32_t crossings = 0;
        for (int round = 0; round < 2000; round++) {
            clv_vec near = point_in(&seed, levels[i]), far = point_in(&seed, levels[i]);
            const uint32_t from = leaf_at(levels[i], near);
            const clv_leaf_shape leaf = clv_leaf_graph_leaf(graph, from);
            if (leaf.contents & CLV_BLOCKS_SIGHT || leaf_at(levels[i], far) == from) continue;
            const clv_bounds bounds = clv_widen_box(leaf.bounds);
            assert_true(clv_bounds_meet(&bounds, &(clv_bounds){near, near}));
            while (clv_distance(near, far) > 0.001) {
                const clv_vec middle = clv_lerp(near, far, 0.5);
                *(leaf_at(levels[i], middle) == from ? &near : &far) = middle;
            }
            const uint32_t to = leaf_at(levels[i], far);
            if (clv_leaf_graph_leaf(graph, to).contents & CLV_BLOCKS_SIGHT) continue;
            assert_in_portal(portal_between(graph, from, to), near);
            crossings++;
        }
        assert_true(crossings > 100);
        clv_leaf_graph_free(graph);
    }
}

static void every_portal_joins_its_two_leaves(void **state) {
    for (int i = 0; i < LEVELS; i++) {
        clv_leaf_graph *graph = clv_leaf_graph_create(levels[i], NULL);
        for (uint32_t from = 0; from <= clv_leaf_graph_count(graph); from++) {
            const clv_leaf_shape leaf = clv_leaf_graph_leaf(graph, from);
            for (const clv_leaf_portal *portal = leaf.portals;
                 leaf.portals && portal < leaf.portals + leaf.portal_count; portal++) {
                clv_vec middle = V(0, 0, 0);
                for (uint32_t j = 0; j < portal->polygon.count; j++)
                    middle =
                        clv_along(middle, clv_widen(portal->polygon.points[j]), 1.0 / portal->polygon.count);
                assert_int_equal(
                    leaf_at(levels[i], clv_along(middle, clv_widen(portal->plane.normal), -0.001)), from);
                assert_int_equal(
                    leaf_at(levels[i], clv_along(middle, clv_widen(portal->plane.normal), 0.001)),
                    portal->leaf);
                assert_in_portal(portal_between(graph, portal->leaf, from), middle);
                assert_true(portal == leaf.portals || portal[-1].leaf < portal->leaf);
            }
        }
        for (uint32_t step = 0; i >= HALF_LIFE && step < CORRIDOR_STEPS; step++) {
            const clv_vec middle = clv_widen(corridor_place(step)),
                          half = V(CUBE / 2.0, CUBE / 2.0, CUBE / 2.0);
            const clv_leaf_shape leaf = clv_leaf_graph_leaf(graph, leaf_at(levels[i], middle));
            assert_true(clv_near(clv_widen(leaf.bounds.min), clv_sub(middle, half), 0.001));
            assert_true(clv_near(clv_widen(leaf.bounds.max), clv_add(middle, half), 0.001));
            assert_int_equal(leaf.portal_count, step == 0 || step == CORRIDOR_STEPS - 1 ? 1 : 2);
        }
        clv_leaf_graph_free(graph);
    }
}

/* ---- walkable triangles ---- */

/* Back in the level's axes. Returns its normal, as long as twice its area. */
static clv_vec triangle_of(const clv_walkable *mesh, uint32_t triangle, clv_vec corners[3]) {
    for (uint32_t i = 0; i < 3; i++) {
        assert_in_range(mesh->indices[3 * triangle + i], 0, mesh->vertex_count - 1);
        const float *xyz = mesh->vertices + (size_t)3 * mesh->indices[3 * triangle + i];
        corners[i] = V(xyz[0], -xyz[2], xyz[1]);
    }
    return clv_cross(clv_sub(corners[1], corners[0]), clv_sub(corners[2], corners[0]));
}

static double distance_to_mesh(const clv_walkable *mesh, clv_vec from, clv_vec way) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        clv_vec corners[3];
        const clv_vec normal = triangle_of(mesh, i, corners);
        const double distance = clv_dot(normal, clv_sub(corners[0], from)) / clv_dot(normal, way);
        bool inside = distance > 0 && distance < nearest;
        for (uint32_t j = 0; inside && j < 3; j++)
            inside = clv_dot(normal, clv_cross(clv_sub(corners[(j + 1) % 3], corners[j]),
                                               clv_sub(clv_along(from, way, distance), corners[j]))) >= 0;
        if (inside) nearest = distance;
    }
    return nearest;
}

static void the_triangles_are_where_a_tiny_walker_stops(void **state) {
    const clv_walkable_options options = clv_walkable_defaults();
    const clv_box speck = {{-0.005f, -0.005f, -0.005f}, {0.005f, 0.005f, 0.005f}};
    uint64_t seed = 3;
    for (int i = 0; i < LEVELS; i++) {
        clv_walkable *mesh = clv_walkable_create(levels[i], &options, NULL);
        assert_int_equal(mesh->lacks_clip, i == FOREIGN || i == HALF_LIFE);
        for (int rays = 0; rays < 300;) {
            const clv_vec from = point_in(&seed, levels[i]), way = random_direction(&seed);
            if (clv_level_all_contents_at(levels[i], clv_narrow(from)) & options.mask) continue;
            const clv_hit hit = clv_sweep_box(levels[i], &(clv_sweep){clv_narrow(from),
                                                                      clv_narrow(clv_along(from, way, 2000)),
                                                                      speck, .mask = options.mask});
            const double error = distance_to_mesh(mesh, from, way) - 2000 * hit.fraction;
            assert_near(error * clv_dot(way, clv_widen(hit.normal)), 0, 0.05);
            rays++;
        }
        clv_walkable_free(mesh);
    }
}

static void only_gentle_floors_in_the_open_are_walkable(void **state) {
    const clv_walkable_options options = clv_walkable_defaults();
    for (int i = 0; i < LEVELS; i++) {
        clv_walkable *mesh = clv_walkable_create(levels[i], &options, NULL);
        double floor = 0;
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
            clv_vec corners[3];
            const clv_vec area = triangle_of(mesh, triangle, corners), normal = clv_unit(area);
            const clv_vec middle = clv_scale(clv_add(clv_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
            if (clv_length(area) < 10) continue;
            assert_int_equal(mesh->areas[triangle], normal.z >= 0.7 ? CLV_WALKABLE : CLV_NOT_WALKABLE);
            assert_false(clv_level_all_contents_at(levels[i], clv_narrow(clv_along(middle, normal, 0.02))) &
                         options.mask);
            floor += mesh->areas[triangle] ? area.z / 2 : 0;
        }
        if (i >= HALF_LIFE) assert_near(floor, (CORRIDOR_STEPS - 2 * (i == QUAKE2)) * CUBE * CUBE, 1);
        clv_walkable_free(mesh);
    }
}

static void a_model_has_its_own_triangles_and_bad_options_are_errors(void **state) {
    clv_walkable_options options = clv_walkable_defaults();
    options.model = 1;
    options.y_up = false;
    clv_walkable *mesh = clv_walkable_create(levels[OURS], &options, NULL);
    assert_true(mesh->triangle_count == 12 && mesh->vertex_count == 8);
    assert_memory_equal(&mesh->bounds, &((clv_box){{0, 0, 200}, {30, 20, 210}}), sizeof(clv_box));
    clv_walkable_free(mesh);
    clv_error error;
    options.model = 2;
    assert_null(clv_walkable_create(levels[OURS], &options, &error));
    assert_contains(error.message, "no model 2");
    assert_null(clv_walkable_create(levels[OURS], &(clv_walkable_options){.steepest = NAN}, &error));
    assert_contains(error.message, "steepest");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_come_in_order_with_each_of_their_values),
        cmocka_unit_test(brushes_hold_what_the_source_held),
        cmocka_unit_test(a_brush_has_its_sources_sides_and_corners),
        cmocka_unit_test(every_way_between_leaves_is_a_portal),
        cmocka_unit_test(every_portal_joins_its_two_leaves),
        cmocka_unit_test(the_triangles_are_where_a_tiny_walker_stops),
        cmocka_unit_test(only_gentle_floors_in_the_open_are_walkable),
        cmocka_unit_test(a_model_has_its_own_triangles_and_bad_options_are_errors),
    };
    return cmocka_run_group_tests(tests, make_levels, free_levels);
}
