/* Capsules, turned boxes and convex hulls through levels, and sweeps that list every hit, against the oracle
 * of support/solids.h. */
#include "support/files.h"
#include "support/solids.h"

#include <cleave/world.h>

enum { SHAPES = CLUTTER_SHAPES };

static clv_vec motion_of(const clv_sweep *sweep) {
    return clv_sub(clv_widen(sweep->to), clv_widen(sweep->from));
}

/* By turns: any capsule, an upright one, a turned box, a hull, a k-DOP, and a capsule with no width. */
static clv_volume some_volume(uint64_t *seed, int trial) {
    const clv_box box = {{-9, -9, -12}, {9, 9, (float)uniform(seed, 6, 20)}};
    const clv_pose pose = random_pose(seed, 2);
    switch (trial % 6) {
    case 0: return random_volume(seed, CLV_CAPSULE, V(1, 2, 0), 15);
    case 1: return clv_capsule_in_box(box);
    case 2: return clv_turned_box(box, &pose);
    case 3: return random_volume(seed, CLV_CONVEX_HULL, V(0, 1, 2), 18);
    case 4: return random_volume(seed, CLV_DOP14, V(0, 0, 0), 12);
    default: return (clv_volume){CLV_CAPSULE, .capsule.ends = {pose.origin, {9, 8, 7}}};
    }
}

static void hits_and_ways_out_agree_with_distances_to_all_brushes(void **state) {
    int hits = 0, freed = 0;
    for (uint64_t round = 0; round < 3; round++) {
        uint64_t seed = 410 + round;
        blob solids[SHAPES];
        clv_level *level = loaded_clutter(&seed, solids, round < 2);
        for (int trial = 0; trial < 420; trial++) {
            const clv_volume volume = some_volume(&seed, trial);
            clv_sweep query = random_sweep(&seed, 0, V(-150, -150, 25), V(230, 230, 230));
            if (trial % 7 < 2)
                query.to = clv_narrow(clv_along(clv_widen(query.from), random_direction(&seed), 12));
            query.volume = &volume;
            const blob moving = blob_of_sweep(&query);
            const clv_hit hit = clv_sweep_box(level, &query);
            hits += check_hit(&hit, &moving, motion_of(&query), solids, SHAPES, CLV_SWEEP_GAP) >= 0;
            const clv_overlap way = clv_level_overlap(level, &query);
            assert_int_equal(way.overlaps, hit.start_solid);
            if (way.overlaps && trial % 6 < 5) check_way_out(&way, &moving, solids, SHAPES, &seed);
            freed += way.overlaps;
            query.from = query.to = hit.end;
            assert_int_equal(clv_sweep_box(level, &query).start_solid, hit.start_solid);
        }
        clv_level_free(level);
    }
    assert_true(hits > 250 && freed > 100);
}

static void so_do_those_on_a_turned_model_and_a_turned_mesh(void **state) {
    enum { TRIANGLES = 3 };
    uint64_t seed = 500;
    map *source = map_with_room();
    add_entity(source, "func_rotating");
    const shape shapes[] = {box_shape(V(-50, -10, 20), V(50, 10, 60)),
                            ramp_shape(V(-50, 10, 20), V(50, 50, 90))};
    for (int i = 0; i < 2; i++) add_shape(source, shapes[i], "blade");
    const clv_level *level = compile_room(source);
    clv_vec3 corners[3 * TRIANGLES];
    blob triangles[TRIANGLES] = {{.count = 0}};
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        corners[i] = clv_narrow(random_point(&seed, V(-80, -80, -80), V(80, 80, 80)));
        triangles[i / 3].points[triangles[i / 3].count++] = clv_widen(corners[i]);
    }
    clv_trimesh *mesh =
        clv_trimesh_create(&(clv_trimesh_source){corners, NULL, 3 * TRIANGLES, TRIANGLES, false}, NULL);
    int hits[2] = {0};
    for (int trial = 0; trial < 2400; trial++) {
        const clv_volume volume = some_volume(&seed, trial / 2);
        clv_sweep query = random_sweep(&seed, 0, V(-100, -100, -100), V(100, 100, 100));
        query.volume = &volume;
        query.model = 1;
        query.pose = random_pose(&seed, 30);
        const int count = trial % 2 ? TRIANGLES : 2;
        blob solids[TRIANGLES];
        for (int i = 0; i < count; i++)
            solids[i] = blob_posed(trial % 2 ? triangles[i] : blob_of_shape(&shapes[i]), &query.pose);
        const blob moving = blob_of_sweep(&query);
        const clv_hit hit = trial % 2 ? clv_trimesh_sweep(mesh, &query) : clv_sweep_box(level, &query);
        hits[trial % 2] += check_hit(&hit, &moving, motion_of(&query), solids, count, CLV_SWEEP_GAP) >= 0;
    }
    assert_true(hits[0] > 150 && hits[1] > 150);
    clv_trimesh_free(mesh);
    map_free(source);
}

static void a_capsule_that_lies_along_a_surface_touches_it_where_both_are(void **state) {
    map *source = map_with_room();
    add_box(source, V(50, -50, 100), V(60, 50, 104), "shelf");
    add_shape(source, ramp_shape(V(-200, -50, 0), V(-100, 50, 104)), "ramp");
    const clv_level *level = compile_room(source);
    const clv_volume capsule = clv_capsule_in_box((clv_box){{-8, -8, -40}, {8, 8, 40}});
    for (int way = -1; way <= 1; way += 2) {
        const clv_hit hit = clv_sweep_box(
            level,
            &(clv_sweep){{0, 0, 125}, {200.0f * (float)way, 0, 125}, .mask = CLV_SOLID, .volume = &capsule});
        assert_near(hit.end.x, way > 0 ? 42 - CLV_SWEEP_GAP : -92 + CLV_SWEEP_GAP, 1e-4);
        assert_true(clv_near(clv_widen(hit.normal), V(-way, 0, 0), 1e-6));
        assert_near(hit.point.x, way > 0 ? 50 : -100, 1e-3);
        assert_true(hit.point.z <= 104.001 && hit.point.z >= (way > 0 ? 100 : 93));
    }
    map_free(source);
}

static void a_sweep_lists_each_brush_that_the_oracle_finds_in_order(void **state) {
    uint64_t seed = 410;
    shape shapes[SHAPES];
    map *source = clutter(&seed, shapes, true);
    clv_world *world = clv_world_create(source->level, NULL);
    size_t total = 0;
    for (int trial = 0; trial < 300; trial++) {
        const clv_volume volume = some_volume(&seed, trial / 2);
        clv_sweep query = random_sweep(&seed, trial, V(-150, -150, 25), V(230, 230, 230));
        if (trial % 2) query.volume = &volume;
        query.to.z -= 100;
        const blob moving = blob_of_sweep(&query);
        clv_hit hits[SHAPES], few[3];
        const size_t count = clv_level_sweep_all(source->level, &query, hits, SHAPES);
        for (uint32_t brush = 0; brush < SHAPES; brush++) {
            const blob solid = blob_of_shape(&shapes[brush]);
            const clv_hit miss = {.fraction = 1}, *own = &miss;
            for (size_t i = 0; i < count; i++) {
                if (hits[i].element != brush) continue;
                assert_ptr_equal(own, &miss);
                own = &hits[i];
            }
            check_hit(own, &moving, motion_of(&query), &solid, 1, CLV_SWEEP_GAP);
            total += own != &miss;
        }
        for (size_t i = 1; i < count; i++)
            assert_true(hits[i - 1].fraction <= hits[i].fraction &&
                        hits[i - 1].start_solid >= hits[i].start_solid);
        assert_int_equal(clv_world_sweep_all(world, &query, few, 3), count);
        for (size_t i = 0; i < 3 && i < count; i++) {
            assert_int_equal(few[i].element, hits[i].element);
            assert_int_equal(few[i].body, clv_world_level(world));
        }
        const clv_hit first = clv_sweep_box(source->level, &query);
        assert_int_equal(count > 0, first.fraction < 1);
        if (count)
            assert_true(hits[0].fraction <= first.fraction + 1e-6 &&
                        hits[0].start_solid == first.start_solid);
    }
    assert_in_range(total, 300, 3000);
    clv_world_free(world);
    map_free(source);
}

static void it_also_lists_the_outside_and_a_wall_that_only_a_hull_has(void **state) {
    map *source = map_with_room();
    add_box(source, V(50, -256, 0), V(60, 256, 256), "clip");
    clv_level *foreign = load_bytes(without_bspx(compile_room(source)));
    clv_hit hits[4];
    assert_int_equal(clv_level_sweep_all(source->level,
                                         &(clv_sweep){{-400, 0, 99}, {0, 0, 99}, .mask = CLV_SOLID}, hits, 4),
                     2);
    assert_true(hits[0].start_solid);
    assert_near(hits[1].point.x, -272, 1e-3);
    assert_true(clv_level_sweep_all(foreign,
                                    &(clv_sweep){{0, 0, 99}, {250, 0, 99}, PLAYER, .mask = CLV_BLOCKS_PLAYER},
                                    hits, 4) >= 2);
    assert_near(hits[0].end.x, 34, 0.05);
    assert_near(hits[1].end.x, 240, 0.05);
    clv_level_free(foreign);
    map_free(source);
}

/* A compiled level has no clearances, and a loaded one has. */
static void clearances_change_no_answer(void **state) {
    clv_level *plain = compile_sample(), *loaded = load_bytes(saved_bytes(plain));
    const clv_solid_map *solid = &loaded->collision.index.solid;
    assert_true(solid->clearances && !plain->collision.index.solid.clearances);
    const clv_bounds bounds = clv_widen_box(clv_level_model(plain, 0).bounds);
    uint64_t seed = 3;
    int cleared = 0;
    for (int trial = 0; trial < 60000; trial++) {
        clv_sweep query = random_sweep(&seed, trial, bounds.min, bounds.max);
        query.to = clv_narrow(clv_along(clv_widen(query.from), random_direction(&seed), 30));
        if (trial % 5 == 0) query.mask = CLV_LIQUID | CLV_SOLID;
        const clv_hit expected = clv_sweep_box(plain, &query), hit = clv_sweep_box(loaded, &query);
        assert_true(hit.fraction == expected.fraction && hit.start_solid == expected.start_solid);
        cleared += clv_is_within_clearance(clv_clearance_of(solid, clv_cube_at(solid, query.from)),
                                           (clv_box){query.from, query.from});
    }
    assert_true(cleared > 5000);
    clv_level_free(loaded);
    clv_level_free(plain);
}

static void an_invalid_volume_hits_nothing_and_ends_at_its_start(void **state) {
    map *source = map_with_room();
    clv_level *level = load_bytes(saved_bytes(compile_room(source)));
    clv_world *world = clv_world_create(level, NULL);
    const clv_volume invalid[] = {{CLV_CAPSULE, .capsule = {{{NAN, 0, 0}, {0, 0, 1}}, 1}},
                                  {CLV_CAPSULE, .capsule = {{{0, 0, 0}, {0, NAN, 1}}, 1}},
                                  {CLV_CAPSULE, .capsule = {{{-4, -4, -4}, {4, 4, 4}}, -1}},
                                  {CLV_CAPSULE, .capsule.radius = INFINITY},
                                  {CLV_CONVEX_HULL, .convex.hull = NULL},
                                  {.kind = CLV_NO_VOLUME}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(invalid); i++) {
        const clv_sweep query = {
            {0, 0, 99}, {i % 2 ? 999 : 9, 0, 99}, .mask = CLV_SOLID, .volume = &invalid[i / 2]};
        const clv_hit hits[] = {clv_sweep_box(level, &query), clv_world_sweep(world, &query)};
        for (int j = 0; j < 2; j++) assert_true(hits[j].fraction == 1 && hits[j].end.x == 0);
        assert_int_equal(
            clv_level_sweep_all(level, &query, NULL, 0) + clv_world_sweep_all(world, &query, NULL, 0), 0);
        assert_false(clv_level_overlap(level, &query).overlaps);
    }
    clv_sweep ray = {{0, 0, 99}, {999, 0, 99}, .mask = CLV_SOLID, .model = 9, .filter.asker = 77};
    assert_int_equal(clv_level_sweep_all(level, &ray, NULL, 0) + clv_world_sweep_all(world, &ray, NULL, 0),
                     0);
    ray = (clv_sweep){.to.x = NAN, .mask = CLV_SOLID};
    assert_int_equal(clv_level_sweep_all(level, &ray, NULL, 0) + clv_world_sweep_all(world, &ray, NULL, 0),
                     0);
    clv_world_free(world);
    clv_level_free(level);
    map_free(source);
}

/* ---- making hulls ---- */

/* Clouds of any kind: scattered, on a sphere, or on a turned lattice, where many share a plane or a place. */
static void a_hull_is_as_far_from_anything_as_its_points_are(void **state) {
    uint64_t seed = 9;
    for (int trial = 0; trial < 90; trial++) {
        const frame turn = random_frame(&seed, V(100, -50, 20));
        blob cloud = {.count = 20 + trial % 44};
        clv_vec3 points[64];
        for (int i = 0; i < cloud.count; i++) {
            clv_vec at = trial % 3 == 1 ? clv_scale(random_direction(&seed), 30)
                                        : random_point(&seed, V(-30, -20, -10), V(30, 20, 10));
            for (int axis = 0; trial % 3 == 2 && axis < 3; axis++) at.at[axis] = 12 * round(at.at[axis] / 12);
            points[i] = clv_narrow(in_frame(&turn, at));
            cloud.points[i] = clv_widen(points[i]);
        }
        clv_convex_hull *hull = clv_convex_hull_create(points, (uint32_t)cloud.count, NULL);
        const clv_volume volume = {CLV_CONVEX_HULL, .convex.hull = hull};
        for (int i = 0; i < 30; i++) {
            const clv_volume ball = {
                CLV_SPHERE, .sphere = {clv_narrow(clv_along(turn.offset, random_direction(&seed), 40)), 50}};
            const blob round = blob_of_volume(&ball);
            assert_near(clv_volume_overlap(&ball, &volume).depth, -blob_gap(&round, &cloud), 2e-3);
        }
        clv_convex_hull_free(hull);
    }
}

static void a_hull_keeps_only_its_corners_and_refuses_what_has_no_volume(void **state) {
    clv_vec3 points[125];
    for (int i = 0; i < 125; i++) points[i] = clv_narrow(V(i % 5, (i - i % 5) % 25, i - i % 25));
    clv_convex_hull *hull = clv_convex_hull_create(points, 125, NULL);
    assert_int_equal(clv_convex_hull_corners(hull, NULL, 0), 8);
    clv_convex_hull_free(hull);
    clv_error error;
    const uint32_t flat_counts[] = {5, 25};
    for (int i = 0; i < 2; i++) {
        assert_null(clv_convex_hull_create(points, flat_counts[i], &error));
        assert_contains(error.message, "one plane");
    }
    assert_null(clv_convex_hull_create((clv_vec3[4]){{0}}, 4, &error));
    assert_null(clv_convex_hull_create(NULL, 0, &error));
    assert_contains(error.message, "4 points or more");
    points[7].y = NAN;
    assert_null(clv_convex_hull_create(points, 125, &error));
    assert_contains(error.message, "point 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hits_and_ways_out_agree_with_distances_to_all_brushes),
        cmocka_unit_test(so_do_those_on_a_turned_model_and_a_turned_mesh),
        cmocka_unit_test(a_capsule_that_lies_along_a_surface_touches_it_where_both_are),
        cmocka_unit_test(a_sweep_lists_each_brush_that_the_oracle_finds_in_order),
        cmocka_unit_test(it_also_lists_the_outside_and_a_wall_that_only_a_hull_has),
        cmocka_unit_test(clearances_change_no_answer),
        cmocka_unit_test(an_invalid_volume_hits_nothing_and_ends_at_its_start),
        cmocka_unit_test(a_hull_is_as_far_from_anything_as_its_points_are),
        cmocka_unit_test(a_hull_keeps_only_its_corners_and_refuses_what_has_no_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
