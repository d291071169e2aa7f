/* Doors and fans that turn, in a Quake level. */
#include "support/crowds.h"

static void add_turning(map *source, const char *classname, const char *keys, clv_vec low, clv_vec high,
                        clv_vec pivot) {
    add_brush(source, classname, keys, low, high);
    add_box(source, clv_sub(pivot, V(4, 4, 4)), clv_add(pivot, V(4, 4, 4)), "origin");
}

static bool is_solid_at(const crowd *all, clv_vec3 point) {
    return clv_world_sweep(all->world, &(clv_sweep){point, point, .mask = CLV_SOLID}).start_solid;
}

static bool is_stuck(const crowd *all, uint32_t visitor) {
    const clv_vec3 at = all->visitors[visitor].player.origin;
    return clv_world_sweep(all->world, &(clv_sweep){at, at, PLAYER, CLV_BLOCKS_PLAYER,
                                                    .filter.asker = all->visitors[visitor].body})
        .start_solid;
}

static void a_door_swings_about_its_origin_and_shoves_who_is_behind_it(void **state) {
    map *source = map_with_room();
    add_turning(source, "func_door_rotating", "wait -1", V(32, 0, 0), V(160, 8, 100), V(32, 0, 50));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_MONSTER, P(100, -40, 24), true);
    const uint32_t behind = add_visitor(all, CLV_ROLE_CARGO, P(90, 50, 24), true);
    for (int tick = 0; tick < 120; tick++) {
        play_for(all, TICK);
        assert_false(is_stuck(all, behind));
    }
    assert_near(clv_movers_props(all->movers, 1).at[0].angles.y, 90, 0);
    assert_true(is_solid_at(all, P(28, 120, 50)) && !is_solid_at(all, P(150, 4, 50)));
    assert_true(all->visitors[behind].player.origin.x <= 8);
    assert_int_equal(count_events(all, CLV_EVENT_CRUSHED, 1), 0);
    crowd_free(all);
    map_free(source);
}

static void a_turning_door_that_would_crush_turns_back(void **state) {
    map *source = map_with_room();
    add_box(source, V(-20, 0, 0), V(0, 256, 128), "wall");
    add_box(source, V(0, 100, 0), V(64, 256, 128), "wall");
    add_turning(source, "func_door_rotating", "targetname go", V(8, 0, 0), V(140, 8, 100), V(8, 0, 50));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_PLAYER, P(17, 80, 24), false);
    clv_movers_fire(all->movers, &all->play, "go", CLV_NONE);
    play_for(all, 2);
    assert_int_equal(count_events(all, CLV_EVENT_CRUSHED, 1), 1);
    assert_near(clv_movers_describe(all->movers, 1).pose.angles.y, 0, 0);
    assert_false(is_stuck(all, 0));
    crowd_free(all);
    map_free(source);
}

static void a_turntable_carries_its_riders_round_and_says_how_far(void **state) {
    map *source = map_with_room();
    add_turning(source, "func_rotating", "spawnflags 1 speed 180", V(-100, -100, 8), V(100, 100, 16),
                V(0, 0, 12));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_PLAYER, P(80, 0, 40.03f), true);
    add_visitor(all, CLV_ROLE_MONSTER, P(0, -50, 40.03f), true);
    double turned = 0;
    for (int tick = 0; tick < 300; tick++) {
        play_for(all, TICK);
        turned += all->visitors[0].turned;
    }
    assert_near(turned, 450, 0.01);
    assert_true(clv_near(clv_widen(all->visitors[0].player.origin), V(0, 80, 40), 0.1));
    assert_true(clv_near(clv_widen(all->visitors[1].player.origin), V(50, 0, 40), 0.1));
    assert_true(clv_movers_work(all->movers, &all->play, 1, 0));
    play_for(all, 0.1);
    assert_true(count_events(all, CLV_EVENT_STARTED, 1) == 1 && count_events(all, CLV_EVENT_STOPPED, 1) == 1);
    crowd_free(all);
    map_free(source);
}

/* A point is solid just where a renderer would put the blade's box. */
static void fans_that_share_a_model_collide_as_they_are_drawn(void **state) {
    map *source = map_with_room();
    add_turning(source, "func_rotating", "spawnflags 5 speed 250", V(-132, -90, 108), V(-108, 90, 148),
                V(-120, 0, 128));
    add_mark(source, "func_rotating", "model *1 spawnflags 11 speed 70", V(120, 0, 128));
    crowd *all = crowd_new(compile_room(source), 0);
    uint64_t seed = 3;
    uint32_t inside = 0;
    for (int round = 0; round < 40; round++) {
        play_for(all, 7 * TICK);
        const clv_props props = clv_movers_props(all->movers, 1);
        assert_true(props.count == 2 && props.at[0].model == 1 && props.at[1].model == 1);
        for (uint32_t i = 0; i < 200; i++) {
            const clv_pose drawn = {props.at[i % 2].offset, props.at[i % 2].angles};
            const clv_vec local = random_point(&seed, V(-20, -110, -30), V(20, 110, 30));
            const double out = clv_max(clv_max(fabs(local.x) - 12, fabs(local.y) - 90), fabs(local.z) - 20);
            if (fabs(out) > 0.1)
                assert_int_equal(is_solid_at(all, clv_pose_point(&drawn, clv_narrow(local))), out < 0);
            inside += out < 0;
        }
    }
    assert_true(inside > 1000);
    assert_near(clv_movers_props(all->movers, 1).at[0].angles.z, fmod(250 * 280.0 / 120, 360), 0.01);
    assert_near(clv_movers_props(all->movers, 1).at[1].angles.x, -70 * 280.0 / 120, 0.01);
    crowd_free(all);
    map_free(source);
}

static void a_fast_blade_never_passes_through_anyone(void **state) {
    map *source = map_with_room();
    add_turning(source, "func_rotating", "spawnflags 1 speed 1500", V(-150, -2, 8), V(150, 2, 40),
                V(0, 0, 20));
    crowd *all = crowd_new(compile_room(source), 0);
    add_visitor(all, CLV_ROLE_PLAYER, P(0, 90, 24), false);
    double heading = 90;
    for (int tick = 1; tick <= 120; tick++) {
        play_for(all, TICK);
        const clv_vec at = clv_widen(all->visitors[0].player.origin);
        assert_false(is_stuck(all, 0));
        if (hypot(at.x, at.y) > 130) break; /* it is at the tip */
        heading += remainder(atan2(at.y, at.x) * 180 / M_PI - heading, 360);
        assert_true(heading > 12.5 * tick);
    }
    assert_true(heading > 160);
    crowd_free(all);
    map_free(source);
}

static void what_has_no_origin_stands_still_and_is_listed(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_rotating", "spawnflags 1", V(100, 0, 0), V(200, 8, 64));
    crowd *all = crowd_new(compile_room(source), 0);
    play_for(all, 0.5);
    assert_true(is_solid_at(all, P(150, 4, 32)));
    assert_int_equal(clv_movers_ignored(all->movers, 0), 1);
    crowd_free(all);
    map_free(source);
}

static void the_mission_packs_rotators_turn_their_objects(void **state) {
    map *source = map_with_room();
    add_brush(source, "rotate_object", "targetname leaf target hinge", V(100, 0, 0), V(200, 8, 64));
    add_brush(source, "func_movewall", "targetname leaf", V(100, -8, 0), V(200, 16, 64));
    add_brush(source, "rotate_object", "targetname blade target hub", V(-200, 0, 100), V(-100, 8, 108));
    add_brush(source, "rotate_object", "targetname lone target hub", V(-200, 100, 100), V(-100, 108, 108));
    add_mark(source, "info_rotate", "targetname hinge", V(100, 0, 32));
    add_mark(source, "info_rotate", "targetname hub", V(-150, 4, 104));
    add_mark(source, "func_rotate_door", "targetname open target leaf angles 0,90,0 speed 0.5",
             V(100, 0, 32));
    add_mark(source, "func_rotate_entity", "targetname open target blade rotate 0,0,100 spawnflags 3",
             V(-150, 4, 104));
    crowd *all = crowd_new(compile_room(source), 0);
    assert_true(clv_movers_ignored(all->movers, 0) == 4 && clv_movers_ignored(all->movers, 1) == CLV_NONE);
    assert_int_equal(clv_movers_props(all->movers, 1).count, 3);
    assert_false(is_solid_at(all, P(-150, 4, 104)));
    play_for(all, 0.5);
    clv_movers_fire(all->movers, &all->play, "open", CLV_NONE);
    play_for(all, 0.25);
    assert_near(clv_movers_describe(all->movers, 1).pose.angles.y, 45, 2);
    play_for(all, 1);
    assert_near(clv_movers_describe(all->movers, 3).pose.angles.z, 50, 1);
    assert_true(is_solid_at(all, P(96, 90, 32)) && !is_solid_at(all, P(150, 4, 32)));
    crowd_free(all);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_swings_about_its_origin_and_shoves_who_is_behind_it),
        cmocka_unit_test(a_turning_door_that_would_crush_turns_back),
        cmocka_unit_test(a_turntable_carries_its_riders_round_and_says_how_far),
        cmocka_unit_test(fans_that_share_a_model_collide_as_they_are_drawn),
        cmocka_unit_test(a_fast_blade_never_passes_through_anyone),
        cmocka_unit_test(what_has_no_origin_stands_still_and_is_listed),
        cmocka_unit_test(the_mission_packs_rotators_turn_their_objects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
