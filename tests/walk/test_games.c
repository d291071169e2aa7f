/* Sessions in the other games' levels. */
#include "support/corridor.h"
#include "support/game_files.h"
#include "support/quake3_files.h"
#include "support/screen.h"
#include "support/system.h"
#include "walk/world/watcher.h"

static void a_level_loads_from_an_archive_which_is_then_watched(void **state) {
    const q3_file hall = q3_sample();
    const named_file packed = {"maps/hall.bsp", q3_bytes(&hall)};
    const char *archive = put_file("baseq3/a.pk3", zip_file(FILES(packed), true));
    const level_source source = {scratch_path("baseq3/a.pk3/hall"), .options = clv_compile_defaults()};
    loader load = {.source = &source};
    loaded_level loaded = loader_step(&load);
    assert_non_null(loaded.looks);
    assert_string_equal(load.inputs.paths.at[0], archive);
    assert_false(inputs_differ(&load.inputs));
    put_file("baseq3/a.pk3", zip_file(FILES(packed), false));
    assert_true(inputs_differ(&load.inputs));
    loaded_level_free(&loaded);
    loader_close(&load);
}

/* Waits for the watcher to give a level, or a failure, passing over any of the other. */
static void await_result(watcher *watch, bool has_level) {
    for (int tries = 0;; tries++, SDL_Delay(10)) {
        assert_true(tries < 6000);
        loaded_level loaded;
        if (!watcher_take(watch, &loaded)) continue;
        const bool is_it = (loaded.level != NULL) == has_level;
        loaded_level_free(&loaded);
        if (is_it) return;
    }
}

static void a_packed_level_is_reloaded_when_its_archive_comes_back(void **state) {
    const q3_file hall = q3_sample();
    const file_bytes zip = zip_file(FILES({"maps/back.bsp", q3_bytes(&hall)}), true);
    const char *archive = put_file("again/b.pk3", zip), *paths[] = {scratch_path("again/b.pk3/back"), "back"};
    for (size_t i = 0; i < CLV_COUNT_OF(paths); i++) {
        level_source source = {paths[i], .options = clv_compile_defaults()};
        source.options.game = i ? scratch_path("again") : NULL;
        loader load = {.source = &source};
        loaded_level first = loader_step(&load);
        assert_non_null(first.level);
        loaded_level_free(&first);
        assert_true(remove_entry(archive));
        watcher watch;
        assert_true(watcher_start(&watch, &load, NULL));
        await_result(&watch, false);
        put_file("again/b.pk3", zip);
        await_result(&watch, true);
        assert_true(watcher_stop(&watch));
        loader_close(&load);
    }
}

static void overlays_show_in_each_game(void **state) {
    static picture plain;
    for (clv_dialect game = CLV_DIALECT_HALF_LIFE; game <= CLV_DIALECT_QUAKE3; game++) {
        session walk;
        open_session(&walk, state, load_bytes(corridor_file((corridor_form){.dialect = game})), NULL);
        look_from(&walk, corridor_place(CLIP_STEP - 2), 0, 0);
        plain = *draw(&walk);
        const uint32_t overlays[] = {SHOW_STATS,
                                     SHOW_WIREFRAME,
                                     SHOW_LEAVES,
                                     SHOW_PORTALS,
                                     SHOW_MAP,
                                     SHOW_OVERDRAW,
                                     game == CLV_DIALECT_QUAKE3 ? SHOW_MAP : SHOW_HULL1};
        for (size_t i = 0; i < CLV_COUNT_OF(overlays); i++) {
            walk.chosen.overlays = overlays[i];
            if (count_differences(&plain, draw(&walk)) < 50) fail_msg("overlay %zu of game %d", i, game);
        }
        session_close(&walk);
    }
}

static void a_current_in_the_world_is_told(void **state) {
    for (clv_dialect game = CLV_DIALECT_HALF_LIFE; game <= CLV_DIALECT_QUAKE3; game++) {
        session walk;
        open_session(&walk, state, load_bytes(corridor_file((corridor_form){.dialect = game})), NULL);
        assert_int_equal(clv_movers_unworked(walk.place.movers),
                         game == CLV_DIALECT_QUAKE3 ? 0 : CLV_UNWORKED_CURRENTS);
        session_close(&walk);
    }
}

static void a_shut_door_hides_the_area_behind_it(void **state) {
    const q3_file hall = q3_sample();
    session walk;
    open_session(&walk, state, load_bytes(q3_bytes(&hall)), NULL);
    walk.user.flying = true;
    look_from(&walk, P(-100, 0, 200), 0, 0);
    draw(&walk);
    const uint32_t behind_door = walk.last.visible.pvs_leaf_count;
    assert_true(clv_movers_use(walk.place.movers, clv_entity_find(walk.place.level, "func_door", 0)));
    session_advance(&walk, &(steering){0}, 0.1);
    draw(&walk);
    assert_int_equal(walk.last.visible.pvs_leaf_count, behind_door + 1);
    session_close(&walk);
}

static void a_pit_leads_back_to_the_start(void **state) {
    map *source = map_with_room();
    add_point(source, "team_CTF_redspawn", V(0, 100, 20));
    add_point(source, "info_player_deathmatch", V(-100, 0, 20));
    add_entity(source, "trigger_hurt");
    add_text(source, "\"dmg\" \"999\"\n");
    add_box(source, V(0, -64, 0), V(64, 64, 8), "wall");
    clv_level *level = compile(source);
    source->level = NULL;
    map_free(source);
    level->dialect = CLV_DIALECT_QUAKE2;
    session walk;
    open_session(&walk, state, level, NULL);
    assert_int_equal(walk.place.spawns.count, 2);
    assert_near(session_camera(&walk).eye.z, 46, 0.1); /* the start is sunk in the floor */
    for (int i = 0; i < 200 && !*walk.remark.text; i++)
        session_advance(&walk, &(steering){.forward = 1}, TICK);
    assert_contains(walk.remark.text, "back at the spawn point");
    assert_near(walk.user.player.origin.x, -100, 1);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_loads_from_an_archive_which_is_then_watched),
        cmocka_unit_test(a_packed_level_is_reloaded_when_its_archive_comes_back),
        cmocka_unit_test(overlays_show_in_each_game),
        cmocka_unit_test(a_current_in_the_world_is_told),
        cmocka_unit_test(a_shut_door_hides_the_area_behind_it),
        cmocka_unit_test(a_pit_leads_back_to_the_start),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
