/* A world's answers depend on its bodies alone, so a game can restore it. And playing allocates nothing. */
#include "support/allocations.h"
#include "support/solids.h"

#include <cleave/move.h>

enum { BODIES = 300 };

typedef struct {
    clv_body handle;
    clv_pose pose;
} saved_body;

/* On a coarse grid, so that many are flush or in one place. */
static clv_pose grid_pose(uint64_t *seed, double spread) {
    clv_vec at = random_point(seed, V(-spread, -spread, -1), V(spread, spread, 1));
    for (int axis = 0; axis < 3; axis++) at.at[axis] = 16 * round(at.at[axis]);
    return (clv_pose){.origin = clv_narrow(at)};
}

static clv_body add_saved(clv_world *world, int number, const saved_body *saved, clv_error *error) {
    const clv_box box = {{-8, -8, -12}, {8, 8, 12}};
    clv_body_options options = clv_body_defaults();
    options.volume = number % 2 ? clv_capsule_in_box(box) : (clv_volume){CLV_AABB, .box = box};
    options.pose = saved->pose;
    options.handle = saved->handle;
    return clv_body_add(world, &options, error);
}

static void churn(clv_world *world, saved_body *all, uint64_t *seed) {
    for (int turn = 0; turn < 5 * BODIES; turn++) {
        const int i = (int)uniform(seed, 0, BODIES);
        all[i].pose = grid_pose(seed, 6);
        if (all[i].handle && turn % 3) {
            assert_true(clv_body_move(world, all[i].handle, &all[i].pose, NULL));
        } else if (all[i].handle) {
            assert_true(clv_body_remove(world, all[i].handle));
            all[i].handle = 0;
        } else {
            all[i].handle = add_saved(world, i, &all[i], NULL);
        }
    }
}

/* As world.h says to. */
static void restore(clv_world *world, const saved_body *now, const saved_body *saved) {
    for (int i = 0; i < BODIES; i++)
        if (now[i].handle != saved[i].handle) clv_body_remove(world, now[i].handle);
    for (int i = BODIES; i--;)
        if (saved[i].handle && !clv_body_move(world, saved[i].handle, &saved[i].pose, NULL))
            assert_int_equal(add_saved(world, i, &saved[i], NULL), saved[i].handle);
}

/* Handles that are given later may differ, but they are in the same slots. */
static void assert_same_hit(const clv_hit *a, const clv_hit *b) {
    assert_int_equal((uint32_t)a->body, (uint32_t)b->body);
    assert_true(a->fraction == b->fraction && a->start_solid == b->start_solid);
    assert_true(clv_near(clv_widen(a->normal), clv_widen(b->normal), 0));
}

static void assert_same_answers(const clv_world *first, const clv_world *second, uint64_t *seed) {
    int overlapping = 0;
    for (int trial = 0; trial < 300; trial++) {
        clv_sweep sweep = random_sweep(seed, trial, V(-90, -90, 0), V(90, 90, 80));
        sweep.to = P(sweep.from.x, sweep.from.y, -50);
        clv_hit hits[2][5];
        clv_body touched[2][4] = {{0}};
        clv_overlap ways[2];
        size_t counts[2];
        for (int i = 0; i < 2; i++) {
            const clv_world *world = i ? second : first;
            hits[i][0] = clv_world_sweep(world, &sweep);
            counts[i] = clv_world_sweep_all(world, &sweep, hits[i] + 1, 4);
            ways[i] = clv_world_overlap(world, trial % 5 ? &(clv_sweep){0} : &sweep);
            clv_world_touching(world, &(clv_volume){CLV_SPHERE, .sphere = {sweep.from, 40}}, NULL, touched[i],
                               4);
        }
        assert_int_equal(counts[0], counts[1]);
        for (size_t i = 0; i <= counts[0] && i < 5; i++) assert_same_hit(&hits[0][i], &hits[1][i]);
        for (size_t i = 0; i < 4; i++) assert_int_equal((uint32_t)touched[0][i], (uint32_t)touched[1][i]);
        assert_true(ways[0].depth == ways[1].depth &&
                    clv_near(clv_widen(ways[0].direction), clv_widen(ways[1].direction), 0));
        overlapping += ways[0].overlaps;
    }
    assert_true(overlapping > 0);
}

static void a_rebuilt_or_rewound_world_answers_and_goes_on_alike(void **state) {
    static saved_body saved[BODIES], now[BODIES], none[BODIES];
    clv_world *played = clv_world_create(NULL, NULL), *rebuilt = clv_world_create(NULL, NULL);
    uint64_t seed = 1;
    churn(played, saved, &seed);
    restore(rebuilt, none, saved);
    assert_same_answers(played, rebuilt, &seed);
    memcpy(now, saved, sizeof now);
    churn(played, now, &seed);
    restore(played, now, saved);
    assert_same_answers(played, rebuilt, &seed);
    memcpy(now, saved, sizeof now);
    churn(played, now, &(uint64_t){7});
    churn(rebuilt, saved, &(uint64_t){7});
    assert_same_answers(played, rebuilt, &seed);
    clv_world_free(played);
    clv_world_free(rebuilt);
}

static void a_handle_comes_back_only_to_a_vacant_slot_and_is_never_given_twice(void **state) {
    clv_world *world = clv_world_create(NULL, NULL);
    const saved_body fresh = {0};
    const clv_body first = add_saved(world, 0, &fresh, NULL);
    clv_body_remove(world, first);
    const clv_body second = add_saved(world, 0, &fresh, NULL);
    clv_error error;
    assert_int_equal(add_saved(world, 0, &(saved_body){.handle = first}, &error), 0);
    assert_contains(error.message, "another body");
    assert_true(clv_body_remove(world, second));
    assert_int_equal(add_saved(world, 0, &(saved_body){.handle = first}, NULL), first);
    clv_body_remove(world, first);
    const clv_body third = add_saved(world, 0, &fresh, NULL);
    assert_true(third != first && third != second);
    const clv_body damaged[] = {5, UINT64_MAX};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(add_saved(world, 0, &(saved_body){.handle = damaged[i]}, &error), 0);
        assert_contains(error.message, "not one that a world gave");
    }
    clv_world_free(world);
}

/* The bodies gather in knots, which takes more cells than the octree has set aside. */
static void moves_queries_and_ticks_allocate_nothing(void **state) {
    static saved_body all[BODIES];
    map *source = map_with_room();
    add_shape(source, ramp_shape(V(150, -256, 0), V(160, 256, 15)), "step");
    clv_world *world = clv_world_create(compile_room(source), NULL);
    for (int i = 0; i < BODIES; i++) {
        clv_body_options options = clv_body_defaults();
        options.volume = (clv_volume){CLV_SPHERE, .sphere.radius = 0.01f};
        all[i].handle = clv_body_add(world, &options, NULL);
    }
    uint64_t seed = 2;
    const clv_volume volumes[] = {random_volume(&seed, CLV_CAPSULE, V(0, 0, 0), 20),
                                  random_volume(&seed, CLV_CONVEX_HULL, V(0, 0, 0), 20),
                                  random_volume(&seed, CLV_DOP26, V(0, 0, 0), 20)};
    clv_move_options options = clv_move_defaults();
    options.capsule = true;
    const clv_surroundings surroundings = clv_world_surroundings(world);
    clv_player player = {.origin = {100, 0, 25}};
    count_allocations();
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < BODIES; i++) {
            all[i].pose.origin =
                round % 2 && i % 33
                    ? all[i - 1].pose.origin
                    : clv_narrow(random_point(&seed, V(-9000, -9000, 999), V(9000, 9000, 9000)));
            assert_true(clv_body_move(world, all[i].handle, &all[i].pose, NULL));
        }
        assert_int_equal(clv_world_pairs(world, &(clv_filter){.asker = clv_world_level(world)}, NULL, 0),
                         round % 2 ? 9 * 33 * 16 + 3 : 0);
        const clv_sweep sweep = {{0, 0, 5}, {400, 0, 5}, .mask = CLV_SOLID, .volume = &volumes[round % 3]};
        clv_hit hits[2];
        assert_true(clv_world_sweep(world, &sweep).start_solid && clv_world_overlap(world, &sweep).overlaps);
        assert_true(clv_world_sweep_all(world, &sweep, hits, 2) > 2 &&
                    clv_level_sweep_all(source->level, &sweep, hits, 2) > 2);
        clv_player_move(&player, &(clv_move_input){.x = 1}, 0.03f, &options, &surroundings);
        clv_player_push(&player, world, all[0].handle, &(clv_pose){0}, &options);
    }
    assert_int_equal(count_allocations(), 0);
    assert_true(player.origin.x > 170);
    clv_world_free(world);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rebuilt_or_rewound_world_answers_and_goes_on_alike),
        cmocka_unit_test(a_handle_comes_back_only_to_a_vacant_slot_and_is_never_given_twice),
        cmocka_unit_test(moves_queries_and_ticks_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
