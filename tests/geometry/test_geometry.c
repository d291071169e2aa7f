/* Windings, cells and the index of boxes. */
#include "geometry/box_index.h"
#include "geometry/polyhedron.h"
#include "support/files.h"
#include "support/oracles.h"

static clv_plane random_plane(uint64_t *seed) {
    return (clv_plane){random_direction(seed), uniform(seed, -40, 40)};
}

static void a_split_winding_keeps_its_area_and_merges_back(void **state) {
    uint64_t seed = 3;
    const clv_bounds bounds = {V(-64, -64, -64), V(64, 64, 64)};
    for (int i = 0; i < 500; i++) {
        const clv_plane plane = random_plane(&seed), knife = random_plane(&seed);
        const clv_winding *whole = clv_winding_across(test_arena(), &plane, &bounds), *parts[2];
        assert_true(clv_dot(clv_area_vector(whole->points, whole->count), plane.normal) > 0);
        clv_winding_split(test_arena(), whole, &knife, CLV_ROUNDING, parts);
        if (!parts[CLV_FRONT] || !parts[CLV_BACK]) continue;
        assert_near(clv_winding_area(parts[CLV_FRONT]) + clv_winding_area(parts[CLV_BACK]),
                    clv_winding_area(whole), 1e-6);
        assert_near(clv_winding_heights(parts[CLV_FRONT], &knife).low, 0, 1e-9);
        assert_near(clv_winding_heights(parts[CLV_BACK], &knife).high, 0, 1e-9);
        const clv_winding *merged =
            clv_winding_merged(test_arena(), parts[CLV_FRONT], parts[CLV_BACK], plane.normal);
        assert_int_equal(merged->count, 4);
        assert_near(clv_winding_area(merged), clv_winding_area(whole), 1e-6);
    }
}

static void a_cut_stays_on_a_plane_that_barely_leans(void **state) {
    const clv_plane knife = {clv_widen(clv_narrow(clv_unit(V(0, 1e-4, 1)))), 0}, wall = {V(1, 0, 0), 0};
    const clv_winding *square =
        clv_winding_across(test_arena(), &wall, &(clv_bounds){V(-9, -2000, -9), V(9, 2000, 9)});
    assert_near(clv_winding_heights(clv_winding_behind(test_arena(), square, &knife, 0), &knife).high, 0,
                1e-9);
}

static double volume_of(const clv_cell *cell) {
    clv_arena scratch = {0};
    clv_polyhedron solid;
    double volume = 0;
    if (cell->corner_count && clv_polyhedron_build(test_arena(), &scratch, cell->planes, cell->plane_count,
                                                   &solid) == CLV_SHAPE_SOUND)
        for (uint32_t i = 0; i < cell->plane_count; i++)
            if (solid.sides[i]) volume += clv_winding_area(solid.sides[i]) * cell->planes[i].dist / 3;
    clv_arena_free(&scratch);
    return volume;
}

static void a_split_cell_keeps_its_volume(void **state) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 100; trial++) {
        clv_cell cell = clv_cell_of_box(test_arena(), (clv_bounds){V(-50, -50, -50), V(50, 50, 50)});
        assert_near(volume_of(&cell), 1e6, 1e-3);
        for (int cut = 0; cut < 6; cut++) {
            const clv_plane knife = random_plane(&seed);
            clv_cell parts[2];
            clv_cell_split(test_arena(), &cell, &knife, CLV_THINNEST_LEAF, parts);
            assert_near(volume_of(&parts[CLV_FRONT]) + volume_of(&parts[CLV_BACK]), volume_of(&cell), 1);
            cell = parts[volume_of(&parts[CLV_BACK]) > volume_of(&parts[CLV_FRONT])];
        }
    }
}

static void the_index_finds_what_a_scan_finds(void **state) {
    uint64_t seed = 5;
    clv_bounds boxes[300];
    for (int i = 0; i < 300; i++) {
        const clv_vec corner = i % 10 ? random_point(&seed, V(0, 0, 0), V(500, 500, 500)) : V(7, 7, 7);
        boxes[i] = (clv_bounds){corner, clv_add(corner, V(60, 30, 90))};
    }
    clv_box_index index;
    assert_true(clv_box_index_build(test_arena(), boxes, 300, &index));
    for (int query = 0; query < 300; query++) {
        int found[300] = {0};
        for (uint32_t cursor = 0, i = 0;
             (i = clv_box_index_next(&index, &boxes[query], &cursor)) != CLV_NONE;)
            found[i]++;
        for (int i = 0; i < 300; i++) assert_int_equal(found[i], clv_bounds_meet(&boxes[i], &boxes[query]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_split_winding_keeps_its_area_and_merges_back),
        cmocka_unit_test(a_cut_stays_on_a_plane_that_barely_leans),
        cmocka_unit_test(a_split_cell_keeps_its_volume),
        cmocka_unit_test(the_index_finds_what_a_scan_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
