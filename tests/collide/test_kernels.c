/* The portable searches against this processor's, and the shortcuts against the exact test. */
#include "collide/level/level_trace.h"
#include "collide/world/world.h"
#include "support/files.h"
#include "support/solids.h"

typedef enum { FASTEST, PORTABLE, EVERY_BRUSH } search_method;

static clv_trace_result search(const clv_level *level, const clv_sweep *sweep, search_method method) {
    const clv_bvh *bvh = &level->collision.index.models->pieces;
    clv_trace trace;
    assert_true(clv_trace_begin(&trace, sweep, sweep->to, NULL));
    clv_piece_search pieces = {&level->collision, &trace, CLV_NONE, CLV_NONE};
    if (method != EVERY_BRUSH) CLV_WIDE_PICK(clv_search_with_box, method == PORTABLE)(bvh, &pieces);
    for (uint32_t i = 0;
         method == EVERY_BRUSH && i < level->collision.brushes.count && !trace.found.start_solid; i++)
        if (level->collision.brushes.at[i].model == 0) clv_meet_piece(&pieces, i);
    return trace.found;
}

static void level_searches_find_what_trying_every_brush_does(void **state) {
    clv_level *level = compile_sample();
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    uint64_t seed = 1;
    int hits = 0, cleared = 0;
    for (int trial = 0; trial < 3000; trial++) {
        clv_sweep sweep = random_sweep(&seed, 2 * (trial % 4 > 0), bounds.min, bounds.max);
        if (trial % 2) sweep.to = clv_narrow(clv_along(clv_widen(sweep.from), random_direction(&seed), 20));
        if (trial % 50 == 0) { /* a sheet dropped on the whole level overflows the queues */
            sweep.box = (clv_box){{-2000, -2000, 0}, {2000, 2000, 1}};
            sweep.from.z = (float)bounds.max.z + 9;
        }
        const clv_trace_result picked = search(level, &sweep, FASTEST),
                               portable = search(level, &sweep, PORTABLE),
                               all = search(level, &sweep, EVERY_BRUSH);
        assert_int_equal(picked.start_solid, all.start_solid);
        assert_int_equal(portable.start_solid, all.start_solid);
        if (!all.start_solid) assert_near(portable.contact, picked.contact, 0);
        if (!all.start_solid) assert_near(picked.contact, all.contact, 1e-4);
        const bool is_clear = CLV_SEARCH(clv_is_surely_clear, &level->collision, &sweep, &sweep.box);
        assert_int_equal(clv_is_surely_clear_portable(&level->collision, &sweep, &sweep.box), is_clear);
        assert_false(is_clear && (all.start_solid || all.contact <= 1));
        hits += !all.start_solid && all.contact <= 1;
        cleared += is_clear;
    }
    assert_true(hits > 500 && cleared > 100);
    clv_level_free(level);
}

static void hash_pair(void *hash, uint32_t a, uint32_t b) {
    *(uint64_t *)hash = (*(uint64_t *)hash * 31 + a) * 31 + b;
}

static bool hash_item(void *hash, uint32_t item) {
    hash_pair(hash, item, 1);
    return true;
}

static void octree_searches_visit_in_the_same_order(void **state) {
    clv_octree tree;
    uint64_t seed = 2, hashes[2][2] = {{0}};
    assert_true(clv_octree_open(&tree));
    for (uint32_t i = 0; i < 2000; i++) {
        const clv_vec at = random_point(&seed, V(-300, -300, -300), V(300, 300, 300));
        assert_true(clv_octree_put(
            &tree, i, clv_narrow_bounds(clv_bounds_padded((clv_bounds){at, at}, uniform(&seed, 1, 30)))));
    }
    const clv_trace trace = {.motion = V(300, -200, 100), .shape.half = V(20, 20, 20), .found.contact = 1};
    for (int portable = 0; portable < 2; portable++) {
        CLV_WIDE_PICK(clv_octree_pairs, portable)(&tree, 1, hash_pair, &hashes[portable][0]);
        CLV_WIDE_PICK(clv_octree_sweep, portable)(&tree, &trace, hash_item, &hashes[portable][1]);
    }
    assert_true(hashes[0][0] && hashes[0][1]);
    assert_memory_equal(hashes[0], hashes[1], sizeof hashes[0]);
    clv_octree_close(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_searches_find_what_trying_every_brush_does),
        cmocka_unit_test(octree_searches_visit_in_the_same_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
