/* Cameras of every kind, and what a view lists for them. The oracle clips polygons in clip space, and never
 * finds an eye or a plane of the frustum. */
#include "support/allocations.h"
#include "support/files.h"
#include "support/oracles.h"
#include "view/cameras.h"

enum { MOST_CORNERS = 256 };

typedef struct {
    double at[4];
} clip_point;

static clip_point to_clip(const float m[16], clv_vec p) {
    clip_point point;
    for (int i = 0; i < 4; i++) point.at[i] = m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i];
    return point;
}

static double inside_by(clip_point point, int side) {
    return point.at[3] + (side % 2 ? 1 : -1) * point.at[side / 2];
}

/* The area that a face covers in the picture: positive where it runs clockwise there. */
static double area_in_picture(const clv_level *level, uint32_t face, const float m[16]) {
    clip_point points[MOST_CORNERS], kept[MOST_CORNERS];
    uint32_t count = level->faces.at[face].corners.count;
    for (uint32_t i = 0; i < count; i++)
        points[i] = to_clip(m, clv_widen(clv_face_vertex(level, &level->faces.at[face], i)));
    for (int side = 0; side < 6; side++) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            const clip_point a = points[i], b = points[(i + 1) % count];
            const double from = inside_by(a, side), to = inside_by(b, side);
            if (from >= 0) kept[left++] = a;
            if ((from >= 0) == (to >= 0)) continue;
            for (int j = 0; j < 4; j++) kept[left].at[j] = a.at[j] + (b.at[j] - a.at[j]) * from / (from - to);
            left++;
        }
        memcpy(points, kept, (count = left) * sizeof *kept);
    }
    double area = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double *a = points[i].at, *b = points[(i + 1) % count].at;
        area += (a[1] * b[0] - a[0] * b[1]) / (a[3] * b[3]) / 2;
    }
    return area;
}

/* Whether all of a face's box, with some units to spare, is outside one side. */
static bool is_plainly_outside(const clv_level *level, uint32_t face, const float m[16]) {
    clv_bounds box = clv_no_bounds();
    for (uint32_t i = 0; i < level->faces.at[face].corners.count; i++)
        clv_bounds_add(&box, clv_widen(clv_face_vertex(level, &level->faces.at[face], i)));
    box = clv_bounds_padded(box, 3);
    int sides = 63;
    for (int i = 0; i < 8; i++) {
        const clip_point corner = to_clip(m, V((i & 1 ? box.max : box.min).x, (i & 2 ? box.max : box.min).y,
                                               (i & 4 ? box.max : box.min).z));
        for (int side = 0; side < 6; side++)
            if (inside_by(corner, side) >= 0) sides &= ~(1 << side);
    }
    return sides;
}

static void culling_keeps_what_shows_and_drops_what_plainly_does_not(void **state) {
    clv_level *level = compile_sample();
    clv_view *view = clv_view_create(level, NULL);
    bool *listed = CLV_ALLOC(test_arena(), bool, level->faces.count);
    uint64_t seed = 20;
    uint32_t shown[CAMERA_KINDS] = {0};
    for (int trial = 0; trial < 8 * CAMERA_KINDS; trial++) {
        const camera_kind kind = trial % CAMERA_KINDS;
        made_camera made = random_camera_of(kind, level, &seed);
        made.camera.skip_pvs = true;
        count_allocations();
        const clv_visible visible = clv_view_update(view, &made.camera);
        assert_int_equal(count_allocations(), 0);
        memset(listed, 0, level->faces.count);
        for (uint32_t i = 0; i < visible.face_count; i++) listed[visible.faces[i]] = true;
        for (uint32_t face = 0; face < level->models.at[0].faces.count; face++) {
            const double area = area_in_picture(level, face, made.matrix) * (kind == MIRRORED ? -1 : 1);
            shown[kind] += area > 1e-6;
            if (area > 1e-6 && !listed[face]) fail_msg("kind %d loses face %u", kind, face);
            if (listed[face] && (area < -1e-6 || is_plainly_outside(level, face, made.matrix)))
                fail_msg("kind %d keeps face %u", kind, face);
        }
    }
    for (int kind = 0; kind < CAMERA_KINDS; kind++) assert_true(shown[kind] > 200);
    clv_view_free(view);
    clv_level_free(level);
}

/* With the PVS too. An orthographic camera's rays start on its near plane, and the others' at the eye. */
static void a_ray_goes_through_its_pixel_and_meets_the_listed_faces_in_order(void **state) {
    clv_level *level = compile_sample();
    clv_view *view = clv_view_create(level, NULL);
    uint64_t seed = 21;
    uint32_t met = 0;
    for (int trial = 0; trial < 4 * CAMERA_KINDS; trial++) {
        const camera_kind kind = trial % CAMERA_KINDS;
        const made_camera made = random_camera_of(kind, level, &seed);
        const clv_visible visible = clv_view_update(view, &made.camera);
        if (kind != ORTHOGRAPHIC)
            assert_near(clv_distance(clv_widen(clv_camera_eye(&made.camera)), made.eye), 0, 0.01);
        assert_near(clv_distance(clv_widen(clv_camera_forward(&made.camera)), made.forward), 0, 1e-5);
        for (int i = 0; i < 8; i++) {
            const clv_vec at = random_point(&seed, V(0, 0, 0), V(1, 1, 0));
            const clv_sweep ray = clv_camera_ray(&made.camera, (float)at.x, (float)at.y, 500);
            const clv_vec from = clv_widen(ray.from), way = clv_unit(clv_sub(clv_widen(ray.to), from));
            const clip_point end = to_clip(made.matrix, clv_widen(ray.to));
            assert_true(end.at[3] > 0);
            assert_near(end.at[0] / end.at[3], 2 * at.x - 1, 1e-4);
            assert_near(end.at[1] / end.at[3], 1 - 2 * at.y, 1e-4);
            double nearest = 0, last = -INFINITY;
            const uint32_t first = first_face(level, from, way, 0.01, &nearest);
            const clip_point hit = to_clip(made.matrix, clv_along(from, way, nearest));
            bool found = first == CLV_NONE || fabs(hit.at[2]) >= hit.at[3];
            for (uint32_t j = 0; j < visible.face_count; j++) {
                const double distance = distance_to_face(level, visible.faces[j], from, way, 0.01);
                if (distance == INFINITY) continue;
                assert_true(distance >= last - 0.01);
                last = distance;
                found |= visible.faces[j] == first;
                met++;
            }
            assert_true(found);
        }
    }
    assert_true(met > 100);
    clv_view_free(view);
    clv_level_free(level);
}

static void the_matrix_has_the_roll_and_the_planes(void **state) {
    const clv_camera camera = {{10, 20, 30}, .fov = 90,       .aspect = 1,
                               .roll = 90,   .near_plane = 8, .far_plane = 400};
    float m[16];
    clv_camera_matrix(&camera, m);
    /* Its right side has dipped to straight down. */
    const clip_point below = to_clip(m, V(110, 20, -45)), nearest = to_clip(m, V(18, 20, 30)),
                     farthest = to_clip(m, V(410, 20, 30));
    assert_near(below.at[0] / below.at[3], 1, 1e-5);
    assert_near(below.at[1], 0, 1e-4);
    assert_near(nearest.at[2] / nearest.at[3], -1, 1e-5);
    assert_near(farthest.at[2] / farthest.at[3], 1, 1e-5);
}

/* As Vulkan's often are: from 1 at the near plane to 0 at infinity, with y down. */
static void a_reversed_depth_with_no_far_plane_culls_as_the_plain_camera_does(void **state) {
    clv_level *level = compile_sample();
    clv_view *view = clv_view_create(level, NULL);
    uint64_t seed = 22;
    for (int trial = 0; trial < 10; trial++) {
        clv_camera plain = random_camera_of(ROLLED, level, &seed).camera, own = {.has_matrix = true};
        plain.near_plane = 2;
        plain.far_plane = INFINITY;
        clv_camera_matrix(&plain, own.matrix);
        for (int column = 0; column < 4; column++) {
            own.matrix[4 * column + 1] *= -1;
            own.matrix[4 * column + 2] = column == 3 ? 2 : 0;
        }
        const uint32_t count = clv_view_update(view, &plain).face_count;
        assert_near(clv_view_update(view, &own).face_count, count, 1);
    }
    clv_view_free(view);
    clv_level_free(level);
}

static void assert_sees_nothing(clv_view *view, const clv_level *level, const clv_camera *camera) {
    float m[16];
    clv_camera_matrix(camera, m);
    for (int i = 0; i < 16; i++) assert_near(m[i], 0, 0);
    assert_false(clv_camera_is_valid(camera));
    const clv_visible visible = clv_view_update(view, camera);
    assert_int_equal(visible.face_count + visible.leaf_count, 0);
    assert_false(clv_view_sees_box(view, clv_level_model(level, 0).bounds));
    const clv_sweep ray = clv_camera_ray(camera, 0.5f, 0.5f, 1000);
    assert_true(clv_sweep_box(level, &ray).fraction == 1);
}

static void a_camera_with_a_nan_or_no_inverse_sees_nothing(void **state) {
    map *source = map_with_room();
    const clv_level *level = compile_room(source);
    clv_view *view = clv_view_create(level, NULL);
    clv_camera good = clv_camera_defaults(), bad;
    good.eye.z = 64;
    float *const numbers[] = {&bad.eye.x, &bad.eye.y, &bad.eye.z,  &bad.yaw,        &bad.pitch,
                              &bad.roll,  &bad.fov,   &bad.aspect, &bad.near_plane, &bad.far_plane};
    for (size_t i = 0; i < CLV_COUNT_OF(numbers); i++) {
        bad = good;
        *numbers[i] = NAN;
        assert_sees_nothing(view, level, &bad);
    }
    for (int i = 0; i < 16 + 4; i++) {
        bad = (clv_camera){.has_matrix = true};
        clv_camera_matrix(&good, bad.matrix);
        if (i < 16) bad.matrix[i] = i % 2 ? NAN : INFINITY;
        for (int column = 0; i >= 16 && column < 4; column++) bad.matrix[4 * column + i - 16] = 0;
        assert_sees_nothing(view, level, &bad);
    }
    /* One with only an eye has no picture, and the PVS still answers for it. */
    bad = (clv_camera){.eye = good.eye};
    assert_false(clv_camera_is_valid(&bad));
    assert_int_equal(clv_view_update(view, &bad).face_count, level->models.at[0].faces.count);
    bad = good;
    bad.near_plane = bad.far_plane = 100;
    assert_false(clv_camera_is_valid(&bad));
    clv_view_free(view);
    map_free(source);
}

static void moving_lights_add_to_the_light_at_a_point(void **state) {
    const clv_point_light baked = {{0.1f, 0.1f, 0.1f}, .direction = {0, 0, 1}};
    const clv_moving_light lights[] = {{{100, 0, 0}, 400, {1, 0.5f, 0}},
                                       {{0, 500, 0}, 400, {1, 1, 1}},
                                       {{NAN, 0, 0}, 400, {1, 1, 1}},
                                       {{0, 9, 0}, NAN, {1, 1, 1}},
                                       {{0, 9, 0}, 400, {1, NAN, 1}}};
    const clv_point_light light = clv_light_with(baked, P(0, 0, 0), lights, CLV_COUNT_OF(lights));
    assert_near(clv_distance(clv_widen(light.ambient), V(0.475, 0.2875, 0.1)), 0, 1e-6);
    assert_near(clv_distance(clv_widen(light.directed), V(0.375, 0.1875, 0)), 0, 1e-6);
    assert_near(light.direction.x, 1, 1e-6);
    assert_near(clv_light_with(baked, P(NAN, 0, 0), lights, 1).ambient.x, 0.1, 1e-6);
    assert_near(clv_light_with(baked, P(0, 0, 0), &(clv_moving_light){{0}, 9, {-9, 0, 0}}, 1).ambient.x, 0,
                0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_keeps_what_shows_and_drops_what_plainly_does_not),
        cmocka_unit_test(a_ray_goes_through_its_pixel_and_meets_the_listed_faces_in_order),
        cmocka_unit_test(the_matrix_has_the_roll_and_the_planes),
        cmocka_unit_test(a_reversed_depth_with_no_far_plane_culls_as_the_plain_camera_does),
        cmocka_unit_test(a_camera_with_a_nan_or_no_inverse_sees_nothing),
        cmocka_unit_test(moving_lights_add_to_the_light_at_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
