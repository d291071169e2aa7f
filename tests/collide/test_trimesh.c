/* Triangle meshes, against brute force over their triangles. */
#include "support/solids.h"

#include <cleave/world.h>

enum { RINGS = 20, SIDES = 10, VERTICES = RINGS * SIDES, TRIANGLES = 2 * VERTICES };

typedef struct {
    clv_vec3 vertices[VERTICES];
    uint32_t indices[3 * TRIANGLES];
    clv_trimesh_source source;
} torus;

/* Every third triangle faces the wrong way. */
static void make_torus(torus *ring, double radius, double thickness) {
    for (uint32_t i = 0; i < VERTICES; i++) {
        const uint32_t row = i / SIDES, next_row = (i + SIDES) % VERTICES / SIDES;
        const double around = 2 * M_PI * row / RINGS, over = 2 * M_PI * (i % SIDES) / SIDES;
        const double out = radius + thickness * cos(over);
        ring->vertices[i] = clv_narrow(V(out * cos(around), out * sin(around), thickness * sin(over)));
        const uint32_t b = row * SIDES + (i + 1) % SIDES, c = next_row * SIDES + (i + 1) % SIDES,
                       d = (i + SIDES) % VERTICES;
        memcpy(&ring->indices[6 * (size_t)i], (uint32_t[]){i, i % 3 ? b : c, i % 3 ? c : b, i, c, d},
               6 * sizeof i);
    }
    ring->source = (clv_trimesh_source){ring->vertices, ring->indices, VERTICES, TRIANGLES, true};
}

static blob triangle_of(const torus *ring, uint32_t triangle, const clv_pose *pose) {
    blob made = {.count = 3};
    for (size_t i = 0; i < 3; i++)
        made.points[i] = clv_widen(ring->vertices[ring->indices[3 * (size_t)triangle + i]]);
    return blob_posed(made, pose);
}

/* Corners on a coarse grid make many pairs flat, in line, flush or in one plane. */
static void triangles_are_as_far_apart_as_the_oracle_says(void **state) {
    uint64_t seed = 1;
    int crossing = 0;
    for (int trial = 0; trial < 6000; trial++) {
        clv_vec3 corners[6];
        blob both[2] = {{.count = 3}, {.count = 3}};
        for (int i = 0; i < 6; i++) {
            const clv_vec at = random_point(&seed, V(-2, -2, trial % 3 ? -2 : 0), V(2, 2, trial % 3 ? 2 : 0));
            corners[i] = clv_narrow(trial % 2 ? at : V(round(at.x), round(at.y), round(at.z)));
            both[i / 3].points[i % 3] = clv_widen(corners[i]);
        }
        const clv_closest found = clv_triangle_closest(corners, corners + 3);
        assert_near(found.distance, blob_gap(&both[0], &both[1]), 1e-6);
        assert_near(clv_length(clv_sub(clv_widen(found.points[0]), clv_widen(found.points[1]))),
                    found.distance, 1e-6);
        for (int i = 0; i < 2; i++)
            assert_near(blob_gap(&both[i], &(blob){{clv_widen(found.points[i])}, 1, 0}), 0, 1e-6);
        crossing += found.distance == 0;
    }
    assert_in_range(crossing, 1500, 4000);
}

static void points_are_inside_and_near_as_on_a_true_torus(void **state) {
    static torus ring;
    make_torus(&ring, 100, 30);
    clv_trimesh *mesh = clv_trimesh_create(&ring.source, NULL);
    uint64_t seed = 2;
    for (int trial = 0; trial < 2000; trial++) {
        const clv_vec3 point = clv_narrow(random_point(&seed, V(-150, -150, -40), V(150, 150, 40)));
        const double from_core = hypot(hypot((double)point.x, point.y) - 100, point.z);
        if (fabs(from_core - 30) > 4) assert_int_equal(clv_trimesh_contains(mesh, point), from_core < 30);
        if (trial % 40) continue;
        double least = INFINITY;
        for (uint32_t i = 0; i < TRIANGLES; i++) {
            const blob triangle = triangle_of(&ring, i, &(clv_pose){0});
            least = fmin(least, blob_gap(&triangle, &(blob){{clv_widen(point)}, 1, 0}));
        }
        assert_near(clv_trimesh_closest_point(mesh, point, INFINITY).distance, least, 1e-4);
        assert_true(isinf(clv_trimesh_closest_point(mesh, point, (float)(least * 0.99)).distance));
    }
    const clv_sweep buried = {{100, 0, 0}, {100, 9, 0}, .mask = CLV_SOLID, .radius = 2};
    assert_true(clv_trimesh_sweep(mesh, &buried).all_solid);
    clv_trimesh_free(mesh);
}

static bool count_pair(void *count, const clv_closest *pair) {
    ++*(int *)count;
    return true;
}

static void meshes_are_as_near_as_their_nearest_triangles(void **state) {
    static torus large, small;
    static blob placed[TRIANGLES];
    make_torus(&large, 100, 30);
    make_torus(&small, 60, 20);
    small.source.triangle_count = 24;
    clv_trimesh *meshes[2] = {clv_trimesh_create(&large.source, NULL),
                              clv_trimesh_create(&small.source, NULL)};
    uint64_t seed = 3;
    int near_in_all = 0;
    for (int trial = 0; trial < 8; trial++) {
        const clv_posed_trimesh a = {meshes[0], random_pose(&seed, 30)},
                                b = {meshes[1], random_pose(&seed, 30)};
        double least = INFINITY;
        int near = 0, visited = 0;
        for (uint32_t i = 0; i < TRIANGLES; i++) placed[i] = triangle_of(&large, i, &a.pose);
        for (uint32_t j = 0; j < 24; j++) {
            const blob triangle = triangle_of(&small, j, &b.pose);
            for (uint32_t i = 0; i < TRIANGLES; i++) {
                const double gap = blob_gap(&placed[i], &triangle);
                least = fmin(least, gap);
                near += gap <= 10;
            }
        }
        const clv_closest found = clv_trimesh_closest(a, b, INFINITY);
        assert_near(found.distance, least, 1e-4);
        assert_near(blob_gap(&placed[found.triangles[0]], &(blob){{clv_widen(found.points[0])}, 1, 0}), 0,
                    1e-4);
        clv_trimesh_near_triangles(b, a, 10, count_pair, &visited);
        assert_int_equal(visited, near);
        near_in_all += near;
    }
    assert_true(near_in_all > 50);
    for (int i = 0; i < 2; i++) clv_trimesh_free(meshes[i]);
}

static void a_deforming_mesh_is_refitted_and_rebuilt_only_when_worn(void **state) {
    static torus ring;
    static blob triangles[TRIANGLES];
    make_torus(&ring, 100, 30);
    clv_world *world = clv_world_create(NULL, NULL);
    clv_body_options options = clv_body_defaults();
    ring.source.solid = false;
    options.mesh = &ring.source;
    uint64_t seed = 4;
    options.pose = random_pose(&seed, 20);
    const clv_body body = clv_body_add(world, &options, NULL);
    int hits = 0;
    for (int frame_number = 0; frame_number < 6; frame_number++) {
        make_torus(&ring, 100 + 10 * frame_number, 30);
        for (int i = 0; frame_number == 5 && i < VERTICES; i += 7)
            ring.vertices[i] = clv_narrow(random_point(&seed, V(-150, -150, -150), V(150, 150, 150)));
        assert_true(clv_body_deform(world, body, ring.vertices, NULL));
        assert_int_equal(clv_trimesh_describe(clv_body_describe(world, body).mesh).rebuilds,
                         frame_number == 5);
        for (uint32_t i = 0; i < TRIANGLES; i++) triangles[i] = triangle_of(&ring, i, &options.pose);
        for (int trial = 0; trial < 30; trial++) {
            const clv_sweep sweep = random_sweep(&seed, trial, V(-200, -200, -200), V(200, 200, 200));
            const clv_hit hit = clv_world_sweep(world, &sweep);
            const blob moving = blob_of_sweep(&sweep);
            const clv_vec motion = clv_sub(clv_widen(sweep.to), clv_widen(sweep.from));
            if (check_hit(&hit, &moving, motion, triangles, TRIANGLES, CLV_SWEEP_GAP) < 0) continue;
            assert_near(blob_gap(&triangles[hit.triangle], &(blob){{clv_widen(hit.point)}, 1, 0}), 0, 0.1);
            hits++;
        }
    }
    assert_true(hits > 30);
    clv_world_free(world);
}

static void what_lies_wholly_inside_a_solid_mesh_touches_it(void **state) {
    static torus outer, inner;
    make_torus(&outer, 100, 30);
    make_torus(&inner, 100, 10);
    for (int solid = 0; solid < 2; solid++) {
        clv_world *world = clv_world_create(NULL, NULL);
        clv_body_options options[3] = {clv_body_defaults(), clv_body_defaults(), clv_body_defaults()};
        outer.source.solid = solid;
        options[0].mesh = &outer.source;
        options[1].mesh = &inner.source;
        options[2].volume = (clv_volume){CLV_SPHERE, .sphere = {{118, 0, 0}, 2}};
        for (int i = 0; i < 3; i++) assert_true(clv_body_add(world, &options[i], NULL) != 0);
        assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), 2 * solid);
        clv_world_free(world);
    }
}

static void so_does_a_mesh_with_one_of_its_parts_inside(void **state) {
    static torus outer;
    make_torus(&outer, 100, 30);
    /* One triangle in the hole, and one in the ring. */
    const clv_vec3 parts[] = {{0, 0, 0}, {5, 0, 0}, {0, 5, 0}, {100, 0, 0}, {105, 0, 0}, {100, 5, 0}};
    for (uint32_t count = 1; count <= 2; count++) {
        clv_world *world = clv_world_create(NULL, NULL);
        const clv_trimesh_source sources[] = {outer.source, {parts, NULL, 6, count, false}};
        clv_body_options options = clv_body_defaults();
        for (int i = 0; i < 2; i++) {
            options.mesh = &sources[i];
            options.pose = (clv_pose){{40, 50, 60}, {30, 10, 0}};
            assert_true(clv_body_add(world, &options, NULL) != 0);
        }
        assert_int_equal(clv_world_pairs(world, NULL, NULL, 0), count - 1);
        clv_world_free(world);
    }
}

static void a_bad_mesh_is_refused_with_its_cause(void **state) {
    static torus ring;
    clv_error error;
    make_torus(&ring, 100, 30);
    clv_trimesh *mesh = clv_trimesh_create(&ring.source, NULL);
    ring.vertices[17].y = NAN;
    assert_false(clv_trimesh_deform(mesh, ring.vertices, &error));
    assert_contains(error.message, "vertex 17");
    assert_true(clv_trimesh_contains(mesh, P(100, 0, 0)));
    assert_false(clv_trimesh_contains(mesh, P(NAN, 0, 0)));
    assert_null(clv_trimesh_create(&ring.source, NULL));
    ring.indices[7] = VERTICES;
    assert_null(clv_trimesh_create(&ring.source, &error));
    assert_contains(error.message, "triangle 2 of the mesh uses vertex 200");
    assert_null(clv_trimesh_create(&(clv_trimesh_source){0}, NULL));
    clv_trimesh_free(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_are_as_far_apart_as_the_oracle_says),
        cmocka_unit_test(points_are_inside_and_near_as_on_a_true_torus),
        cmocka_unit_test(meshes_are_as_near_as_their_nearest_triangles),
        cmocka_unit_test(a_deforming_mesh_is_refitted_and_rebuilt_only_when_worn),
        cmocka_unit_test(what_lies_wholly_inside_a_solid_mesh_touches_it),
        cmocka_unit_test(so_does_a_mesh_with_one_of_its_parts_inside),
        cmocka_unit_test(a_bad_mesh_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
