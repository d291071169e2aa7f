/* Quake 3's patches: near their curves, facing the right way, and with no cracks where they join. */
#include "formats/quake3/patches.h"
#include "support/quake3_files.h"

static q3_file begin(void) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_shader(&file, "curve", 0, Q3_SOLID);
    return file;
}

static clv_level *finish(q3_file *file) {
    q3_end_world(file, V(-4096, -4096, -4096), V(4096, 4096, 4096), 1, NULL);
    return load_bytes(q3_bytes(file));
}

/* By de Casteljau's steps. With s and t the same it is a point of the curve, and else a control point of the
 * stretch between them. */
static clv_vec blossom(const clv_vec curve[3], double s, double t) {
    return clv_lerp(clv_lerp(curve[0], curve[1], s), clv_lerp(curve[1], curve[2], s), t);
}

static clv_vec point_of_patch(const clv_vec *control, uint32_t width, uint32_t height, double s, double t) {
    const uint32_t across = width / 2, down = height / 2;
    const uint32_t column = (uint32_t)fmin(s * across, across - 1), row = (uint32_t)fmin(t * down, down - 1);
    clv_vec line[3];
    for (size_t i = 0; i < 3; i++)
        line[i] = blossom(control + ((size_t)2 * row + i) * width + (size_t)2 * column, s * across - column,
                          s * across - column);
    return blossom(line, t * down - row, t * down - row);
}

static void triangles_follow_the_surface_and_face_its_front(void **state) {
    uint64_t seed = 1;
    for (int turn = 0; turn < 20; turn++) {
        const uint32_t width = 3 + 2 * (turn % 3), height = 3 + 2 * (turn % 2);
        clv_vec control[7 * 5];
        for (uint32_t i = 0; i < width * height; i++) {
            const uint32_t row = i / width;
            const double x = 128.0 * (i % width), y = 128.0 * row;
            control[i] =
                V(x, y,
                  turn < 2 ? x * y / 512 : uniform(&seed, -64, 64)); /* a saddle has only straight lines */
        }
        q3_file file = begin();
        q3_patch(&file, width, height, control, 0);
        clv_level *level = finish(&file);
        const clv_draw_surface_info info = clv_level_draw_surface(level, 0);
        clv_vertex *vertices = CLV_ALLOC(test_arena(), clv_vertex, info.vertex_count);
        clv_draw_surface_mesh(level, 0, vertices,
                              CLV_ALLOC(test_arena(), uint32_t, (size_t)3 * info.face_count));
        for (const clv_vertex *vertex = vertices; vertex < vertices + info.vertex_count; vertex++) {
            assert_near(clv_distance(clv_widen(vertex->position),
                                     point_of_patch(control, width, height, vertex->s, vertex->t)),
                        0, 0.01);
            assert_true(vertex->light_s == vertex->s && vertex->colour[0] == 0x40 &&
                        vertex->colour[3] == 0xff);
        }
        for (uint32_t face = 0; face < info.face_count; face++)
            assert_true(clv_level_face(level, face).normal.z > 0);
        for (int i = 0; i < 200; i++) {
            const clv_vec point =
                point_of_patch(control, width, height, uniform(&seed, 0, 1), uniform(&seed, 0, 1));
            const clv_hit hit =
                clv_cast_ray(level, P(point.x, point.y, 2000), P(point.x, point.y, -2000), CLV_SOLID);
            assert_near((hit.point.z - point.z) * hit.normal.z, 0, 3 * CLV_PATCH_ERROR);
        }
        clv_level_free(level);
    }
}

static void a_flat_patch_is_two_triangles(void **state) {
    q3_file file = begin();
    q3_patch(&file, 3, 3,
             (const clv_vec[]){V(0, 0, 0), V(8, 0, 0), V(16, 0, 0), V(0, 8, 0), V(8, 8, 0), V(16, 8, 0),
                               V(0, 16, 0), V(8, 16, 0), V(16, 16, 0)},
             0);
    clv_level *level = finish(&file);
    assert_int_equal(clv_level_describe(level).faces, 2);
    clv_level_free(level);
}

/* A patch from a curve in the plane y = 0, cut into pieces at `cuts`, out to another that bulges as it likes.
 */
static void add_wing(q3_file *file, const clv_vec seam[3], const double *cuts, uint32_t pieces, double y,
                     uint64_t *seed) {
    const uint32_t width = 2 * pieces + 1;
    clv_vec control[3 * 9];
    const double bulge = pow(10, uniform(seed, 0, 3));
    for (uint32_t i = 0; i < width; i++) {
        const clv_vec on_seam = blossom(seam, cuts[i / 2], cuts[(i + 1) / 2]);
        control[i] = clv_add(
            on_seam, V(uniform(seed, -0.02, 0.02), 0, uniform(seed, -0.02, 0.02))); /* as editors round */
        control[width + i] = clv_add(on_seam, V(0, y / 2, 0));
        control[2 * width + i] = clv_add(on_seam, V(0, y, i % 2 ? bulge : 0));
    }
    q3_patch(file, width, 3, control, 0);
}

/* How many triangles have an edge from one point to the other. */
static uint32_t count_edges(const clv_level *level, clv_vec3 from, clv_vec3 to) {
    uint32_t count = 0;
    CLV_EACH (const clv_face, face, level->faces)
        for (uint32_t i = 0; i < 3; i++)
            count += clv_near(clv_widen(clv_face_vertex(level, face, i)), clv_widen(from), 0) &&
                     clv_near(clv_widen(clv_face_vertex(level, face, (i + 1) % 3)), clv_widen(to), 0);
    return count;
}

static void joined_patches_share_every_edge_of_their_seam(void **state) {
    uint64_t seed = 2;
    for (int turn = 0; turn < 30; turn++) {
        const clv_vec seam[] = {V(0, 0, 0),
                                V(uniform(&seed, 64, 448), 0, turn % 5 ? uniform(&seed, -300, 300) : 0),
                                V(512, 0, 0)};
        const double third = uniform(&seed, 0.2, 0.4), half = turn % 2 ? 0.5 : uniform(&seed, 0.45, 0.8);
        q3_file file = begin();
        add_wing(&file, seam, (const double[]){0, 1}, 1, 256, &seed);
        if (turn % 3 == 0) add_wing(&file, seam, (const double[]){1, 0}, 1, -256, &seed);
        if (turn % 3 == 1) add_wing(&file, seam, (const double[]){1, half, third, 0}, 3, -256, &seed);
        if (turn % 3 == 2) add_wing(&file, seam, (const double[]){1, half}, 1, -256, &seed);
        if (turn % 3 == 2) add_wing(&file, seam, (const double[]){half, third, 0}, 2, -256, &seed);
        clv_level *level = finish(&file);
        double covered = 0;
        CLV_EACH (const clv_face, face, level->faces) {
            for (uint32_t i = 0; i < 3; i++) {
                const clv_vec3 from = clv_face_vertex(level, face, i),
                               to = clv_face_vertex(level, face, (i + 1) % 3);
                if (from.y != 0 || to.y != 0) continue;
                assert_int_equal(count_edges(level, to, from), 1);
                covered += fabsf(to.x - from.x);
            }
        }
        assert_near(covered, 2 * 512, 0.2);
        clv_level_free(level);
    }
}

static void too_many_curves_are_made_coarser(void **state) {
    enum { SIDE = 35 }; /* at 2,048 triangles to a piece, just past the limit */
    clv_vertex *control = CLV_ZEROED(test_arena(), clv_vertex, (size_t)SIDE * SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE, column = i % SIDE;
        control[i].position = P(1000 * column, 1000 * row, 2000 * (row % 2 + column % 2));
    }
    clv_arena arena = {0};
    clv_bezier_patch patch = {.size = {SIDE, SIDE}, .control = control};
    assert_true(clv_tessellate_patches(&arena, &patch, 1, CLV_CUT_TO_DRAW));
    assert_int_equal(patch.indices.count / 3, 17 * 17 * 512);
    clv_arena_free(&arena);
}

static void a_heap_of_borders_on_one_line_is_refused(void **state) {
    q3_file file = begin();
    for (int i = 0; i < 300; i++) {
        clv_vec control[9];
        for (int j = 0; j < 9; j++) {
            const int row = j / 3;
            control[j] = V(i + 500 * (j % 3), 8 * row, 0);
        }
        q3_patch(&file, 3, 3, control, 0);
    }
    q3_end_world(&file, V(0, 0, 0), V(64, 64, 64), 1, NULL);
    const file_bytes bytes = q3_bytes(&file);
    clv_error error;
    assert_null(clv_level_load_memory(bytes.data, bytes.size, "heap.bsp", &error));
    assert_contains(error.message, "300 patches overlap past the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_follow_the_surface_and_face_its_front),
        cmocka_unit_test(a_flat_patch_is_two_triangles),
        cmocka_unit_test(joined_patches_share_every_edge_of_their_seam),
        cmocka_unit_test(too_many_curves_are_made_coarser),
        cmocka_unit_test(a_heap_of_borders_on_one_line_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
