#include "support/files.h"
#include "support/oracles.h"

#include <cleave/view.h>

static clv_camera random_camera(const clv_level *level, uint64_t *seed) {
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    clv_camera camera = clv_camera_defaults();
    do camera.eye = clv_narrow(random_point(seed, bounds.min, bounds.max));
    while (clv_level_contents_at(level, camera.eye) & CLV_BLOCKS_SIGHT);
    camera.yaw = (float)uniform(seed, 0, 360);
    camera.pitch = (float)uniform(seed, -60, 60);
    return camera;
}

/* Through a point of the picture, from -1 to 1 each way. A field of 90 is 3/4 high at one unit. */
static clv_vec sight_line(const clv_camera *camera, double x, double y) {
    const double yaw = camera->yaw * M_PI / 180, pitch = camera->pitch * M_PI / 180;
    const clv_vec ahead = V(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), -sin(pitch)),
                  right = V(sin(yaw), -cos(yaw), 0);
    return clv_unit(
        clv_along(clv_along(ahead, right, 0.75 * camera->aspect * x), clv_cross(right, ahead), 0.75 * y));
}

static void the_matrix_is_quakes_view(void **state) {
    uint64_t seed = 7;
    const clv_camera camera = {{10, 20, 30}, .yaw = 35, .pitch = 20, .fov = 90, .aspect = 2};
    float m[16];
    clv_camera_matrix(&camera, m);
    for (int i = 0; i < 20; i++) {
        const clv_vec at = random_point(&seed, V(-1, -1, 50), V(1, 1, 500));
        const clv_vec p = clv_along(clv_widen(camera.eye), sight_line(&camera, at.x, at.y), at.z);
        const double w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
        assert_near((m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) / w, at.x, 1e-4);
        assert_near((m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) / w, at.y, 1e-4);
    }
}

/* Along any line of sight the listed faces come at rising distances, and the first is the one that shows. */
static void check_order(const clv_level *level, uint64_t seed) {
    clv_view *view = clv_view_create(level, NULL);
    uint32_t layered = 0, listed = 0;
    for (int trial = 0; trial < 40; trial++) {
        const clv_camera camera = random_camera(level, &seed);
        const clv_visible visible = clv_view_update(view, &camera);
        assert_int_equal(visible.leaves[0], clv_level_leaf_at(level, camera.eye));
        listed += visible.face_count;
        for (int ray = 0; ray < 30; ray++) {
            const clv_vec eye = clv_widen(camera.eye), at = random_point(&seed, V(-1, -1, 0), V(1, 1, 0));
            const clv_vec line = sight_line(&camera, at.x, at.y);
            double nearest = 0, last = -1;
            first_face(level, eye, line, 0, &nearest);
            for (uint32_t i = 0; i < visible.face_count; i++) {
                const double distance = distance_to_face(level, visible.faces[i], eye, line, 0);
                if (distance == INFINITY) continue;
                if (last < 0) assert_near(distance, nearest, 0.01);
                assert_true(distance >= last - 0.01);
                layered += last >= 0;
                last = distance;
            }
            assert_true(last >= 0);
        }
    }
    assert_true(layered > 200);
    assert_true(listed < 40 * level->faces.count / 4);
    clv_view_free(view);
}

static void faces_come_front_to_back(void **state) {
    clv_level *sample = compile_sample();
    check_order(sample, 8);
    clv_level_free(sample);
    map *maze = map_with_maze(9);
    check_order(compile(maze), 10);
    map_free(maze);
}

static void each_kind_of_culling_removes_something(void **state) {
    clv_level *level = compile_sample();
    clv_view *view = clv_view_create(level, NULL);
    clv_camera camera = clv_camera_defaults();
    camera.eye = P(1100, -160, -80); /* in the cistern, facing the rest of the level */
    camera.yaw = 180;
    const clv_box in_library = {{-820, 0, 240}, {-800, 20, 260}},
                  ahead = {{900, -170, -90}, {910, -160, -80}};
    const clv_box behind = {{1130, -170, -90}, {1140, -160, -80}};
    const uint32_t both = clv_view_update(view, &camera).face_count;
    assert_true(clv_view_sees_box(view, ahead));
    assert_false(clv_view_sees_box(view, in_library));
    assert_false(clv_view_sees_box(view, behind));
    camera.skip_pvs = true;
    const uint32_t frustum_only = clv_view_update(view, &camera).face_count;
    assert_true(clv_view_sees_box(view, in_library));
    camera.skip_frustum = true;
    const clv_visible all = clv_view_update(view, &camera);
    assert_true(clv_view_sees_box(view, behind));
    assert_true(0 < both && 3 * both < frustum_only && frustum_only < all.face_count);
    clv_view_free(view);
    clv_level_free(level);
}

static void a_liquid_is_known_by_the_start_of_its_name(void **state) {
    assert_int_equal(clv_liquid_of_name("*lava1"), CLV_LIQUID_LAVA);
    assert_int_equal(clv_liquid_of_name("*SLIME0"), CLV_LIQUID_SLIME);
    assert_int_equal(clv_liquid_of_name("*teleport"), CLV_LIQUID_TELEPORTER);
    assert_int_equal(clv_liquid_of_name("*04water1"), CLV_LIQUID_WATER);
    assert_int_equal(clv_liquid_of_name("*cool_lava"), CLV_LIQUID_WATER);
    assert_int_equal(clv_liquid_of_name("*"), CLV_LIQUID_WATER);
}

static void a_strobe_keeps_time_and_an_impossible_time_is_the_start(void **state) {
    enum { FAST_STROBE = 4 };
    static const double impossible[] = {-1, NAN, INFINITY, 1e308};
    clv_atmosphere atmosphere = {0};
    clv_atmosphere_set_time(&atmosphere, 3600.15);
    assert_near(atmosphere.styles[FAST_STROBE], 0, 0);
    for (size_t i = 0; i < CLV_COUNT_OF(impossible); i++) {
        clv_atmosphere_set_time(&atmosphere, impossible[i]);
        assert_near(atmosphere.seconds, 0, 0);
        assert_near(atmosphere.styles[FAST_STROBE], 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matrix_is_quakes_view),
        cmocka_unit_test(faces_come_front_to_back),
        cmocka_unit_test(each_kind_of_culling_removes_something),
        cmocka_unit_test(a_liquid_is_known_by_the_start_of_its_name),
        cmocka_unit_test(a_strobe_keeps_time_and_an_impossible_time_is_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
