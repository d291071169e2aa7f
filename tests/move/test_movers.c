/* Doors, lifts, trains and triggers, each in a small room. */
#include "support/tours.h"

static void both_leaves_of_a_door_open_for_a_visitor_and_shut_again(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_door", "angle 180", V(-256, 0, 0), V(0, 8, 128));
    add_brush(source, "func_door", "angle 0 lip 56", V(0, 0, 0), V(256, 8, 128));
    tour walk = start(source, P(-100, -100, 24));
    run(&walk, 1, 0, 0);
    assert_near(prop_of(&walk, 1).offset.x, 0, 0);
    walk.player.origin.y = -70; /* near the first leaf alone */
    run(&walk, 1, 0, 0);
    assert_near(prop_of(&walk, 1).offset.x, -100, 1);
    assert_near(prop_of(&walk, 2).offset.x, 100, 1);
    const float earlier = clv_movers_props(walk.movers, 0.25f).at[1].offset.x;
    assert_near(earlier, prop_of(&walk, 2).offset.x - 75 * TICK, 1e-3);
    run(&walk, 6, 0, 0);
    assert_near(prop_of(&walk, 1).offset.x, -248, 0);
    assert_near(prop_of(&walk, 2).offset.x, 200, 0);
    run(&walk, 2, 0, 1);
    assert_near(walk.player.origin.y, 240, 0.1);
    run(&walk, 4.5, 0, 0);
    assert_near(prop_of(&walk, 1).offset.x, 0, 0);
    finish(&walk);
}

static void a_door_that_would_crush_turns_back(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_door", "angle -1 targetname shut wait 1 speed 200", V(-64, -8, 0), V(64, 8, 128));
    tour walk = start(source, P(0, -60, 24));
    run(&walk, 1, 0, 1);
    assert_near(walk.player.origin.y, -24, 0.1);
    assert_true(clv_movers_use(walk.movers, 1));
    run(&walk, 1, 0, 0);
    walk.player.origin.y = 0;
    for (int i = 0; i < 100; i++) {
        run(&walk, 0.05, 0, 0);
        assert_true(prop_of(&walk, 1).offset.z >= 56);
    }
    assert_near(walk.player.origin.z, 24, 0.1);
    finish(&walk);
}

static void a_lift_carries_its_rider_up_and_returns_when_left(void **state) {
    map *source = map_with_room();
    add_box(source, V(64, -64, 0), V(256, 64, 128), "wall");
    add_brush(source, "func_plat", "", V(-64, -64, 0), V(64, 64, 128));
    tour walk = start(source, P(-150, 0, 24));
    assert_near(prop_of(&walk, 1).offset.z, -120, 0);
    run(&walk, 0.45, 1, 0);
    run(&walk, 5, 0, 0);
    assert_near(walk.player.origin.z, 152, 0.1);
    run(&walk, 4, 1, 0);
    assert_near(walk.player.origin.z, 152, 0.1);
    assert_near(prop_of(&walk, 1).offset.z, -120, 0);
    finish(&walk);
}

static void buttons_work_through_counters_and_relays(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_button", "angle 90 target count wait -1", V(-16, 240, 16), V(16, 256, 48));
    add_brush(source, "func_button", "angle 270 target count health 1", V(-16, -256, 16), V(16, -240, 48));
    add_brush(source, "func_door", "angle -1 targetname open wait -1", V(200, -8, 0), V(216, 8, 58));
    add_brush(source, "func_wall", "targetname bars", V(-216, -8, 0), V(-200, 8, 64));
    add_mark(source, "trigger_counter", "targetname count target relay", V(0, 0, 64));
    add_mark(source, "trigger_relay", "targetname relay target open killtarget bars delay 2 message Done",
             V(0, 0, 64));
    add_mark(source, "light", "targetname open style 32 spawnflags 1", V(0, 0, 64));
    tour walk = start(source, P(0, 0, 24));
    clv_atmosphere air = clv_level_atmosphere(source->level);
    const uint32_t style = (uint32_t)atoi(clv_entity_value(source->level, 7, "style"));
    run(&walk, 2, 0, 1);
    run(&walk, 4, 0, -1); /* the second is one to shoot */
    assert_near(prop_of(&walk, 1).offset.y, 12, 0);
    assert_true(prop_of(&walk, 1).alternate);
    assert_false(prop_of(&walk, 2).alternate);
    assert_true(clv_movers_use(walk.movers, 2));
    run(&walk, 2.2, 0, 0);
    clv_movers_set_styles(walk.movers, &air);
    assert_true(prop_of(&walk, 3).offset.z == 0 && prop_of(&walk, 4).model == 4 && air.styles[style] == 0);
    run(&walk, 1, 0, 0);
    clv_movers_set_styles(walk.movers, &air);
    assert_true(prop_of(&walk, 3).offset.z == 50 && prop_of(&walk, 4).model == 0 && air.styles[style] == 1);
    assert_string_equal(walk.seen.message, "Done");
    finish(&walk);
}

static void a_train_follows_its_corners_with_a_rider(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_train", "target a", V(0, 0, 200), V(64, 64, 216));
    add_mark(source, "path_corner", "targetname a target b", V(-200, 0, 32));
    add_mark(source, "path_corner", "targetname b target c wait 1", V(0, 0, 32));
    add_mark(source, "path_corner", "targetname c target a wait -1", V(0, 100, 32));
    tour walk = start(source, P(-168, 32, 72.04f));
    run(&walk, 2.5, 0, 0);
    assert_near(walk.player.origin.x, 32, 1);
    assert_near(walk.player.origin.y, 32, 0);
    run(&walk, 4, 0, 0);
    assert_near(walk.player.origin.y, 132, 0.01);
    assert_near(walk.player.origin.z, 72, 0.1);
    assert_true(clv_movers_use(walk.movers, 1));
    run(&walk, 1, 0, 0);
    assert_true(walk.player.origin.x < -40);
    finish(&walk);
}

/* It is narrower than its rider, and goes down through a hatch and into a pedestal. */
static void a_fast_train_keeps_its_rider_until_it_sinks_through_something_solid(void **state) {
    for (int opened = 0; opened < 2; opened++) {
        map *source = map_with_room();
        add_box(source, V(-64, 64, 0), V(64, 192, 48), "wall");
        add_brush(source, "func_train", "targetname go target a speed 900", V(0, 0, 200), V(16, 16, 216));
        add_brush(source, "func_door", "targetname go angle 0 speed 3000 wait -1", V(-64, 64, 90),
                  V(64, 192, 92));
        add_mark(source, "path_corner", "targetname a target b", V(-200, -200, 170));
        add_mark(source, "path_corner", "targetname b target c", V(-8, -200, 120));
        add_mark(source, "path_corner", "targetname c target d", V(-8, 120, 160));
        add_mark(source, "path_corner", "targetname d", V(-8, 120, 8));
        tour walk = start(source, P(-192, -192, 210.04f));
        run(&walk, 0.1, 0, 0);
        assert_true(clv_movers_use(walk.movers, 1));
        if (opened) assert_true(clv_movers_use(walk.movers, 2));
        run(&walk, 1, 0, 0);
        assert_true(clv_near(clv_widen(walk.player.origin), V(0, 128, (opened ? 48 : 92) + 24), 0.1));
        assert_near(prop_of(&walk, 1).offset.z, 8 - 200, 0);
        finish(&walk);
    }
}

static void teleporters_and_pushers_move_the_visitor(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_teleport", "target far", V(200, -64, 0), V(256, 64, 64));
    add_brush(source, "trigger_push", "angle -1 speed 40", V(-232, 100, 0), V(-168, 256, 8));
    add_mark(source, "info_teleport_destination", "targetname far angle 90", V(-200, -200, 0));
    tour walk = start(source, P(100, 0, 24));
    assert_int_equal(clv_movers_props(walk.movers, 1).count, 0);
    for (int i = 0; i < 120 && !walk.seen.teleported; i++) run(&walk, TICK, 1, 0);
    assert_true(walk.seen.teleported && walk.seen.yaw == 90);
    assert_true(clv_near(clv_widen(walk.player.origin), V(-200, -200, 27), 0));
    run(&walk, 1.3, 0, 1);
    assert_true(walk.player.origin.z > 100);
    finish(&walk);
}

static void any_door_opens_by_hand(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_door_secret", "angle 0 spawnflags 1", V(0, 0, 0), V(64, 16, 64));
    add_brush(source, "func_door", "angle -1 spawnflags 33 targetname held", V(100, 0, 0), V(164, 16, 64));
    add_brush(source, "func_breakable", "", V(-100, 0, 0), V(-64, 16, 64));
    add_brush(source, "func_wall", "", V(-200, 0, 0), V(-164, 16, 64));
    tour walk = start(source, P(-80, -100, 24));
    assert_near(prop_of(&walk, 2).offset.z, 56, 0);
    for (uint32_t entity = 0; entity < 6; entity++)
        assert_int_equal(clv_movers_use(walk.movers, entity), entity >= 1 && entity <= 3);
    run(&walk, 0.3, 0, 0);
    assert_true(clv_near(clv_widen(prop_of(&walk, 1).offset), V(0, -15, 0), 0.01));
    run(&walk, 8, 0, 1);
    assert_true(clv_near(clv_widen(prop_of(&walk, 1).offset), V(64, -16, 0), 0));
    assert_near(prop_of(&walk, 2).offset.z, 0, 0);
    assert_near(walk.player.origin.y, 240, 0.1);
    finish(&walk);
}

static void a_ladder_entity_is_climbed(void **state) {
    map *source = map_with_room();
    add_box(source, V(64, -64, 0), V(256, 64, 128), "wall");
    add_brush(source, "trigger_ladder", "", V(56, -16, 0), V(64, 16, 128));
    tour walk = start(source, P(0, 0, 24));
    run(&walk, 2, 1, 0);
    assert_near(walk.player.origin.z, 152, 0.1);
    finish(&walk);
}

static void a_mode_leaves_entities_out(void **state) {
    for (clv_game_mode mode = CLV_GAME_EASY; mode <= CLV_GAME_DEATHMATCH; mode++) {
        map *source = map_with_room();
        add_brush(source, "func_wall", "spawnflags 1792", V(0, 0, 0), V(64, 16, 64));
        add_brush(source, "func_illusionary", "spawnflags 2304 alpha 0.25", V(100, 0, 0), V(164, 16, 64));
        tour walk = start_in_mode(source, P(-100, -100, 24), mode);
        assert_int_equal(prop_of(&walk, 1).model != 0, mode == CLV_GAME_DEATHMATCH);
        assert_near(prop_of(&walk, 2).transparency,
                    mode == CLV_GAME_NORMAL || mode == CLV_GAME_HARD ? 0.75 : 0, 0);
        finish(&walk);
    }
}

static void flags_of_other_games_and_half_given_angles_hide_nothing(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_door", "angle -1 targetname a spawnflags 8388609", V(100, 0, 0), V(164, 16, 64));
    add_brush(source, "func_wall", "spawnflags 1049088", V(0, 0, 0), V(64, 16, 64));
    add_mark(source, "info_null", "angles 30 angle 90", V(0, 0, 100));
    tour walk = start(source, P(-100, -100, 24));
    assert_near(prop_of(&walk, 1).offset.z, 56, 0); /* it starts open */
    assert_int_equal(prop_of(&walk, 2).model, 0);   /* it is left out of this mode */
    assert_true(clv_near(clv_widen(clv_entity_pose(source->level, 3).angles), V(0, 90, 0), 0));
    finish(&walk);
}

static void rings_and_wild_keys_do_no_harm(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_multiple", "target ring wait 1e-30", V(-64, -64, 0), V(64, 64, 64));
    add_brush(source, "func_door", "targetname ring target ring speed -1e30 lip 1e30 angle 1e30",
              V(200, 0, 0), V(216, 16, 64));
    add_brush(source, "func_train", "target still spawnflags -1e9", V(200, 100, 0), V(216, 116, 64));
    add_brush(source, "func_train", "target nowhere", V(200, 200, 0), V(216, 216, 64));
    add_brush(source, "trigger_teleport", "target nowhere", V(-64, -64, 0), V(64, 64, 64));
    add_mark(source, "path_corner", "targetname still target still", V(-200, 100, 64));
    add_mark(source, "trigger_relay", "targetname ring target ring", V(0, 0, 64));
    add_mark(source, "func_door", "targetname ring", V(0, 0, 64));
    tour walk = start(source, P(0, 0, 24));
    run(&walk, 1, 0, 0);
    assert_false(walk.seen.teleported);
    assert_true(clv_is_finite(prop_of(&walk, 2).offset));
    assert_true(clv_near(clv_widen(prop_of(&walk, 3).offset), V(-400, 0, 64), 0));
    assert_true(clv_near(clv_widen(prop_of(&walk, 4).offset), V(0, 0, 0), 0));
    finish(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_leaves_of_a_door_open_for_a_visitor_and_shut_again),
        cmocka_unit_test(a_door_that_would_crush_turns_back),
        cmocka_unit_test(a_lift_carries_its_rider_up_and_returns_when_left),
        cmocka_unit_test(buttons_work_through_counters_and_relays),
        cmocka_unit_test(a_train_follows_its_corners_with_a_rider),
        cmocka_unit_test(a_fast_train_keeps_its_rider_until_it_sinks_through_something_solid),
        cmocka_unit_test(teleporters_and_pushers_move_the_visitor),
        cmocka_unit_test(any_door_opens_by_hand),
        cmocka_unit_test(a_ladder_entity_is_climbed),
        cmocka_unit_test(a_mode_leaves_entities_out),
        cmocka_unit_test(flags_of_other_games_and_half_given_angles_hide_nothing),
        cmocka_unit_test(rings_and_wild_keys_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
