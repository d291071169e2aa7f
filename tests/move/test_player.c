/* The controller on still ground: each way that such controllers are known to fail. */
#include "support/files.h"
#include "support/oracles.h"

#include <cleave/move.h>

#define FLOOR (24 + CLV_SWEEP_GAP)

typedef struct {
    const clv_level *level;
    clv_player player;
    int rate;
    double highest;
    int airborne; /* ticks */
} walker;

static walker walker_at(const clv_level *level, clv_vec3 origin, int rate) {
    return (walker){level, {.origin = origin}, rate, -INFINITY, 0};
}

static void go(walker *who, clv_move_input input, double seconds) {
    const clv_move_options options = clv_move_defaults();
    const clv_surroundings surroundings = clv_level_surroundings(who->level);
    for (long tick = 0; tick < lround(seconds * who->rate); tick++) {
        clv_player_move(&who->player, &input, 1.0f / (float)who->rate, &options, &surroundings);
        const clv_sweep here = {.from = who->player.origin,
                                .to = who->player.origin,
                                .box = clv_player_box(&who->player, &options),
                                .mask = CLV_BLOCKS_PLAYER};
        assert_false(clv_sweep_box(who->level, &here).start_solid);
        who->highest = fmax(who->highest, who->player.origin.z);
        who->airborne += !who->player.on_ground;
    }
}

static const clv_move_input still = {0}, east = {.x = 1}, west = {.x = -1};

static void it_falls_lands_rests_and_jumps_alike_at_any_rate(void **state) {
    map *source = map_with_room();
    for (int rate = 40; rate <= 1000; rate *= 5) {
        walker who = walker_at(source->level ? source->level : compile_room(source), P(0, 0, 200), rate);
        go(&who, still, 0.5);
        assert_near(who.player.origin.z, 200 - 800 * 0.5 * 0.5 / 2, 0.01);
        go(&who, still, 1);
        assert_true(who.player.on_ground);
        assert_near(who.player.origin.z, FLOOR, 1e-4);
        who.highest = 0;
        go(&who, (clv_move_input){.jump = true}, 0.1);
        go(&who, still, 1);
        assert_near(who.highest - FLOOR, 270.0 * 270 / (2 * 800), 0.1);
        assert_near(clv_length(clv_sub(clv_widen(who.player.origin), V(0, 0, FLOOR))), 0, CLV_SWEEP_GAP);
    }
    map_free(source);
}

static void it_slides_along_a_wall_and_settles_in_a_sharp_corner(void **state) {
    map *source = map_with_room();
    const frame turn = {{V(cos(0.3), sin(0.3), 0), V(-sin(0.3), cos(0.3), 0), V(0, 0, 1)}, V(256, 256, 0)};
    add_shape(source, shape_in_frame(&turn, box_shape(V(-400, -16, 0), V(0, 0, 256))), "slant");
    add_point(source, "info_player_start", V(-200, 220, 24));
    walker who = walker_at(compile(source), P(-200, -239, 24), 120);
    go(&who, (clv_move_input){.x = 0.8f, .y = -0.6f}, 1);
    assert_near(who.player.origin.y, -240, 0.05);
    assert_near(who.player.velocity.x, 0.8 * 320, 0.5);
    who = walker_at(source->level, P(-200, 220, 24), 120);
    go(&who, east, 3);
    const clv_vec3 corner = who.player.origin;
    assert_near(corner.x, 256 - 16 - 32 / tan(0.3), 1);
    go(&who, east, 1);
    assert_near(clv_length(clv_sub(clv_widen(who.player.origin), clv_widen(corner))), 0, 0.05);
    go(&who, west, 0.5);
    assert_true(who.player.origin.x < corner.x - 100);
    map_free(source);
}

static void it_climbs_steps_up_to_the_limit_and_keeps_its_feet_going_down(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 5; i++) add_box(source, V(32 * i, -256, 0), V(256, -100, 18 * (i + 1)), "stair");
    add_box(source, V(0, 100, 0), V(256, 256, 18.5), "ledge");
    const clv_level *level = compile_room(source);
    for (int rate = 30; rate <= 1000; rate *= 3) {
        walker who = walker_at(level, P(-100, -180, 24), rate);
        go(&who, still, 0.2);
        who.airborne = 0;
        go(&who, east, 2);
        assert_near(who.player.origin.z, FLOOR + 90, 1e-3);
        go(&who, west, 2);
        assert_near(who.player.origin.z, FLOOR, 1e-3);
        assert_int_equal(who.airborne, 0);
        who = walker_at(level, P(-100, 180, 24), rate);
        go(&who, east, 1);
        assert_near(who.player.origin.x, -16, 0.05);
    }
    map_free(source);
}

static void it_walks_gentle_slopes_and_slides_off_steep_ones(void **state) {
    map *source = map_with_room();
    add_shape(source, ramp_shape(V(0, -256, 0), V(256, -100, 128)), "gentle");
    add_shape(source, ramp_shape(V(128, 100, 0), V(256, 256, 180)), "steep");
    walker who = walker_at(compile_room(source), P(-100, -180, 24), 120);
    go(&who, east, 0.7);
    go(&who, still, 0.5);
    const clv_vec3 rest = who.player.origin;
    assert_near(rest.z, 24 + (rest.x + 16) / 2, 0.1);
    assert_true(rest.x > 80);
    go(&who, still, 2);
    assert_near(clv_length(clv_sub(clv_widen(who.player.origin), clv_widen(rest))), 0, 1e-3);
    who = walker_at(source->level, P(0, 180, 24), 120);
    go(&who, east, 2);
    assert_true(who.highest < FLOOR + 1);
    who = walker_at(source->level, P(200, 180, 200), 120);
    go(&who, still, 2);
    assert_near(who.player.origin.z, FLOOR, 0.1);
    map_free(source);
}

static void it_frees_itself_from_solid(void **state) {
    map *source = map_with_room();
    walker who = walker_at(compile_room(source), P(0, 0, 20), 120);
    go(&who, still, 0.5);
    assert_near(who.player.origin.z, FLOOR, CLV_SWEEP_GAP);
    who = walker_at(source->level, P(-250, 262, 3), 120); /* in three walls at once */
    go(&who, still, 0.1);
    assert_near(clv_length(clv_sub(clv_widen(who.player.origin), V(-240, 240, 24))), 0, 0.1);
    const clv_move_options options = clv_move_defaults();
    const clv_surroundings surroundings = clv_level_surroundings(source->level);
    clv_player lost = {.origin = {900, 0, 0}};
    clv_player_move(&lost, &east, 0.1f, &options, &surroundings);
    assert_true(lost.crushed);
    assert_near(lost.origin.x, 900, 0);
    map_free(source);
}

static double distance(clv_vec3 a, clv_vec3 b) {
    return clv_length(clv_sub(clv_widen(a), clv_widen(b)));
}

static void it_neither_shakes_in_corners_nor_snags_on_seams(void **state) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 12; trial++) {
        map *source = map_new();
        add_room(source, V(-900, -900, -64), V(900, 900, 256));
        const double yaw = trial ? uniform(&seed, 0, 7) : 0, opening = uniform(&seed, 0.2, 2.8);
        const frame street = {{V(cos(yaw), sin(yaw), 0), V(-sin(yaw), cos(yaw), 0), V(0, 0, 1)}, V(0, 0, 0)};
        const double end = yaw - opening;
        const frame across = {{V(cos(end), sin(end), 0), V(-sin(end), cos(end), 0), V(0, 0, 1)},
                              in_frame(&street, V(300, 0, 0))};
        for (int x = -500; x < 400; x += 50) { /* tiles, whose rows do not line up */
            add_shape(source, shape_in_frame(&street, box_shape(V(x, 0, -16), V(x + 50, 20, 0))), "tile");
            add_shape(source, shape_in_frame(&street, box_shape(V(x - 13, 20, -16), V(x + 37, 200, 0))),
                      "tile");
            add_shape(source, shape_in_frame(&street, box_shape(V(x, -16, 0), V(x + 50, 0, 90))), "wall");
        }
        add_shape(source, shape_in_frame(&across, box_shape(V(-300, 0, 0), V(20, 16, 90))), "end");
        const clv_vec start = in_frame(&street, V(-470, 24, 24)), way = in_frame(&street, V(0.998, -0.06, 0));
        add_point(source, "info_player_start", clv_add(start, V(0, 0, 150)));
        walker who = walker_at(compile(source), clv_narrow(start), trial % 2 ? 60 : 1000);
        const clv_move_input along = {.x = (float)way.x, .y = (float)way.y};
        go(&who, still, 0.1);
        go(&who, along, 0.2);
        who.airborne = 0;
        for (int tick = 0; tick < who.rate; tick++) {
            const clv_vec3 before = who.player.origin;
            go(&who, along, 1.0 / who.rate);
            assert_near(distance(before, who.player.origin) * who.rate, 319, 3);
        }
        assert_int_equal(who.airborne, 0);
        const clv_vec inward = in_frame(&street, V(cos(opening / 2), -sin(opening / 2), 0));
        const clv_move_input into_corner = {.x = (float)inward.x, .y = (float)inward.y};
        go(&who, along, 1.2);
        go(&who, into_corner, 1.5);
        const clv_vec3 corner = who.player.origin;
        for (int tick = 0; tick < 30; tick++) {
            go(&who, into_corner, 1.0 / who.rate);
            assert_near(distance(corner, who.player.origin), 0, 1e-3);
        }
        map_free(source);
    }
}

static void no_speed_takes_it_through_a_thin_wall(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, -256, 0), V(0.25, 256, 256), "sheet");
    add_point(source, "light", V(-100, 0, 100));
    add_point(source, "light", V(100, 0, 100));
    compile(source);
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        walker who = walker_at(source->level, P(-100, 0, 100), 60);
        who.player.velocity = clv_narrow(clv_scale(random_direction(&seed), pow(10, uniform(&seed, 3, 9))));
        go(&who, still, 0.1);
        assert_true(who.player.origin.x <= -16);
    }
    map_free(source);
}

static void a_jump_up_a_slope_is_never_swallowed_and_a_wedge_can_be_jumped_from(void **state) {
    map *source = map_with_room();
    add_shape(source, ramp_shape(V(0, -256, 0), V(256, -100, 128)), "gentle");
    const frame back = {{V(-1, 0, 0), V(0, -1, 0), V(0, 0, 1)}, V(0, 356, 0)};
    add_shape(source, ramp_shape(V(0, 100, 0), V(60, 256, 150)), "steep");
    add_shape(source, shape_in_frame(&back, ramp_shape(V(0, 100, 0), V(60, 256, 150))), "steep");
    compile_room(source);
    for (int rate = 30; rate <= 1000; rate *= 3) {
        walker who = walker_at(source->level, P(-100, -180, 24), rate);
        go(&who, east, 0.6);
        go(&who, (clv_move_input){.x = 1, .jump = true}, 1.0 / rate);
        assert_false(who.player.on_ground);
        who = walker_at(source->level, P(5, 180, 150), rate);
        go(&who, still, 1.5);
        const clv_vec3 rest = who.player.origin;
        assert_near(rest.z, 24 + 40, 0.2);
        go(&who, still, 0.5);
        assert_near(distance(rest, who.player.origin), 0, 1e-3);
        who.highest = 0;
        go(&who, (clv_move_input){.jump = true}, 0.4);
        assert_true(who.highest > rest.z + 40);
    }
    map_free(source);
}

static void it_crouches_under_a_beam_and_stands_only_where_there_is_room(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, -256, 40), V(100, 256, 256), "beam");
    walker who = walker_at(compile_room(source), P(-100, 0, 24), 60);
    const clv_move_options options = clv_move_defaults();
    go(&who, east, 1);
    assert_near(who.player.origin.x, -16, 0.05);
    go(&who, (clv_move_input){.x = 1, .crouch = true}, 0.5);
    assert_near(who.player.velocity.x, options.crouch_speed, 1e-3);
    go(&who, still, 0.2);
    assert_true(who.player.crouched);
    assert_near(clv_player_eye(&who.player, &options).z, FLOOR + 22 - 24, CLV_SWEEP_GAP);
    go(&who, east, 1);
    assert_false(who.player.crouched);
    map_free(source);
}

static void it_sinks_swims_and_climbs_out_at_a_bank(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(-100, 256, 128), "*slime");
    add_box(source, V(-100, -256, 0), V(100, 256, 128), "*slime");
    add_box(source, V(100, -256, 0), V(256, 256, 140), "bank");
    compile_room(source);
    for (int rate = 30; rate <= 1000; rate *= 3) {
        walker who = walker_at(source->level, P(-100, 0, 200), rate);
        go(&who, still, 1.2);
        assert_int_equal(who.player.liquid, CLV_SLIME);
        assert_int_equal(who.player.immersion, CLV_SUBMERGED);
        assert_near(who.player.velocity.z, -clv_move_defaults().sink_speed, 1e-3);
        go(&who, (clv_move_input){.z = -1}, 1);
        assert_true(who.player.on_ground);
        go(&who, (clv_move_input){.x = 1, .z = 1}, 3);
        assert_near(who.player.origin.x, 84, 0.05);
        assert_near(who.player.origin.z, 128, 20);
        go(&who, (clv_move_input){.x = 1, .jump = true}, 1.5);
        go(&who, still, 1);
        assert_int_equal(who.player.immersion, CLV_DRY);
        assert_near(who.player.origin.z, 140 + FLOOR, CLV_SWEEP_GAP);
    }
    map_free(source);
}

static void a_saved_state_replays_the_same_and_nonsense_changes_nothing(void **state) {
    map *source = map_with_maze(3);
    walker who = walker_at(compile(source), P(24, 24, 24), 60);
    const clv_move_input input = {.x = 0.6f, .y = 0.8f, .jump = true};
    go(&who, input, 1);
    walker again = who;
    go(&who, input, 3);
    go(&again, input, 3);
    go(&again, (clv_move_input){.x = NAN}, 1);
    assert_near(distance(who.player.origin, again.player.origin), 0, 0);
    assert_near(distance(who.player.velocity, again.player.velocity), 0, 0);
    map_free(source);
}

static void every_room_of_the_sample_can_be_walked_to(void **state) {
    static const float tour[][3] = {{-104, -224, 0},  {-104, -336, 0},   {-512, -336, 0}, {-512, 48, 192},
                                    {-660, 48, 192},  {-512, 48, 192},   {-512, -336, 0}, {-336, -336, 0},
                                    {-336, 336, 0},   {0, 336, 0},       {0, 1140, 32},   {0, 336, 0},
                                    {832, 336, -128}, {832, -528, -128}, {336, -528, 0},  {336, -336, 0},
                                    {0, -336, 0},     {0, -60, -16}};
    clv_level *own = compile_sample(), *foreign = load_bytes(without_bspx(own));
    for (const clv_level *level = own; level; level = level == own ? foreign : NULL) {
        walker who = walker_at(level, P(-176, -224, 24), 60);
        for (size_t stop = 0; stop < CLV_COUNT_OF(tour); stop++) {
            clv_vec way = V(99, 0, 0);
            for (int tick = 0; tick < 600 && clv_length(way) > 4; tick++) {
                way = V(tour[stop][0] - who.player.origin.x, tour[stop][1] - who.player.origin.y, 0);
                go(&who, (clv_move_input){.x = (float)way.x / 32, .y = (float)way.y / 32}, 1.0 / 60);
            }
            if (clv_length(way) > 4) fail_msg("stuck %g units from stop %zu", clv_length(way), stop);
            assert_near(who.player.origin.z, tour[stop][2] + FLOOR, 17);
        }
    }
    clv_level_free(foreign);
    clv_level_free(own);
}

static void random_walks_never_end_in_a_wall(void **state) {
    map *source = map_with_maze(11);
    clv_level *foreign = load_bytes(without_bspx(compile(source)));
    uint64_t seed = 12;
    for (const clv_level *level = source->level; level; level = level == foreign ? NULL : foreign) {
        walker who = walker_at(level, P(24, 24, 24), 60);
        double travelled = 0;
        for (int leg = 0; leg < 300; leg++) {
            const clv_vec way = random_direction(&seed), before = clv_widen(who.player.origin);
            go(&who, (clv_move_input){.x = (float)(9 * way.x), .y = (float)(9 * way.y), .jump = way.z > 0.6},
               1);
            travelled += clv_length(clv_sub(clv_widen(who.player.origin), before));
        }
        assert_true(travelled > 300 * 100);
    }
    clv_level_free(foreign);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_falls_lands_rests_and_jumps_alike_at_any_rate),
        cmocka_unit_test(it_slides_along_a_wall_and_settles_in_a_sharp_corner),
        cmocka_unit_test(it_climbs_steps_up_to_the_limit_and_keeps_its_feet_going_down),
        cmocka_unit_test(it_walks_gentle_slopes_and_slides_off_steep_ones),
        cmocka_unit_test(it_frees_itself_from_solid),
        cmocka_unit_test(it_neither_shakes_in_corners_nor_snags_on_seams),
        cmocka_unit_test(no_speed_takes_it_through_a_thin_wall),
        cmocka_unit_test(a_jump_up_a_slope_is_never_swallowed_and_a_wedge_can_be_jumped_from),
        cmocka_unit_test(it_crouches_under_a_beam_and_stands_only_where_there_is_room),
        cmocka_unit_test(it_sinks_swims_and_climbs_out_at_a_bank),
        cmocka_unit_test(a_saved_state_replays_the_same_and_nonsense_changes_nothing),
        cmocka_unit_test(every_room_of_the_sample_can_be_walked_to),
        cmocka_unit_test(random_walks_never_end_in_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
