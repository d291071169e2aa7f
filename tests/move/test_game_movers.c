/* What Half-Life, Quake 2 and Quake 3 do otherwise than Quake, each in a small room. */
#include "support/corridor.h"
#include "support/quake3_files.h"
#include "support/tours.h"

static tour start_as(clv_dialect dialect, map *source, clv_vec3 origin) {
    return start_in_game(source, origin, dialect, CLV_GAME_NORMAL);
}

static void each_game_has_its_own_player(void **state) {
    static const struct {
        clv_dialect dialect;
        float half_width, eye, ducked, speed, gravity;
    } games[] = {{CLV_DIALECT_HALF_LIFE, 16, 64, 36, 320, 800},
                 {CLV_DIALECT_QUAKE2, 16, 46, 28, 300, 400},
                 {CLV_DIALECT_QUAKE3, 15, 50, 40, 320, 400}};
    for (size_t i = 0; i < CLV_COUNT_OF(games); i++) {
        map *source = map_with_room();
        add_key_list(source, "gravity 400");
        tour walk = start_as(games[i].dialect, source, P(-200, 0, 40));
        run(&walk, 1, 1, 0);
        assert_near(walk.player.velocity.x, games[i].speed, 0.01);
        assert_near(walk.options.gravity, games[i].gravity, 0);
        run(&walk, 1, 1, 0);
        assert_near(walk.player.origin.x, 256 - games[i].half_width, 0.1);
        assert_near(clv_player_eye(&walk.player, &walk.options).z, games[i].eye, 0.1);
        run_with(&walk, 0.1, (clv_move_input){.crouch = true});
        assert_near(walk.player.origin.z + clv_player_box(&walk.player, &walk.options).max.z, games[i].ducked,
                    0.1);
        finish(&walk);
    }
}

static void a_jump_pad_throws_its_rider_over_its_target_even_as_it_steers(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_push", "target top", V(-216, -16, 22), V(-184, 16, 26));
    add_mark(source, "target_position", "targetname top", V(56, 0, 88));
    add_brush(source, "trigger_push", "target nowhere", V(0, 100, 0), V(32, 132, 8));
    tour walk = start_as(CLV_DIALECT_QUAKE3, source, P(-200, 0, 24.1f));
    run(&walk, TICK, 0, 0);
    assert_near(walk.player.velocity.x, 640, 0.01);
    assert_near(walk.player.velocity.z, 320, 0.01);
    run(&walk, 0.3, 1, 0);
    assert_near(walk.player.velocity.x, 640, 0.01);
    run(&walk, 0.1, 1, 0);
    assert_near(walk.player.origin.x, 56, 1);
    assert_near(walk.player.origin.z, 88, 16); /* the pad goes on throwing it until it has left */
    assert_int_equal(clv_movers_ignored(walk.movers, 0), 3);
    assert_int_equal(clv_movers_ignored(walk.movers, 1), CLV_NONE);
    finish(&walk);
}

static void only_a_triggers_brushes_count_in_quake3(void **state) {
    map *source = map_with_room();
    add_brush(source, "trigger_hurt", "dmg 9999", V(-100, -16, 0), V(-90, 16, 64));
    add_box(source, V(90, -16, 0), V(100, 16, 64), "wall");
    add_brush(source, "trigger_hurt", "dmg 5", V(-8, -8, 0), V(8, 8, 64));
    tour walk = start_as(CLV_DIALECT_QUAKE3, source, P(0, 0, 25));
    run(&walk, 0.1, 0, 0);
    assert_false(walk.seen.in_peril);
    run(&walk, 0.5, 1, 0);
    assert_true(walk.seen.in_peril);
    finish(&walk);
}

static void each_games_teleporter_arrives_in_its_own_way(void **state) {
    static const struct {
        clv_dialect dialect;
        const char *classname, *keys;
        float rise, speed;
    } games[] = {{CLV_DIALECT_HALF_LIFE, "trigger_teleport", "target end targetname on", 37, 0},
                 {CLV_DIALECT_QUAKE2, "misc_teleporter", "target end", 10, 0},
                 {CLV_DIALECT_QUAKE3, "trigger_teleport", "target end", 1, 400},
                 {CLV_DIALECT_QUAKE3, "trigger_multiple", "target relay", 1, 400}};
    for (size_t i = 0; i < CLV_COUNT_OF(games); i++) {
        map *source = map_with_room();
        if (games[i].dialect == CLV_DIALECT_QUAKE2)
            add_mark(source, games[i].classname, games[i].keys, V(0, 0, 24));
        else
            add_brush(source, games[i].classname, games[i].keys, V(-8, -8, 0), V(8, 8, 64));
        add_mark(source, "target_relay", "targetname relay target remote", V(0, 0, 99));
        add_mark(source, "target_teleporter", "targetname remote target end", V(0, 0, 99));
        add_mark(source, "misc_teleporter_dest", "targetname end angle 90", V(150, -100, 50));
        tour walk = start_as(games[i].dialect, source, P(0, 0, 37));
        run(&walk, TICK, 0, 0);
        assert_true(walk.seen.teleported && walk.seen.yaw == 90 && walk.player.origin.x == 150);
        assert_near(walk.player.origin.z, 50 + games[i].rise, 0);
        assert_near(walk.player.velocity.y, games[i].speed, 0);
        finish(&walk);
    }
}

static void quake3_links_doors_by_team_and_leaves_out_other_kinds_of_game(void **state) {
    for (int has_flag = 0; has_flag < 2; has_flag++) {
        map *source = map_with_room();
        add_brush(source, "func_door", "team a angle 180 spawnflags 512", V(-128, 0, 0), V(-64, 8, 128));
        add_brush(source, "func_door", "team a angle -1", V(64, 0, 0), V(128, 8, 100));
        add_brush(source, "func_door", "targetname b", V(128, 0, 0), V(200, 8, 128));
        add_brush(source, "func_static", "gametype ctf,oneflag", V(0, 200, 0), V(8, 208, 8));
        add_brush(source, "func_static", "notteam 1", V(20, 200, 0), V(28, 208, 8));
        add_brush(source, "func_illusionary", "", V(40, 200, 0), V(48, 208, 8));
        add_mark(source, "team_CTF_redflag", has_flag ? "" : "gametype dd", V(0, 99, 99));
        tour walk = start_as(CLV_DIALECT_QUAKE3, source, P(0, -140, 25));
        run(&walk, 0.5, 0, 0);
        assert_near(prop_of(&walk, 1).offset.x, 0, 0);
        walk.player.origin.y = -130;
        run(&walk, 0.1, 0, 0);
        assert_near(prop_of(&walk, 1).offset.x, -40, 0.01);
        run(&walk, 1, 0, 0);
        assert_near(prop_of(&walk, 1).offset.x, -58, 0.01);
        assert_near(prop_of(&walk, 2).offset.z, 94, 0.01);
        assert_near(prop_of(&walk, 3).offset.x, 0, 0);
        assert_int_equal(prop_of(&walk, 4).model, has_flag ? 4 : 0);
        assert_int_equal(prop_of(&walk, 5).model, has_flag ? 0 : 5);
        assert_int_equal(prop_of(&walk, 6).model, 0);
        assert_int_equal(clv_movers_ignored(walk.movers, 0), 6);
        finish(&walk);
    }
}

static void what_bobs_or_spins_carries_its_rider(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_rotating", "speed 90", V(-100, -100, 0), V(100, 100, 8));
    add_brush(source, "func_bobbing", "height 20 speed 4 spawnflags 2", V(200, 0, 0), V(232, 32, 8));
    add_brush(source, "func_pendulum", "speed 10 origin -200,0,200", V(-4, -4, -96), V(4, 4, 0));
    tour walk = start_as(CLV_DIALECT_QUAKE3, source, P(60, 0, 32.04f));
    run(&walk, 1, 0, 0);
    assert_near(prop_of(&walk, 1).angles.y, 90, 0.01);
    assert_near(walk.player.origin.y, 60, 0.5);
    assert_near(prop_of(&walk, 2).offset.y, 20, 0.01);
    assert_near(prop_of(&walk, 3).angles.z, 10 * sin(sqrt(800 / (3 * 97.0))), 0.01);
    for (int tick = 0; tick < 400; tick++) {
        run(&walk, TICK, 0, 0);
        const float before = clv_movers_props(walk.movers, 0).at[0].angles.y;
        assert_near(prop_of(&walk, 1).angles.y - before, 0.75, 0.01);
    }
    finish(&walk);
}

static void a_turning_door_swings_away_from_either_side(void **state) {
    for (int side = -1; side <= 1; side += 2) {
        map *source = map_with_room();
        add_box(source, V(-256, -4, 0), V(-48, 4, 256), "wall");
        add_box(source, V(48, -4, 0), V(256, 4, 256), "wall");
        add_brush(source, "func_door_rotating", "distance 90 origin -48,0,0", V(0, -2, 0), V(96, 2, 128));
        tour walk = start_as(CLV_DIALECT_HALF_LIFE, source, P(0, -60.0f * side, 37));
        run(&walk, 3, 0, (float)side);
        assert_near(prop_of(&walk, 1).angles.y, 90 * side, 0);
        assert_near(walk.player.origin.y, 240 * side, 0.1);
        finish(&walk);
    }
}

static void a_ladder_is_climbed_hung_on_and_left_at_the_top(void **state) {
    map *source = map_with_room();
    add_box(source, V(100, -256, 0), V(256, 256, 160), "wall");
    add_brush(source, "func_ladder", "", V(96, -16, 0), V(100, 16, 160));
    tour walk = start_as(CLV_DIALECT_HALF_LIFE, source, P(70, 0, 36.04f));
    assert_int_equal(prop_of(&walk, 1).model, 0);
    run(&walk, 0.6, 1, 0);
    const float height = walk.player.origin.z;
    assert_true(walk.player.on_ladder && height > 120);
    run(&walk, 1, 0, 0);
    assert_near(walk.player.origin.z, height, 0);
    run_with(&walk, 0.25, (clv_move_input){.x = 0.7f, .z = -0.7f});
    assert_near(walk.player.origin.z, height - 50, 0.1);
    run(&walk, 2, 1, 0);
    assert_true(walk.player.on_ground && walk.player.origin.x > 200);
    assert_near(walk.player.origin.z, 196, 0.1);
    finish(&walk);
}

static void a_brush_entity_may_be_water(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_water", "skin -3", V(0, -256, 0), V(256, 256, 128));
    add_brush(source, "func_illusionary", "", V(-50, -50, 0), V(-40, 50, 128));
    add_brush(source, "func_buyzone", "", V(-30, -50, 0), V(-20, 50, 128));
    tour walk = start_as(CLV_DIALECT_HALF_LIFE, source, P(-100, 0, 37));
    run(&walk, 1, 1, 0);
    assert_true(walk.player.origin.x > 50 && walk.player.immersion == CLV_SUBMERGED &&
                walk.player.liquid == CLV_WATER);
    assert_int_equal(clv_movers_props(walk.movers, 1).count, 2);
    assert_int_equal(clv_movers_ignored(walk.movers, 0), CLV_NONE);
    finish(&walk);
}

static uint32_t unworked_with(clv_dialect dialect, const char *classname, const char *keys) {
    map *source = map_with_room();
    add_brush(source, classname, keys, V(0, 0, 0), V(64, 64, 64));
    tour walk = start_as(dialect, source, P(-100, 0, 37));
    const uint32_t unworked = clv_movers_unworked(walk.movers);
    finish(&walk);
    return unworked;
}

static void what_does_less_than_in_its_game_is_told(void **state) {
    const clv_dialect game = CLV_DIALECT_HALF_LIFE;
    assert_int_equal(unworked_with(game, "func_conveyor", ""), CLV_UNWORKED_CONVEYORS);
    assert_int_equal(unworked_with(game, "func_conveyor", "spawnflags 1"), 0);
    assert_int_equal(unworked_with(game, "func_water", "skin -9"), CLV_UNWORKED_CURRENTS);
    assert_int_equal(unworked_with(game, "func_water", "skin -3"), 0);
    assert_int_equal(unworked_with(game, "func_door", "master power"), CLV_UNWORKED_MASTERS);
    assert_int_equal(unworked_with(CLV_DIALECT_QUAKE2, "func_door", "master power"), 0);
    map *source = map_with_room();
    add_mark(source, "path_track", "altpath siding", V(0, 0, 32));
    tour walk = start_as(game, source, P(-100, 0, 37));
    assert_int_equal(clv_movers_unworked(walk.movers), CLV_UNWORKED_BRANCHES);
    finish(&walk);
}

static void a_manager_calls_each_target_in_its_time(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_breakable", "target all", V(0, 0, 0), V(32, 32, 32));
    add_brush(source, "func_wall_toggle", "targetname wall spawnflags 1", V(100, 0, 0), V(132, 32, 32));
    add_brush(source, "func_train", "targetname car target a", V(-16, 100, 0), V(16, 132, 32));
    add_mark(source, "path_corner", "targetname a target b speed 50", V(0, 200, 100));
    add_mark(source, "path_corner", "targetname b", V(200, 200, 100));
    add_mark(source, "multi_manager", "targetname all wall 1 wall#1 2 car 1 car#1 2", V(0, 0, 99));
    tour walk = start_as(CLV_DIALECT_HALF_LIFE, source, P(-200, -200, 37));
    assert_true(clv_movers_use(walk.movers, 1));
    for (uint32_t second = 0; second < 3; second++) {
        run(&walk, second ? 1 : 0.5, 0, 0);
        assert_int_equal(prop_of(&walk, 2).model, second == 1 ? 2 : 0);
    }
    assert_int_equal(prop_of(&walk, 1).model, 0);
    assert_near(prop_of(&walk, 3).offset.x, 50, 1);
    assert_near(prop_of(&walk, 3).offset.z, 84, 0);
    finish(&walk);
}

static void a_quake2_button_sends_an_elevator_to_its_floor(void **state) {
    map *source = map_with_room();
    add_brush(source, "func_train", "targetname car target low", V(0, 0, 0), V(64, 64, 8));
    add_brush(source, "func_button", "target lift pathtarget high angle -2", V(-200, -200, 0),
              V(-180, -180, 8));
    add_brush(source, "func_wall", "targetname bridge spawnflags 1", V(100, 0, 0), V(132, 32, 32));
    add_mark(source, "trigger_elevator", "targetname lift target car", V(0, 0, 99));
    add_mark(source, "path_corner", "targetname low", V(0, 0, 1));
    add_mark(source, "path_corner", "targetname high pathtarget bridge", V(0, 0, 101));
    tour walk = start_as(CLV_DIALECT_QUAKE2, source, P(32, 32, 34));
    assert_true(clv_movers_use(walk.movers, 2));
    run(&walk, 0.5, 0, 0);
    assert_int_equal(prop_of(&walk, 3).model, 0);
    run(&walk, 1, 0, 0);
    assert_near(walk.player.origin.z, 133, 0.1);
    assert_int_equal(prop_of(&walk, 3).model, 3);
    finish(&walk);
}

static void a_door_shuts_its_area_portal_only_while_it_is_wholly_shut(void **state) {
    const q3_file hall = q3_sample();
    const file_bytes files[] = {q3_bytes(&hall),
                                corridor_file((corridor_form){.dialect = CLV_DIALECT_QUAKE2})};
    for (size_t i = 0; i < CLV_COUNT_OF(files); i++) {
        clv_level *level = load_bytes(files[i]);
        clv_world *world = clv_world_create(level, NULL);
        clv_movers *movers = clv_movers_create(level, world, CLV_GAME_NORMAL, NULL);
        clv_areas *areas = clv_areas_create(level, NULL);
        const uint32_t door = clv_entity_find(level, "func_door", 0);
        uint32_t open_ticks = 0;
        for (uint32_t tick = 0; tick < 1200; tick++) {
            if (tick == 1) assert_true(clv_movers_use(movers, door));
            clv_movers_tick(movers, &(clv_riders){0}, TICK);
            clv_movers_set_areas(movers, areas);
            const bool is_ajar = clv_length(clv_widen(clv_movers_props(movers, 0.5f).at[0].offset)) > 0;
            assert_int_equal(clv_areas_is_open(areas, 0), is_ajar);
            open_ticks += is_ajar;
        }
        assert_in_range(open_ticks, 240, 1100);
        clv_areas_free(areas);
        clv_movers_free(movers);
        clv_world_free(world);
        clv_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_has_its_own_player),
        cmocka_unit_test(a_jump_pad_throws_its_rider_over_its_target_even_as_it_steers),
        cmocka_unit_test(only_a_triggers_brushes_count_in_quake3),
        cmocka_unit_test(each_games_teleporter_arrives_in_its_own_way),
        cmocka_unit_test(quake3_links_doors_by_team_and_leaves_out_other_kinds_of_game),
        cmocka_unit_test(what_bobs_or_spins_carries_its_rider),
        cmocka_unit_test(a_turning_door_swings_away_from_either_side),
        cmocka_unit_test(a_ladder_is_climbed_hung_on_and_left_at_the_top),
        cmocka_unit_test(a_brush_entity_may_be_water),
        cmocka_unit_test(what_does_less_than_in_its_game_is_told),
        cmocka_unit_test(a_manager_calls_each_target_in_its_time),
        cmocka_unit_test(a_quake2_button_sends_an_elevator_to_its_floor),
        cmocka_unit_test(a_door_shuts_its_area_portal_only_while_it_is_wholly_shut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
