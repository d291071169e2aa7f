/* Bounding volumes, poses and polygons, against the oracle of support/solids.h. */
#include "support/solids.h"

enum { KINDS = CLV_CONVEX_HULL, FITTED_KINDS = CLV_CAPSULE };

static clv_volume some_volume(uint64_t *seed, int kind, double spread) {
    const clv_vec centre = random_point(seed, V(-spread, -spread, -spread), V(spread, spread, spread));
    return random_volume(seed, (clv_volume_kind)(CLV_SPHERE + kind), centre, 20);
}

static clv_volume box_turned(clv_vec3 centre, clv_vec3 half, double yaw) {
    const float cosine = (float)cos(yaw), sine = (float)sin(yaw);
    return (clv_volume){CLV_ORIENTED_BOX,
                        .oriented = {centre, {{cosine, sine, 0}, {-sine, cosine, 0}, {0, 0, 1}}, half}};
}

static void a_fit_holds_its_points_and_touches_them(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 300; trial++) {
        const frame axes = random_frame(&seed, V(300, -200, 100));
        const clv_vec size = V(40, trial % 7 ? 15 : 0, trial % 5 ? 5 : 0); /* some are flat, or in line */
        clv_vec3 points[40];
        blob cloud = {.count = 1 + trial / FITTED_KINDS % 40};
        for (int i = 0; i < cloud.count; i++) {
            points[i] = clv_narrow(in_frame(&axes, random_point(&seed, clv_scale(size, -1), size)));
            cloud.points[i] = clv_widen(points[i]);
        }
        const clv_volume fit = clv_volume_fit((clv_volume_kind)(CLV_SPHERE + trial % FITTED_KINDS), points,
                                              (uint32_t)cloud.count);
        const blob whole = blob_of_volume(&fit);
        const clv_bounds bounds = clv_widen_box(clv_volume_bounds(&fit));
        blob rim = {.count = 0};
        for (int i = 0; i < cloud.count; i++) {
            const double gap = blob_gap(&(blob){{cloud.points[i]}, 1, 0}, &whole);
            if (gap > 1e-4) fail_msg("point %d is %g outside a volume of kind %d", i, gap, fit.kind);
            assert_true(
                clv_bounds_meet(&bounds, &(clv_bounds){clv_add(cloud.points[i], V(-1e-3, -1e-3, -1e-3)),
                                                       clv_add(cloud.points[i], V(1e-3, 1e-3, 1e-3))}));
            if (gap > -1e-3) rim.points[rim.count++] = cloud.points[i];
        }
        /* A sphere is the smallest just where its centre is among the points that it touches. */
        if (fit.kind == CLV_SPHERE) assert_near(blob_gap(&(blob){{whole.points[0]}, 1, 0}, &rim), 0, 1e-3);
        if (fit.kind == CLV_CAPSULE) assert_true(rim.count > 0 && fit.capsule.radius < 20);
        if (fit.kind != CLV_SPHERE && fit.kind != CLV_ORIENTED_BOX && fit.kind != CLV_CAPSULE)
            assert_near(bounds.max.x, clv_bounds_of(cloud.points, (uint32_t)cloud.count).max.x, 1e-3);
    }
}

static void a_pose_rolls_pitches_and_yaws_in_turn_and_can_be_undone(void **state) {
    const clv_pose quarters = {{10, 20, 30}, {90, 90, 90}};
    assert_true(clv_near(clv_widen(clv_pose_point(&quarters, P(1, 2, 3))), V(13, 22, 29), 0));
    uint64_t seed = 7;
    for (int trial = 0; trial < 100; trial++) {
        const clv_pose pose = random_pose(&seed, 100);
        const clv_vec3 local = clv_narrow(random_point(&seed, V(-50, -50, -50), V(50, 50, 50)));
        const clv_vec3 point = clv_pose_point(&pose, local);
        assert_true(
            clv_near(clv_widen(point), blob_posed((blob){{clv_widen(local)}, 1, 0}, &pose).points[0], 1e-4));
        assert_true(clv_near(clv_widen(clv_pose_local(&pose, point)), clv_widen(local), 1e-4));
    }
}

static void an_oriented_box_is_found_again_from_its_corners_or_its_matrix(void **state) {
    uint64_t seed = 2;
    const clv_box own = {{-3, 1, 2}, {27, 11, 6}};
    for (int trial = 0; trial < 50; trial++) {
        const clv_pose pose = random_pose(&seed, 100);
        const blob box = blob_posed(blob_of_volume(&(clv_volume){CLV_AABB, .box = own}), &pose);
        clv_vec3 corners[8];
        for (int i = 0; i < 8; i++) corners[i] = clv_narrow(box.points[i]);
        const clv_vec3 half = clv_volume_fit(CLV_ORIENTED_BOX, corners, 8).oriented.half;
        assert_near(8 * half.x * half.y * half.z, 30 * 10 * 4, 1);
        float matrix[16];
        clv_pose_matrix(&pose, matrix);
        for (int i = 0; i < 3; i++) matrix[i] *= -2;
        const clv_oriented_box scaled = clv_volume_of_bounds(own, matrix).oriented;
        assert_true(clv_near(clv_widen(scaled.half), V(30, 5, 2), 1e-3));
        assert_true(clv_near(clv_widen(clv_pose_local(&pose, scaled.centre)), V(-24, 6, 4), 1e-3));
    }
}

static void every_pair_overlaps_as_the_oracle_says_and_by_the_least_depth(void **state) {
    uint64_t seed = 3;
    int overlapping = 0;
    for (int trial = 0; trial < 40 * KINDS * KINDS; trial++) {
        const clv_volume a = some_volume(&seed, trial % KINDS, 16),
                         b = some_volume(&seed, trial / KINDS % KINDS, 16);
        const blob first = blob_of_volume(&a), second = blob_of_volume(&b);
        const clv_overlap found = clv_volume_overlap(&a, &b);
        const double gap = blob_gap(&first, &second);
        assert_true(found.overlaps ? gap < 1e-4 : gap > 0);
        if (!found.overlaps) continue;
        overlapping++;
        const clv_vec way = clv_widen(found.direction);
        assert_near(blob_depth_along(&first, &second, way), found.depth, 1e-3);
        for (int i = 0; i < 60; i++) {
            const clv_vec other = clv_unit(clv_along(way, random_direction(&seed), i % 2 ? 0.05 : 5));
            assert_true(blob_depth_along(&first, &second, other) > found.depth - 1e-3);
        }
    }
    assert_in_range(overlapping, 700, 2000);
}

static void boxes_with_parallel_edges_and_flush_faces(void **state) {
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        const double yaw = degrees * M_PI / 180;
        const clv_volume a = box_turned(P(0, 0, 0), P(4, 2, 1), yaw);
        const clv_volume above = box_turned(P(0, 0, 2), P(4, 2, 1), yaw);
        const clv_volume beside =
            box_turned(clv_narrow(V(7.5 * cos(yaw), 7.5 * sin(yaw), 0)), P(4, 2, 1), yaw + 1e-7);
        assert_false(clv_volume_overlap(&a, &above).overlaps);
        assert_near(clv_volume_overlap(&a, &a).depth, 2, 1e-5);
        assert_near(clv_volume_overlap(&beside, &a).depth, 0.5, 1e-5);
        assert_near(clv_volume_overlap(&beside, &a).direction.x, cos(yaw), 1e-5);
    }
}

static void footprints_overlap_as_very_tall_boxes_do(void **state) {
    uint64_t seed = 4;
    int overlapping = 0;
    for (int trial = 0; trial < 500; trial++) {
        clv_volume boxes[2];
        for (int i = 0; i < 2; i++) {
            const clv_vec centre = random_point(&seed, V(-10, -10, -50), V(10, 10, 50));
            const clv_vec half = random_point(&seed, V(1, 1, 1), V(9, 4, 2));
            boxes[i] = box_turned(clv_narrow(centre), clv_narrow(half), uniform(&seed, 0, 7));
        }
        const clv_overlap flat = clv_footprint_overlap(&boxes[0].oriented, &boxes[1].oriented);
        boxes[0].oriented.half.z = boxes[1].oriented.half.z = 500;
        const blob a = blob_of_volume(&boxes[0]), b = blob_of_volume(&boxes[1]);
        assert_int_equal(flat.overlaps, blob_gap(&a, &b) <= 0);
        assert_near(flat.depth, clv_volume_overlap(&boxes[0], &boxes[1]).depth, 1e-4);
        if (flat.overlaps) assert_near(blob_depth_along(&a, &b, clv_widen(flat.direction)), flat.depth, 1e-4);
        overlapping += flat.overlaps;
    }
    assert_in_range(overlapping, 100, 400);
}

static void rays_and_impacts_come_when_the_oracle_says(void **state) {
    uint64_t seed = 5;
    int hits = 0;
    for (int trial = 0; trial < 30 * KINDS * (KINDS + 1); trial++) {
        const int kind = trial / KINDS % (KINDS + 1);
        const clv_vec from = clv_widen(clv_narrow(clv_scale(random_direction(&seed), 60)));
        const clv_vec3 motion = clv_narrow(clv_along(clv_scale(from, -1.5), random_direction(&seed), 25));
        const clv_volume target = some_volume(&seed, trial % KINDS, 3);
        const blob still = blob_of_volume(&target);
        if (kind == KINDS) {
            const clv_hit hit =
                clv_volume_ray(&target, clv_narrow(from), clv_narrow(clv_add(from, clv_widen(motion))));
            hits += check_hit(&hit, &(blob){{from}, 1, 0}, clv_widen(motion), &still, 1, 0) == 0;
            continue;
        }
        const clv_volume mover = random_volume(&seed, (clv_volume_kind)(CLV_SPHERE + kind), from, 12);
        const blob moving = blob_of_volume(&mover);
        const clv_hit hit = clv_volume_impact(&mover, motion, &target, P(0, 0, 0));
        hits += check_hit(&hit, &moving, clv_widen(motion), &still, 1, 0) == 0;
    }
    assert_true(hits > 600);
}

static void known_impacts(void **state) {
    const clv_volume left = {CLV_SPHERE, .sphere = {{-10, 0, 0}, 1}},
                     right = {CLV_AABB, .box = {{9, -1, -1}, {11, 1, 1}}};
    const clv_hit hit = clv_volume_impact(&left, P(24, 0, 0), &right, P(-12, 0, 0));
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_near(hit.end.x, 12, 1e-5);
    assert_near(hit.point.x, 3, 1e-5);
    assert_near(hit.normal.x, -1, 0);
    assert_near(clv_volume_impact(&left, P(24, 0, 0), &right, P(24, 0, 0)).fraction, 1, 0);
    assert_true(clv_volume_ray(&left, P(-10, 0, 0), P(-10.5f, 0, 0)).all_solid);
    const clv_hit out = clv_volume_ray(&left, P(-10, 0, 0), P(0, 0, 0));
    assert_true(out.start_solid && !out.all_solid);
}

static void invalid_volumes_meet_nothing(void **state) {
    const clv_volume big = {CLV_SPHERE, .sphere = {{0, 0, 0}, 100}};
    clv_volume invalid[] = {
        {CLV_SPHERE, .sphere = {{NAN, 0, 0}, 1}},
        {CLV_SPHERE, .sphere = {{0, 0, 0}, -1}},
        {CLV_AABB, .box = {{1, 1, 1}, {0, 2, 2}}},
        {CLV_ORIENTED_BOX, .oriented = {{0, 0, 0}, {{1, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {1, 1, 1}}},
        {CLV_DOP14, .dop = {.min = {0, 0, 0, 5}, .max = {1, 1, 1, 6}}},
        {CLV_DOP26, .dop.max = {INFINITY}},
        {CLV_CAPSULE, .capsule = {{{0, 0, 0}, {0, NAN, 0}}, 1}},
        {CLV_CAPSULE, .capsule = {{{0, 0, 0}, {0, 1, 0}}, -1}},
        {CLV_CONVEX_HULL, .convex.hull = NULL},
        clv_capsule_in_box((clv_box){.min.x = 1}),
        clv_turned_box((clv_box){.max = {1, 1, 1}}, &(clv_pose){.angles.x = NAN}),
        clv_volume_fit(CLV_SPHERE, &P(0, NAN, 0), 1),
        clv_volume_fit(CLV_AABB, NULL, 0)};
    for (size_t i = 0; i < CLV_COUNT_OF(invalid); i++) {
        assert_false(clv_volume_overlap(&big, &invalid[i]).overlaps ||
                     clv_volume_overlap(&invalid[i], &big).overlaps);
        assert_near(clv_volume_ray(&invalid[i], P(-9, 0.5f, 0.5f), P(9, 0.5f, 0.5f)).fraction, 1, 0);
        assert_false(clv_volume_impact(&invalid[i], P(1, 0, 0), &big, P(0, 0, 0)).start_solid);
    }
    assert_near(clv_volume_ray(&big, P(200, 0, 0), P(NAN, 0, 0)).fraction, 1, 0);
}

static double area_in(clv_polygon polygon) {
    double twice = 0;
    for (uint32_t i = 0; i < polygon.count; i++)
        twice +=
            clv_cross(clv_widen(polygon.points[i]), clv_widen(polygon.points[(i + 1) % polygon.count])).z;
    return twice / 2;
}

static void polygons_are_classified_and_split(void **state) {
    const clv_vec3 points[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}};
    const clv_polygon square = {points, 4};
    clv_vec3 front[7], back[7];
    const clv_plane3 own = clv_polygon_plane(square),
                     diagonal = {{(float)M_SQRT1_2, -(float)M_SQRT1_2, 0}, 0};
    assert_int_equal(clv_classify_point(own, P(0, 0, 0.05f), 0.1f), CLV_ON_PLANE);
    assert_int_equal(clv_classify_point(own, P(0, 0, 0.15f), 0.1f), CLV_IN_FRONT);
    assert_int_equal(clv_classify_polygon(own, square, 0.1f), CLV_ON_PLANE);
    assert_int_equal(clv_classify_polygon((clv_plane3){{1, 0, 0}, 4}, square, 0.1f), CLV_BEHIND);
    assert_int_equal(clv_polygon_split(square, own, 0.1f, front, back).front.count, 4);
    assert_int_equal(clv_polygon_split(square, (clv_plane3){{0, 0, -1}, 0}, 0.1f, front, back).back.count, 4);
    assert_int_equal(clv_polygon_split(square, diagonal, 0.1f, front, back).back.count, 3);
    uint64_t seed = 6;
    for (int trial = 0; trial < 200; trial++) {
        const clv_plane3 plane = {clv_narrow(random_direction(&seed)), (float)uniform(&seed, -3, 3)};
        const clv_polygon_parts parts = clv_polygon_split(square, plane, 1e-4f, front, back);
        assert_near(area_in(parts.front) + area_in(parts.back), 16, 1e-4);
        assert_false(clv_classify_polygon(plane, parts.front, 1e-4f) & CLV_BEHIND);
        assert_false(clv_classify_polygon(plane, parts.back, 1e-4f) & CLV_IN_FRONT);
    }
    const clv_vec3 comb[] = {{0, 1, 0}, {1, -1, 0}, {2, 1, 0}, {3, -1, 0}, {4, 1, 0}, {2, 5, 0}};
    assert_int_equal(
        clv_polygon_split((clv_polygon){comb, 6}, (clv_plane3){{0, 1, 0}, 0}, 0, front, back).front.count, 0);
}

static void a_room_is_convex_until_a_wall_turns_or_stands_in_it(void **state) {
    const clv_vec3 floor[] = {{0, 0, 0}, {4, 0, 0}, {4, 4, 0}}, wall[] = {{0, 0, 0}, {0, 4, 0}, {0, 4, 4}};
    const clv_vec3 turned[] = {{0, 4, 4}, {0, 4, 0}, {0, 0, 0}}, midway[] = {{2, 0, 0}, {2, 4, 0}, {2, 4, 4}};
    const clv_vec3 underside[] = {{4, 4, 0}, {4, 0, 0}, {0, 0, 0}};
    assert_true(clv_polygons_convex((clv_polygon[]){{floor, 3}, {wall, 3}}, 2, 0.01f));
    assert_true(clv_polygons_convex((clv_polygon[]){{underside, 3}, {turned, 3}}, 2, 0.01f));
    assert_false(clv_polygons_convex((clv_polygon[]){{floor, 3}, {turned, 3}}, 2, 0.01f));
    assert_false(clv_polygons_convex((clv_polygon[]){{floor, 3}, {midway, 3}}, 2, 0.01f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_holds_its_points_and_touches_them),
        cmocka_unit_test(a_pose_rolls_pitches_and_yaws_in_turn_and_can_be_undone),
        cmocka_unit_test(an_oriented_box_is_found_again_from_its_corners_or_its_matrix),
        cmocka_unit_test(every_pair_overlaps_as_the_oracle_says_and_by_the_least_depth),
        cmocka_unit_test(boxes_with_parallel_edges_and_flush_faces),
        cmocka_unit_test(footprints_overlap_as_very_tall_boxes_do),
        cmocka_unit_test(rays_and_impacts_come_when_the_oracle_says),
        cmocka_unit_test(known_impacts),
        cmocka_unit_test(invalid_volumes_meet_nothing),
        cmocka_unit_test(polygons_are_classified_and_split),
        cmocka_unit_test(a_room_is_convex_until_a_wall_turns_or_stands_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
