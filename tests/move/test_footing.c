/* The controller on the edges of steps, on slippery floors and on ladders, as a box and as a capsule. */
#include "support/maps.h"

#include <cleave/move.h>

typedef struct {
    clv_world *world;
    clv_move_options options;
    clv_player player;
    int rate, airborne; /* ticks */
} stroll;

static stroll stroll_from(clv_world *world, clv_vec3 origin, bool capsule, int rate) {
    stroll made = {world, clv_move_defaults(), {.origin = origin, .on_ground = true}, rate, 0};
    made.options.capsule = capsule;
    return made;
}

static void go(stroll *who, clv_move_input input, double seconds) {
    const clv_surroundings surroundings = clv_world_surroundings(who->world);
    for (long tick = 0; tick < lround(seconds * who->rate); tick++) {
        clv_player_move(&who->player, &input, 1.0f / (float)who->rate, &who->options, &surroundings);
        assert_false(who->player.crushed);
        who->airborne += !who->player.on_ground;
    }
}

static const clv_move_input idle = {0}, east = {.x = 1}, west = {.x = -1};

static void it_keeps_its_feet_up_and_down_leaning_risers_and_can_stop_on_one(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 4; i++) {
        add_shape(source, ramp_shape(V(40 * i, -256, 16 * i), V(40 * i + 12, 256, 16 * i + 16)), "riser");
        add_box(source, V(40 * i + 12, -256, 16 * i), V(256, 256, 16 * i + 16), "tread");
    }
    clv_world *world = clv_world_create(compile_room(source), NULL);
    for (int trial = 0; trial < 8; trial++) {
        stroll who = stroll_from(world, P(-40, 0, 24.04f), trial % 2, 40 << (trial & 6));
        while (who.player.origin.z < 28) go(&who, (clv_move_input){.x = 0.1f}, 1.0 / who.rate);
        go(&who, idle, 0.1);
        const clv_vec3 perch = who.player.origin;
        assert_true(perch.z < 36);
        go(&who, idle, 0.1);
        assert_true(clv_near(clv_widen(who.player.origin), clv_widen(perch), 1e-3));
        go(&who, east, 0.8);
        assert_near(who.player.origin.z, 24 + 64, 0.05);
        go(&who, west, 1.1);
        assert_near(who.player.origin.z, 24, 0.05);
        assert_int_equal(who.airborne, 0);
    }
    clv_world_free(world);
    map_free(source);
}

static void a_crouched_capsule_gets_over_a_nosing_that_it_fits_under(void **state) {
    map *source = map_with_room();
    add_box(source, V(4, -256, 0), V(256, 256, 18), "step");
    add_box(source, V(0, -256, 17), V(4, 256, 18), "nosing");
    clv_world *world = clv_world_create(compile_room(source), NULL);
    for (int rate = 30; rate < 1000; rate *= 3) {
        stroll who = stroll_from(world, P(-15.98f, 0, 24.04f), true, rate);
        who.player.crouched = true;
        go(&who, (clv_move_input){.x = 1, .crouch = true}, 0.5);
        assert_near(who.player.origin.z, 24 + 18, 0.05);
    }
    clv_world_free(world);
    map_free(source);
}

/* One tick takes it over a whole tread, to where that has sloped up by more than a step. */
static void a_capsule_climbs_sloping_treads_in_long_ticks(void **state) {
    map *source = map_with_room();
    for (int i = 0; i < 4; i++) {
        add_box(source, V(32 * i, -256, 18 * i), V(256, 256, 18 * i + 15), "step");
        add_shape(source, ramp_shape(V(32 * i, -256, 18 * i + 15), V(32 * i + 32, 256, 18 * i + 18)),
                  "tread");
    }
    add_box(source, V(128, -256, 69), V(256, 256, 72), "landing");
    clv_world *world = clv_world_create(compile_room(source), NULL);
    for (int rate = 5; rate <= 10; rate++) {
        stroll who = stroll_from(world, P(-40, 0, 24.04f), true, rate);
        go(&who, east, 3);
        assert_near(who.player.origin.z, 24 + 72, 0.05);
    }
    clv_world_free(world);
    map_free(source);
}

static void a_capsule_slips_round_a_corner_and_off_a_cliff(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, 10, 0), V(50, 60, 100), "pillar");
    clv_world *world = clv_world_create(compile_room(source), NULL);
    for (int capsule = 0; capsule < 2; capsule++) {
        stroll who = stroll_from(world, P(-50, 0, 24), capsule, 60);
        go(&who, east, 1);
        assert_int_equal(who.player.origin.x > 50, capsule);
        who = stroll_from(world, P(-14, 35, 125), capsule, 60);
        go(&who, idle, 1);
        assert_near(who.player.origin.z, capsule ? 24 : 124, 0.05);
    }
    clv_world_free(world);
    map_free(source);
}

static float ice_on(const void *body, const clv_hit *floor) {
    return floor->body == *(const clv_body *)body ? 0.25f : NAN;
}

/* From 320 units a second, at 3200 times the friction each second. */
static void friction_sets_how_far_it_slides(void **state) {
    clv_world *world = clv_world_create(NULL, NULL);
    clv_body floors[2];
    for (int i = 0; i < 2; i++) {
        clv_body_options slab = clv_body_defaults();
        slab.volume = (clv_volume){CLV_AABB, .box = {{-999, -99, -9}, {999, 99, 0}}};
        slab.pose.origin.y = 500.0f * (float)i;
        floors[i] = clv_body_add(world, &slab, NULL);
    }
    const float frictions[] = {1, 0.5f, 4};
    for (int trial = 0; trial < 6; trial++) {
        stroll who = stroll_from(world, P(0, trial % 2 ? 500 : 0, 24.04f), trial < 2, 500);
        who.options.friction = frictions[trial / 2];
        who.options.floor_friction = ice_on;
        who.options.friction_context = &floors[1];
        who.player.velocity.x = 320;
        go(&who, idle, 1);
        assert_near(who.player.origin.x, 16 / who.options.friction * (trial % 2 ? 4 : 1), 0.5);
    }
    stroll who = stroll_from(world, P(0, 0, 24.04f), false, 100);
    who.options.friction = 0;
    go(&who, east, 0.5);
    go(&who, idle, 1);
    assert_near(who.player.velocity.x, 0.5 * 320 * who.options.air_acceleration, 1e-2);
    const clv_player before = who.player;
    who.options.friction = NAN;
    go(&who, east, 1);
    assert_near(who.player.origin.x, before.origin.x, 0);
    clv_world_free(world);
}

static void a_slick_texture_has_no_friction(void **state) {
    map *source = map_with_room();
    clv_level *level = compile_room(source);
    const clv_hit floor = clv_cast_ray(level, P(0, 0, 9), P(0, 0, -9), CLV_SOLID);
    assert_near(clv_level_friction(level, &floor), 1, 0);
    level->materials.at[floor.texture].traits.texture_flags |= CLV_TEXTURE_SLICK;
    assert_near(clv_level_friction(level, &floor), 0, 0);
    assert_near(clv_level_friction(level, &(clv_hit){.texture = CLV_NONE}), 1, 0);
    map_free(source);
}

/* A Quake level has no ladders of its own, so a game makes them: of a volume, or of any brush model. */
static void it_climbs_hangs_on_and_goes_down_a_games_own_ladder(void **state) {
    map *source = map_with_room();
    add_box(source, V(50, -256, 0), V(256, 256, 150), "cliff");
    add_entity(source, "func_ladder");
    add_box(source, V(48, -20, 0), V(50, 20, 150), "rungs");
    compile_room(source);
    for (int trial = 0; trial < 12; trial++) {
        clv_world *world = clv_world_create(source->level, NULL);
        clv_body_options ladder = clv_body_defaults();
        ladder.contents = CLV_LADDER;
        if (trial % 4 < 2)
            ladder.model = 1;
        else
            ladder.volume = (clv_volume){CLV_AABB, .box = {{48, -20, 0}, {50, 20, 150}}};
        const clv_body body = clv_body_add(world, &ladder, NULL);
        stroll who = stroll_from(world, P(20, 0, 24.04f), trial % 2, 30 << (trial / 4 * 2));
        go(&who, east, 0.5);
        go(&who, idle, 0.1);
        const float height = who.player.origin.z;
        assert_true(who.player.on_ladder && height > 90);
        go(&who, idle, 0.5);
        assert_near(who.player.origin.z, height, 1e-3);
        go(&who, (clv_move_input){.x = 1, .z = -1}, 0.2);
        assert_near(who.player.origin.z, height - 40, 0.5);

        assert_true(clv_body_move(world, body, &(clv_pose){.origin.y = 100}, NULL));
        assert_true(clv_player_push(&who.player, world, body, &(clv_pose){0}, &who.options));
        assert_near(who.player.origin.y, 100, 1e-3);
        go(&who, east, 1.5);
        assert_true(who.player.on_ground && !who.player.on_ladder);
        assert_near(who.player.origin.z, 174, 0.05);

        who = stroll_from(world, P(31, 100, 100), trial % 2, who.rate);
        who.player.on_ground = false;
        go(&who, west, 1);
        assert_near(who.player.origin.z, 24, 0.05);
        clv_world_free(world);
    }
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_its_feet_up_and_down_leaning_risers_and_can_stop_on_one),
        cmocka_unit_test(a_crouched_capsule_gets_over_a_nosing_that_it_fits_under),
        cmocka_unit_test(a_capsule_climbs_sloping_treads_in_long_ticks),
        cmocka_unit_test(a_capsule_slips_round_a_corner_and_off_a_cliff),
        cmocka_unit_test(friction_sets_how_far_it_slides),
        cmocka_unit_test(a_slick_texture_has_no_friction),
        cmocka_unit_test(it_climbs_hangs_on_and_goes_down_a_games_own_ladder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
