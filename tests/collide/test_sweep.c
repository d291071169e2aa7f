/* Rays, sweeps and overlaps on compiled levels, against brute force over their brushes. */
#include "support/files.h"
#include "support/jobs.h"
#include "support/oracles.h"
#include "support/solids.h"

enum { SHAPES = CLUTTER_SHAPES };

static clv_hit sweep(const clv_level *level, clv_vec3 from, clv_vec3 to, clv_box box) {
    return clv_sweep_box(level, &(clv_sweep){.from = from, .to = to, .box = box, .mask = CLV_BLOCKS_PLAYER});
}

/* It may touch no sooner than a slightly larger box would, and no later than a slightly smaller. */
static int check_sweep(const clv_level *level, const shape *shapes, clv_vec3 from, clv_vec3 to, clv_box box) {
    const double slack = 0.05;
    const clv_bounds bounds = clv_widen_box(box);
    const double early = first_overlap(shapes, SHAPES, bounds, slack, clv_widen(from), clv_widen(to));
    const double late = first_overlap(shapes, SHAPES, bounds, -0.01, clv_widen(from), clv_widen(to));
    const clv_hit hit = sweep(level, from, to, box);
    if (late == 0) assert_true(hit.start_solid);
    if (early == 0) return 0;
    const clv_bounds room = {V(-256, -256, 0), V(256, 256, 256)};
    const clv_vec centre = clv_add(clv_widen(from), clv_bounds_centre(&bounds));
    const bool in_void = !clv_bounds_meet(&room, &(clv_bounds){centre, centre});
    assert_int_equal(hit.start_solid, in_void);
    if (hit.start_solid) return 0;
    const double approach = -clv_dot(clv_widen(hit.normal), clv_sub(clv_widen(to), clv_widen(from)));
    const double touches = hit.fraction < 1 ? hit.fraction + CLV_SWEEP_GAP / approach : 1;
    if (touches < fmin(early, 1) || hit.fraction > late)
        fail_msg("stopped at %g, not from %g to %g", hit.fraction, early, late);
    assert_false(sweep(level, hit.end, hit.end, box).start_solid);
    if (hit.fraction == 1) return 0;
    assert_near(clv_length(clv_widen(hit.normal)), 1, 1e-5);
    assert_true(approach > 0);
    return 1;
}

static clv_box random_box(uint64_t *seed, int trial) {
    const clv_vec low = random_point(seed, V(-30, -30, -30), V(5, 5, 5));
    const clv_box boxes[] = {
        {{0, 0, 0}, {0, 0, 0}},
        PLAYER,
        {{-32, -32, -24}, {32, 32, 64}},
        {clv_narrow(low), clv_narrow(clv_add(low, random_point(seed, V(0, 0, 0), V(70, 70, 70))))}};
    return boxes[trial % 6 < 3 ? trial % 6 : 3];
}

static void check_level(const clv_level *level, const shape *shapes, uint64_t *seed) {
    int hits = 0;
    for (int trial = 0; trial < 1500; trial++) {
        const clv_vec from = random_point(seed, V(-250, -250, 6), V(250, 250, 250));
        const clv_vec way = trial % 7 ? random_direction(seed) : clv_axis((uint32_t)trial % 3);
        hits += check_sweep(level, shapes, clv_narrow(from),
                            clv_narrow(clv_along(from, way, uniform(seed, 0, 400))), random_box(seed, trial));
    }
    assert_true(hits > 300);
}

static void sweeps_agree_with_separating_axes_over_all_brushes(void **state) {
    for (uint64_t trial = 0; trial < 6; trial++) {
        uint64_t seed = 100 + trial;
        shape shapes[SHAPES];
        map *source = clutter(&seed, shapes, true);
        clv_level *level = load_bytes(saved_bytes(source->level));
        check_level(level, shapes, &seed);
        clv_level_free(level);
        map_free(source);
    }
}

static void so_do_those_on_another_compilers_file(void **state) {
    for (uint64_t trial = 0; trial < 4; trial++) {
        uint64_t seed = 200 + trial;
        shape shapes[SHAPES];
        map *source = clutter(&seed, shapes, false);
        clv_level *level = load_bytes(without_bspx(source->level));
        check_level(level, shapes, &seed);
        clv_level_free(level);
        map_free(source);
    }
}

static void hits_and_ways_out_agree_with_distances_to_all_brushes(void **state) {
    int hits = 0, freed = 0;
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = 410 + round;
        blob solids[SHAPES];
        clv_level *level = loaded_clutter(&seed, solids, round < 3);
        for (int trial = 0; trial < 600; trial++) {
            const clv_sweep query = random_sweep(&seed, trial, V(-150, -150, 21), V(230, 230, 230));
            const blob moving = blob_of_sweep(&query);
            const clv_hit hit = clv_sweep_box(level, &query);
            const clv_vec motion = clv_sub(clv_widen(query.to), clv_widen(query.from));
            hits += check_hit(&hit, &moving, motion, solids, SHAPES, CLV_SWEEP_GAP) >= 0;
            const clv_overlap way = clv_level_overlap(level, &query);
            assert_int_equal(way.overlaps, hit.start_solid);
            if (way.overlaps) check_way_out(&way, &moving, solids, SHAPES, &seed);
            freed += way.overlaps;
        }
        clv_level_free(level);
    }
    assert_true(hits > 500 && freed > 100);
}

static void a_model_may_be_moved_and_turned(void **state) {
    uint64_t seed = 500;
    map *source = map_with_room();
    add_entity(source, "func_rotating");
    const frame turn = random_frame(&seed, V(0, 60, 60));
    const shape shapes[] = {box_shape(V(-50, -10, 20), V(50, 10, 60)),
                            ramp_shape(V(-50, 10, 20), V(50, 50, 90)),
                            shape_in_frame(&turn, ramp_shape(V(-30, -20, -10), V(30, 20, 10)))};
    for (int i = 0; i < 3; i++) add_shape(source, shapes[i], "blade");
    const clv_level *level = compile_room(source);
    int hits = 0;
    for (int trial = 0; trial < 3000; trial++) {
        clv_sweep query = random_sweep(&seed, trial, V(-100, -100, -100), V(100, 100, 100));
        query.model = 1;
        query.pose = random_pose(&seed, 30);
        if (trial % 4 == 0) query.pose.angles = P(0, (float)(trial % 360), 0);
        blob solids[3];
        for (int i = 0; i < 3; i++) solids[i] = blob_posed(blob_of_shape(&shapes[i]), &query.pose);
        const blob moving = blob_of_sweep(&query);
        const clv_hit hit = clv_sweep_box(level, &query);
        const int found = check_hit(&hit, &moving, clv_sub(clv_widen(query.to), clv_widen(query.from)),
                                    solids, 3, CLV_SWEEP_GAP);
        if (found >= 0)
            assert_string_equal(clv_entity_value(level, hit.entity, "classname"), "func_rotating");
        hits += found >= 0;
        const clv_overlap way = clv_level_overlap(level, &query);
        if (way.overlaps && trial % 5 == 0) check_way_out(&way, &moving, solids, 3, &seed);
    }
    assert_true(hits > 400);
    map_free(source);
}

static void loose_triangles_stop_everything_from_both_sides(void **state) {
    enum { LOOSE = 40 };
    uint64_t seed = 600;
    map *source = map_with_room();
    clv_level *level = compile_room(source);
    blob solids[LOOSE];
    for (int i = 0; i < LOOSE; i++) {
        clv_triangle triangle = {.face = CLV_NONE};
        const clv_vec centre = random_point(&seed, V(-150, -150, 70), V(150, 150, 180));
        solids[i] = (blob){.count = 3};
        for (int j = 0; j < 3; j++) {
            triangle.corners[j] = clv_narrow(clv_add(
                centre, random_point(&seed, V(-70, -70, i % 4 ? -40 : 0), V(70, 70, i % 4 ? 40 : 0))));
            solids[i].points[j] = clv_widen(triangle.corners[j]);
        }
        assert_true(CLV_PUSH(&level->arena, level->collision.triangles, triangle));
    }
    clv_level *loaded = load_bytes(saved_bytes(level));
    int hits = 0;
    for (int trial = 0; trial < 1200; trial++) {
        const clv_sweep query = random_sweep(&seed, trial, V(-230, -230, 25), V(230, 230, 230));
        const blob moving = blob_of_sweep(&query);
        const clv_hit hit = clv_sweep_box(loaded, &query);
        hits += check_hit(&hit, &moving, clv_sub(clv_widen(query.to), clv_widen(query.from)), solids, LOOSE,
                          CLV_SWEEP_GAP) >= 0;
    }
    assert_true(hits > 300);
    clv_level_free(loaded);
    map_free(source);
}

static void a_picking_ray_finds_the_face_under_a_point_of_the_picture(void **state) {
    uint64_t seed = 700;
    shape shapes[SHAPES];
    map *source = clutter(&seed, shapes, false);
    clv_level *foreign = load_bytes(without_bspx(source->level));
    clv_camera camera = clv_camera_defaults();
    camera.eye = P(-200, -200, 100);
    int same = 0;
    for (int trial = 0; trial < 400; trial++) {
        const clv_level *level = trial % 2 ? foreign : source->level;
        const clv_vec drawn = random_point(&seed, V(0, 0, -40), V(1, 1, 40));
        camera.yaw = (float)uniform(&seed, 0, 90);
        camera.pitch = (float)drawn.z;
        const clv_sweep ray = clv_camera_ray(&camera, (float)drawn.x, (float)drawn.y, 2000);
        const clv_hit hit = clv_sweep_box(level, &ray);
        float matrix[16];
        double clip[4];
        clv_camera_matrix(&camera, matrix);
        for (int i = 0; i < 4; i++)
            clip[i] =
                clv_dot(V(matrix[i], matrix[4 + i], matrix[8 + i]), clv_widen(hit.point)) + matrix[12 + i];
        assert_near(clip[0] / clip[3], 2 * drawn.x - 1, 1e-3);
        assert_near(clip[1] / clip[3], 1 - 2 * drawn.y, 1e-3);
        assert_int_equal(hit.texture, clv_level_face(level, hit.face).texture);
        assert_int_equal(hit.entity, 0);
        const clv_vec from = clv_widen(ray.from), way = clv_unit(clv_sub(clv_widen(ray.to), from));
        double away = 0;
        same += first_face(level, from, way, 0, &away) == hit.face;
        assert_near(distance_to_face(level, hit.face, from, way, -0.1),
                    clv_length(clv_sub(clv_widen(hit.point), from)), 0.05);
    }
    assert_true(same >= 395);
    clv_level_free(foreign);
    map_free(source);
}

static void a_hit_names_its_brush_and_tells_all_solid_from_start_solid(void **state) {
    map *source = map_with_room();
    add_box(source, V(-64, -32, 0), V(0, 32, 64), "a");
    const uint32_t line = next_line(source);
    add_box(source, V(0, -32, 0), V(64, 32, 64), "b");
    add_box(source, V(120, -32, 0), V(200, 32, 64), "c");
    const clv_level *own = compile_room(source);
    clv_level *foreign = load_bytes(without_bspx(own));
    assert_int_equal(sweep(own, P(32, 0, 200), P(32, 0, 0), PLAYER).source_line, line);
    for (const clv_level *level = own; level; level = level == own ? foreign : NULL) {
        const clv_hit landing = sweep(level, P(72, 0, 200), P(72, 0, 0), PLAYER);
        assert_string_equal(clv_level_texture(level, landing.texture).name, "b");
        assert_near(landing.point.x, 60, 4.1);
        assert_near(landing.point.z, 64, 1e-3);
        assert_true(sweep(level, P(-50, 0, 30), P(70, 0, 30), PLAYER).all_solid);
        assert_true(clv_sweep_sphere(level, P(-50, 0, 30), P(150, 0, 30), 29, CLV_SOLID).all_solid);
        assert_true(clv_cast_ray(level, P(900, 0, 30), P(260, 0, 30), CLV_SOLID).all_solid);
        const clv_hit partly[] = {sweep(level, P(-50, 0, 30), P(150, 0, 30), PLAYER),
                                  clv_sweep_sphere(level, P(-50, 0, 30), P(150, 0, 30), 27, CLV_SOLID),
                                  clv_cast_ray(level, P(900, 0, 30), P(-900, 0, 30), CLV_SOLID)};
        for (int i = 0; i < 3; i++) assert_true(partly[i].start_solid && !partly[i].all_solid);
        const clv_sweep outside = {.from = {500, 0, 100}, .box = PLAYER, .mask = CLV_BLOCKS_PLAYER};
        assert_near(clv_level_overlap(level, &outside).depth, 260, 0.01);
    }
    clv_level_free(foreign);
    map_free(source);
}

enum { SWEEPS = 4000 };
static clv_sweep sweeps[SWEEPS];
static clv_hit hits[SWEEPS];

static void sweep_nth(void *level, uint32_t index, uint32_t thread) {
    hits[index] = clv_sweep_box(level, &sweeps[index]);
}

static void many_threads_get_the_same_answers(void **state) {
    uint64_t seed = 300;
    shape shapes[SHAPES];
    map *source = clutter(&seed, shapes, true);
    for (int i = 0; i < SWEEPS; i++)
        sweeps[i] = (clv_sweep){.from = clv_narrow(random_point(&seed, V(-250, -250, 6), V(250, 250, 250))),
                                .to = {0, 0, 128},
                                .box = random_box(&seed, i),
                                .mask = CLV_BLOCKS_PLAYER};
    clv_parallel_for(6, SWEEPS, sweep_nth, source->level);
    for (int i = 0; i < SWEEPS; i++)
        assert_near(hits[i].fraction, clv_sweep_box(source->level, &sweeps[i]).fraction, 0);
    map_free(source);
}

static void known_answers(void **state) {
    map *source = map_with_room();
    add_box(source, V(100, -256, 0), V(120, 0, 256), "clip");
    add_box(source, V(-64, 64, 0), V(0, 128, 64), "a"); /* two brushes with a seam at x = 0 */
    add_box(source, V(0, 64, 0), V(64, 128, 64), "b");
    add_entity(source, "func_wall");
    add_box(source, V(-100, -100, 0), V(-60, -60, 40), "crate");
    const clv_level *own = compile_room(source);
    clv_level *foreign = load_bytes(without_bspx(own));
    for (const clv_level *level = own; level; level = level == own ? foreign : NULL) {
        const clv_hit fall = sweep(level, P(0, -100, 124), P(0, -100, -76), PLAYER);
        assert_near(fall.end.z, 24 + 1.0 / 32, 1e-4);
        assert_near(fall.fraction, (100 - 1.0 / 32) / 200, 1e-6);
        assert_near(fall.normal.z, 1, 0);
        assert_near(sweep(level, P(0, -100, 24), P(200, -100, 24), PLAYER).end.x, 84 - 1.0 / 32,
                    1e-4); /* flush on the floor */
        assert_near(clv_cast_ray(level, P(0, -100, 24), P(200, -100, 24), CLV_BLOCKS_SIGHT).fraction, 1, 0);
        assert_near(clv_cast_ray(level, P(0, 100, 200), P(0, 100, 10), CLV_SOLID).end.z, 64 + 1.0 / 32, 1e-4);
        assert_near(sweep(level, P(-40, 96, 88), P(40, 96, 88), PLAYER).fraction, 1, 0);
        assert_true(sweep(level, P(0, -100, 23), P(0, -100, 100), PLAYER).start_solid);
        assert_true(clv_cast_ray(level, P(900, 0, 0), P(0, 0, 100), CLV_SOLID).start_solid);
        assert_near(sweep(level, P(0, 0, 100), P(1e9f, 1e9f, 100), PLAYER).normal.z, 0, 0);
        const clv_sweep at_crate = {{-80, -80, 200}, {-80, -80, -200}, PLAYER, CLV_BLOCKS_PLAYER, .model = 1};
        assert_near(clv_sweep_box(level, &at_crate).end.z, 64 + 1.0 / 32, 1e-4);
    }
    assert_int_equal(
        sweep(own, P(0, -100, 50), P(200, -100, 50), (clv_box){{-1, -1, -1}, {1, 1, 1}}).contents, CLV_CLIP);
    clv_level_free(foreign);
    map_free(source);
}

static void nonsense_hits_nothing(void **state) {
    map *source = map_with_room();
    const clv_level *level = compile_room(source);
    const clv_sweep sweeps[] = {{{0, 0, 50}, {0, 0, -50}, .mask = CLV_SOLID, .radius = -1},
                                {{0, 0, 50}, {0, 0, -50}, .mask = CLV_SOLID, .pose.angles.x = NAN},
                                {{0, 0, 50}, {NAN, 0, 0}, PLAYER, .mask = CLV_SOLID},
                                {{0, 0, 50}, {0, 0, -50}, {{1, 1, 1}, {0, 0, 0}}, .mask = CLV_SOLID},
                                {{0, 0, 50}, {0, 0, -50}, PLAYER, CLV_SOLID, .model = 7}};
    for (size_t i = 0; i < CLV_COUNT_OF(sweeps); i++) {
        assert_near(clv_sweep_box(level, &sweeps[i]).fraction, 1, 0);
        assert_near(clv_sweep_box(level, &sweeps[i]).end.z, 50, 0);
    }
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_agree_with_separating_axes_over_all_brushes),
        cmocka_unit_test(so_do_those_on_another_compilers_file),
        cmocka_unit_test(hits_and_ways_out_agree_with_distances_to_all_brushes),
        cmocka_unit_test(a_model_may_be_moved_and_turned),
        cmocka_unit_test(loose_triangles_stop_everything_from_both_sides),
        cmocka_unit_test(a_picking_ray_finds_the_face_under_a_point_of_the_picture),
        cmocka_unit_test(a_hit_names_its_brush_and_tells_all_solid_from_start_solid),
        cmocka_unit_test(many_threads_get_the_same_answers),
        cmocka_unit_test(known_answers),
        cmocka_unit_test(nonsense_hits_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
