/* What a moving body does to a player. */
#include "support/maps.h"

#include <cleave/move.h>

/* A room with one brush model that moves, and a player. */
typedef struct {
    map *source;
    clv_world *world;
    clv_body body;
    clv_pose pose;
    clv_player player;
    int rate, refusals;
} push_scene;

/* The model is the source's last entity. */
static push_scene open_scene(map *source, clv_vec3 origin, int rate) {
    push_scene made = {source, clv_world_create(compile_room(source), NULL), .player.origin = origin,
                       .rate = rate};
    clv_body_options options = clv_body_defaults();
    options.model = 1;
    made.body = clv_body_add(made.world, &options, NULL);
    return made;
}

static void close_scene(push_scene *scene) {
    clv_world_free(scene->world);
    map_free(scene->source);
}

/* The model moves at some speed, and stops for as long as it would crush the player. */
static void play(push_scene *scene, clv_vec velocity, double yaw_speed, clv_move_input input,
                 double seconds) {
    const clv_move_options options = clv_move_defaults();
    const clv_surroundings surroundings = clv_world_surroundings(scene->world);
    for (long tick = 0; tick < lround(seconds * scene->rate); tick++) {
        const clv_pose before = scene->pose;
        scene->pose.origin = clv_narrow(clv_along(clv_widen(before.origin), velocity, 1.0 / scene->rate));
        scene->pose.angles.y += (float)(yaw_speed / scene->rate);
        assert_true(clv_body_move(scene->world, scene->body, &scene->pose, NULL));
        if (!clv_player_push(&scene->player, scene->world, scene->body, &before, &options)) {
            assert_true(scene->player.crushed);
            scene->refusals++;
            scene->pose = before;
            assert_true(clv_body_move(scene->world, scene->body, &before, NULL));
        }
        const clv_sweep place = {.from = scene->player.origin, .box = options.box, .mask = CLV_BLOCKS_PLAYER};
        assert_false(clv_world_overlap(scene->world, &place).overlaps);
        clv_player_move(&scene->player, &input, 1.0f / (float)scene->rate, &options, &surroundings);
        assert_false(scene->player.crushed);
    }
}

static map *room_with_model(clv_vec low, clv_vec high) {
    map *source = map_with_room();
    add_box(source, V(100, 100, 100), V(120, 256, 256), "screen");
    add_entity(source, "func_door");
    add_box(source, low, high, "metal");
    return source;
}

static const clv_move_input idle = {0};
#define AT_REST V(0, 0, 0)

static void an_idle_rider_goes_up_down_and_along_until_the_ceiling(void **state) {
    for (int rate = 30; rate <= 1000; rate *= 3) {
        push_scene scene = open_scene(room_with_model(V(-64, -64, 0), V(64, 64, 8)), P(10, 0, 33), rate);
        play(&scene, AT_REST, 0, idle, 0.2);
        const clv_vec speeds[] = {V(0, 0, 300), V(0, 0, -1200), V(-400, 100, 0), V(0, 0, 20)};
        for (int leg = 0; leg < 4; leg++) {
            play(&scene, speeds[leg], 0, idle, leg ? 0.1 : 0.5);
            assert_int_equal(scene.player.ground, scene.body);
            assert_true(
                clv_near(clv_widen(clv_pose_local(&scene.pose, scene.player.origin)), V(10, 0, 32), 0.05));
        }
        assert_int_equal(scene.refusals, 0);
        play(&scene, V(0, 0, 300), 0, idle, 1);
        assert_true(scene.refusals > 0);
        assert_near(scene.player.origin.z, 256 - 32 - 150.0 / rate, 150.0 / rate + 0.05);
        close_scene(&scene);
    }
}

/* Back and forth, with a rider who is put down a little above it, and then jumps and walks about. */
static void a_train_of_any_speed_keeps_its_rider(void **state) {
    for (int trial = 0; trial < 12; trial++) {
        map *source = map_new();
        add_room(source, V(-30000, -256, 0), V(30000, 256, 1500));
        add_point(source, "info_player_start", V(0, 0, 500));
        add_entity(source, "func_train");
        add_box(source, V(-64, -64, 100), V(64, 64, 108), "deck");
        add_box(source, V(-72, -64, 100), V(-64, 64, 200), "wall");
        push_scene scene = {source, clv_world_create(compile(source), NULL), .player.origin = P(0, 0, 140),
                            .rate = trial % 2 ? 30 : 240};
        clv_body_options options = clv_body_defaults();
        options.model = 1;
        scene.body = clv_body_add(scene.world, &options, NULL);
        const clv_vec velocity = V(100 * pow(3, trial / 2.0 - 1) * (trial % 3 ? 1 : -1), 0, trial % 4 * 20);
        play(&scene, velocity, 0, idle, 0.4);
        play(&scene, velocity, 0, (clv_move_input){.jump = true}, 0.1);
        assert_false(scene.player.on_ground);
        play(&scene, velocity, 0, idle, 0.5);
        play(&scene, clv_scale(velocity, -1), 0, idle, 0.5);
        assert_int_equal(scene.player.ground, scene.body);
        assert_true(clv_near(clv_widen(clv_pose_local(&scene.pose, scene.player.origin)), V(0, 0, 132), 0.2));
        play(&scene, velocity, 0, (clv_move_input){.x = -1}, 0.5);
        assert_true(
            clv_near(clv_widen(clv_pose_local(&scene.pose, scene.player.origin)), V(-48, 0, 132), 0.2));
        assert_int_equal(scene.refusals, 0);
        close_scene(&scene);
    }
}

static void one_who_jumps_over_a_passing_train_is_not_taken_along(void **state) {
    push_scene scene = open_scene(room_with_model(V(-200, -64, 0), V(-100, 64, 8)), P(0, 0, 24), 60);
    play(&scene, AT_REST, 0, idle, 0.2);
    play(&scene, AT_REST, 0, (clv_move_input){.jump = true}, 0.2);
    play(&scene, V(1500, 0, 0), 0, idle, 0.2);
    play(&scene, AT_REST, 0, idle, 0.5);
    assert_true(clv_near(clv_widen(scene.player.origin), V(0, 0, 24), 0.05));
    close_scene(&scene);
}

static void a_rider_is_not_carried_through_a_wall(void **state) {
    push_scene scene = open_scene(room_with_model(V(-200, 100, 80), V(50, 250, 90)), P(0, 180, 115), 60);
    play(&scene, AT_REST, 0, idle, 0.2);
    play(&scene, V(400, 0, 0), 0, idle, 0.5);
    assert_near(scene.player.origin.x, 84, 0.05);
    assert_int_equal(scene.refusals, 0);
    close_scene(&scene);
}

static void a_door_of_any_speed_pushes_an_idle_player_and_then_crushes(void **state) {
    const double speeds[] = {2, 100, 3000, 12000, 30000};
    for (size_t i = 0; i < CLV_COUNT_OF(speeds); i++) {
        push_scene scene = open_scene(room_with_model(V(-18, -256, 0), V(-17, 0, 128)), P(0, -100, 24), 60);
        play(&scene, AT_REST, 0, idle, 0.2);
        play(&scene, V(speeds[i], 0, 0), 0, idle, 3);
        assert_near(scene.player.origin.x, fmax(scene.pose.origin.x - 1, 0), 0.05);
        assert_near(scene.player.origin.y, -100, 1e-3);
        assert_near(scene.pose.origin.x, fmin(3 * speeds[i], 241), speeds[i] / 60 + 0.05);
        assert_int_equal(scene.refusals > 0, i > 0);
        close_scene(&scene);
    }
}

static void a_door_that_slides_past_or_away_leaves_the_player_be(void **state) {
    push_scene scene = open_scene(room_with_model(V(20, -200, 0), V(30, 0, 128)), P(0, -100, 24), 60);
    play(&scene, AT_REST, 0, (clv_move_input){.x = 1}, 0.5);
    const clv_vec against = clv_widen(scene.player.origin);
    play(&scene, V(0, 50, 50), 0, (clv_move_input){.x = 1}, 0.5);
    play(&scene, V(50, 0, 0), 0, idle, 0.5);
    assert_true(clv_near(clv_widen(scene.player.origin), against, 0.05));
    assert_int_equal(scene.refusals, 0);
    close_scene(&scene);
}

static void a_turntable_carries_and_a_turning_blade_pushes(void **state) {
    push_scene scene = open_scene(room_with_model(V(-90, -90, 0), V(90, 90, 8)), P(60, 0, 33), 60);
    play(&scene, AT_REST, 0, idle, 0.2);
    play(&scene, AT_REST, 90, idle, 1);
    assert_true(clv_near(clv_widen(scene.player.origin), V(0, 60, 32), 0.05));
    close_scene(&scene);
    for (int rate = 30; rate <= 1000; rate *= 3) {
        scene = open_scene(room_with_model(V(-150, -2, 0), V(150, 2, 90)), P(80, 30, 24), rate);
        play(&scene, AT_REST, 90, idle, 1);
        assert_int_equal(scene.refusals, 0);
        assert_near(scene.player.origin.x, -18, 0.1);
        close_scene(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_rider_goes_up_down_and_along_until_the_ceiling),
        cmocka_unit_test(a_train_of_any_speed_keeps_its_rider),
        cmocka_unit_test(one_who_jumps_over_a_passing_train_is_not_taken_along),
        cmocka_unit_test(a_rider_is_not_carried_through_a_wall),
        cmocka_unit_test(a_door_of_any_speed_pushes_an_idle_player_and_then_crushes),
        cmocka_unit_test(a_door_that_slides_past_or_away_leaves_the_player_be),
        cmocka_unit_test(a_turntable_carries_and_a_turning_blade_pushes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
