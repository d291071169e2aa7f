/* A save reaches the screen in steps, and ends as a cold compile's level. */
#include "support/files.h"
#include "support/screen.h"
#include "walk/session/pointing.h"
#include "walk/world/watcher.h"

typedef struct {
    double lamp_x, pillar_x;
    int door_speed;
    bool bounces, leaks;
    const char *door_texture;
} plan;

enum { DOOR = 1 }; /* its entity */

static const plan bouncing = {-100, -200, 100, true, false, "oak"};

/* It has two warnings: of textures that are missing, and of a key. */
static void save(plan wanted) {
    map *source = map_new();
    add_text(source, "\"_bounce\" \"%d\"\n", wanted.bounces);
    add_room(source, V(-256, -256, 0), V(256, 256, 256));
    add_box(source, V(wanted.pillar_x, 128, 0), V(wanted.pillar_x + 32, 160, 256), "wall");
    add_entity(source, "func_door");
    add_text(source, "\"angle\" \"-1\"\n\"wait\" \"-1\"\n\"speed\" \"%d\"\n", wanted.door_speed);
    add_box(source, V(200, -32, 0), V(216, 32, 96), wanted.door_texture);
    add_point(source, "light", V(wanted.lamp_x, 0, 128));
    add_text(source, "\"targetname\" \"lamp\"\n\"spawnflags\" \"1\"\n");
    add_point(source, "light", V(wanted.lamp_x, 64, 128));
    add_text(source, "\"wait\" \"soon\"\n");
    add_point(source, "info_player_start", V(0, 0, 32));
    if (wanted.leaks) add_point(source, "info_player_coop", V(1000, 0, 32));
    add_text(source, "}\n");
    write_scratch("edited.map", source->text, source->size);
    map_free(source);
}

static level_source cached_source(void) {
    level_source source = {scratch_path("edited.map"), .options = clv_compile_defaults()};
    source.options.cache = clv_cache_create(NULL);
    return source;
}

static clv_level *compile_cold(const level_source *source) {
    clv_compile_options options = source->options;
    options.cache = NULL;
    return clv_compile(source->path, &options, NULL);
}

static void assert_is_cold_compile(const level_source *source, const clv_level *level) {
    clv_level *cold = compile_cold(source);
    assert_same_bytes(saved_bytes(level), saved_bytes(cold));
    clv_level_free(cold);
}

/* `expected` has G for a step with only geometry, D for a draft and F for the full level. */
static void check_steps(loader *load, plan wanted, const char *expected) {
    save(wanted);
    char steps[8] = "";
    for (uint32_t i = 0; i < 4 && (!i || load->lacks); i++) {
        loaded_level loaded = loader_step(load);
        assert_non_null(loaded.level);
        steps[i] = 'G';
        if (loaded.lacks == LACKS_BOUNCE) steps[i] = 'D';
        if (loaded.lacks == LACKS_NOTHING) steps[i] = 'F';
        const clv_level_info has = clv_level_describe(loaded.level);
        assert_int_equal(has.light_samples > 0, steps[i] != 'G' && load->source->options.light.enabled);
        assert_int_equal(loaded.refines, i > 0);
        assert_int_equal(loaded.warnings.count, 2 + wanted.leaks);
        if (steps[i] == 'G') assert_int_equal(has.pvs_bytes, 0);
        if (steps[i] == 'F') assert_is_cold_compile(load->source, loaded.level);
        loaded_level_free(&loaded);
    }
    assert_string_equal(steps, expected);
}

static void each_save_takes_only_the_steps_that_add_something(void **state) {
    level_source source = cached_source();
    loader load = {.source = &source};
    plan wanted = bouncing;
    check_steps(&load, wanted, "GDF");
    wanted.lamp_x = 50;
    check_steps(&load, wanted, "DF");
    wanted.bounces = false;
    check_steps(&load, wanted, "F");
    wanted.pillar_x = -100;
    check_steps(&load, wanted, "GF");
    source.options.light.enabled = false;
    check_steps(&load, bouncing, "GF");
    source.options.vis = CLV_VIS_NONE;
    check_steps(&load, wanted, "F");
    clv_cache_free(source.options.cache);
    source.options = clv_compile_defaults();
    check_steps(&load, bouncing, "F");
    loader_close(&load);
}

static void a_level_that_no_cache_keeps_goes_unlit_only_once(void **state) {
    level_source source = cached_source();
    source.options.allow_leaks = true;
    loader load = {.source = &source};
    plan wanted = bouncing;
    wanted.leaks = true;
    check_steps(&load, wanted, "GDF");
    wanted.lamp_x = 50;
    check_steps(&load, wanted, "DF");
    loader_close(&load);
    clv_cache_free(source.options.cache);
}

static void a_save_between_steps_stops_them(void **state) {
    const level_source source = cached_source();
    loader load = {.source = &source};
    save(bouncing);
    loaded_level loaded = loader_step(&load);
    loaded_level_free(&loaded);
    plan wanted = bouncing;
    wanted.pillar_x = 8;
    save(wanted);
    loaded = loader_step(&load);
    assert_true(!loaded.level && loaded.error.code == CLV_ERROR_STOPPED);
    check_steps(&load, wanted, "GDF");
    loader_close(&load);
    clv_cache_free(source.options.cache);
}

static void finish_steps(loader *load, session *walk) {
    do session_reload(walk, loader_step(load));
    while (load->lacks);
    assert_true(walk->failure.until <= walk->clock);
}

static float door_height(session *walk) {
    world_pose(&walk->place, walk->clock, 1);
    return walk->place.model_poses[1].origin.z;
}

static void open_first_step(session *walk, void **state, loader *load) {
    const settings chosen = settings_defaults();
    assert_true(session_open(walk, *state, loader_step(load), CLV_GAME_NORMAL, &chosen, NULL));
}

static void doors_boxes_and_switches_outlast_new_light(void **state) {
    const level_source source = cached_source();
    loader load = {.source = &source};
    plan wanted = bouncing;
    save(wanted);
    session walk;
    open_first_step(&walk, state, &load);
    look_from(&walk, P(0, 0, 46), 180, 30);
    point_and_drop(&walk, 0.5f, 0.5f);
    clv_movers_use(walk.place.movers, DOOR);
    session_advance(&walk, &(steering){0}, 2);
    for (uint32_t round = 0; round < 2; round++) {
        finish_steps(&load, &walk);
        assert_near(door_height(&walk), 96 - 8, 0.1);
        assert_near(walk.place.atmosphere.styles[32], 0, 0); /* the lamp that starts off */
        assert_int_equal(walk.place.boxes.all.count, 1);
        wanted.lamp_x = 50;
        save(wanted);
    }
    wanted.door_speed = 50;
    save(wanted);
    finish_steps(&load, &walk);
    assert_near(door_height(&walk), 0, 0);
    assert_int_equal(walk.place.boxes.all.count, 0);
    session_close(&walk);
    loader_close(&load);
    clv_cache_free(source.options.cache);
}

static void the_picture_ends_as_a_fresh_one(void **state) {
    static picture before, after;
    const level_source source = cached_source();
    loader load = {.source = &source};
    save(bouncing);
    session walk, fresh;
    open_first_step(&walk, state, &load);
    const plan plans[] = {bouncing, {100, -200, 100, true, false, "oak"}, {100, 0, 100, true, false, "sky1"}};
    for (size_t i = 0; i < CLV_COUNT_OF(plans); i++) {
        before = *draw(&walk);
        if (i) save(plans[i]);
        finish_steps(&load, &walk);
        walk.remark.until = 0;
        after = *draw(&walk);
        assert_true(count_differences(&before, &after) > 100);
        open_session(&fresh, state, compile_cold(&source), NULL);
        assert_int_equal(count_differences(&after, draw(&fresh)), 0);
        session_close(&fresh);
    }
    session_close(&walk);
    loader_close(&load);
    clv_cache_free(source.options.cache);
}

static void saves_in_quick_succession_end_with_the_newest(void **state) {
    const level_source source = cached_source();
    loader load = {.source = &source};
    plan wanted = bouncing;
    save(wanted);
    session walk;
    watcher watch;
    open_first_step(&walk, state, &load);
    assert_true(watcher_start(&watch, &load, NULL));
    for (uint32_t i = 0; i < 8; i++, SDL_Delay(4 * i)) {
        wanted.pillar_x = 24 * i;
        save(wanted);
    }
    for (uint32_t tries = 0;
         walk.place.loaded.lacks || !clv_level_contents_at(walk.place.level, P(24 * 7 + 30, 144, 64));
         tries++, SDL_Delay(10)) {
        assert_true(tries < 6000);
        loaded_level loaded;
        if (watcher_take(&watch, &loaded)) session_reload(&walk, loaded);
    }
    assert_is_cold_compile(&source, walk.place.level);
    assert_true(watcher_stop(&watch));
    session_close(&walk);
    loader_close(&load);
    clv_cache_free(source.options.cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_save_takes_only_the_steps_that_add_something),
        cmocka_unit_test(a_level_that_no_cache_keeps_goes_unlit_only_once),
        cmocka_unit_test(a_save_between_steps_stops_them),
        cmocka_unit_test(doors_boxes_and_switches_outlast_new_light),
        cmocka_unit_test(the_picture_ends_as_a_fresh_one),
        cmocka_unit_test(saves_in_quick_succession_end_with_the_newest),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
