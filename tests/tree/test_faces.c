#include "geometry/winding.h"
#include "support/oracles.h"

static uint32_t faces_of_box(clv_vec low, clv_vec high, const shape *neighbour) {
    map *source = map_with_room();
    add_entity(source, "func_wall");
    add_box(source, low, high, "box");
    if (neighbour) add_shape(source, *neighbour, "other");
    const uint32_t count = count_faces(compile_room(source), "box");
    assert_lightmaps_fit(source->level);
    map_free(source);
    return count;
}

static void a_face_on_the_grid_fills_a_whole_lightmap(void **state) {
    assert_int_equal(faces_of_box(V(-128, -128, 16), V(128, 128, 32), NULL), 6);
    assert_int_equal(faces_of_box(V(-256, -128, 16), V(256, 128, 32), NULL), 2 + 4 * 2);
    assert_int_equal(faces_of_box(V(-120, -128, 16), V(136, 128, 32), NULL), 2 + 4 * 2);
}

static void a_face_that_welding_pushes_over_the_limit_is_cut(void **state) {
    const shape across_a_crack = box_shape(V(128.01, -32, 16), V(160, 32, 32));
    assert_true(faces_of_box(V(-128, -128, 16), V(128, 128, 32), &across_a_crack) > 6);
}

static void a_floor_under_many_brushes_keeps_just_what_they_leave(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(256, 256, 8), "floor");
    uint64_t seed = 1;
    double covered = 0;
    for (int row = 0; row < 15; row++) {
        for (int column = 0; column < 15; column++) {
            const clv_vec low = V(32 * column - 240 + floor(uniform(&seed, 0, 8)), 32 * row - 240, 8);
            const double depth = floor(uniform(&seed, 8, 24));
            add_box(source, low, clv_add(low, V(16, depth, 32)), "post");
            covered += 16 * depth;
        }
    }
    source->options.vis = CLV_VIS_NONE;
    assert_near(area_of(compile_room(source), "floor"), 512 * 512 - covered, 0.01);
    map_free(source);
}

static bool fan_has_a_flat_triangle(const clv_level *level, const clv_face *face, uint32_t apex) {
    const uint32_t count = face->corners.count;
    for (uint32_t i = 2; i < count; i++) {
        const clv_vec corners[] = {clv_widen(clv_face_vertex(level, face, apex)),
                                   clv_widen(clv_face_vertex(level, face, (apex + i - 1) % count)),
                                   clv_widen(clv_face_vertex(level, face, (apex + i) % count))};
        if (clv_length(clv_area_vector(corners, 3)) == 0) return true;
    }
    return false;
}

static void a_face_starts_where_its_fan_has_no_flat_triangle(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 5; i++)
        add_box(source, V(96 * i - 240, 40 * i - 100, 0), V(96 * i - 200, 30 * i, 32), "crate");
    const clv_level *level = compile_room(source);
    uint32_t mattered = 0;
    CLV_EACH (const clv_face, face, level->faces) {
        uint32_t flawed = 0;
        for (uint32_t apex = 0; apex < face->corners.count; apex++)
            flawed += fan_has_a_flat_triangle(level, face, apex);
        if (!flawed || flawed == face->corners.count) continue;
        assert_false(fan_has_a_flat_triangle(level, face, 0));
        mattered++;
    }
    assert_true(mattered >= 5);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_face_starts_where_its_fan_has_no_flat_triangle),
        cmocka_unit_test(a_face_on_the_grid_fills_a_whole_lightmap),
        cmocka_unit_test(a_face_that_welding_pushes_over_the_limit_is_cut),
        cmocka_unit_test(a_floor_under_many_brushes_keeps_just_what_they_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
