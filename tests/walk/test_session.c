#include "support/allocations.h"
#include "support/files.h"
#include "support/screen.h"
#include "walk/session/controls.h"
#include "walk/session/pointing.h"
#include "walk/world/watcher.h"

static void open_sample(session *walk, void **state) {
    static file_bytes compiled;
    if (!compiled.data) {
        clv_level *level = compile_sample();
        compiled = saved_bytes(level);
        clv_level_free(level);
    }
    open_session(walk, state, load_bytes(compiled), NULL);
}

static void press(session *walk, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = key}});
    controls_read(&(controls){0}, walk, 0);
    walk->remark.until = 0;
}

static void wait_for(session *walk, double seconds) {
    session_advance(walk, &(steering){0}, seconds);
}

static void each_overlay_draws_and_goes_away(void **state) {
    static picture plain;
    static const int steps[9] = {1, 1, 1, 1, 2, 2, 1, 1, 1};
    session walk;
    open_sample(&walk, state);
    CLV_PUSH(&walk.place.loaded.arena, walk.place.loaded.leak.trail, P(-200, -150, 46));
    CLV_PUSH(&walk.place.loaded.arena, walk.place.loaded.leak.trail, P(0, -200, 46));
    plain = *draw(&walk);
    for (int key = 0; key < 9; key++) {
        for (int step = 0; step < steps[key]; step++) {
            press(&walk, SDL_SCANCODE_1 + key);
            assert_true(count_differences(&plain, draw(&walk)) > 100);
        }
        press(&walk, SDL_SCANCODE_1 + key);
        assert_int_equal(count_differences(&plain, draw(&walk)), 0);
    }
    session_close(&walk);
}

static void frames_and_ticks_allocate_nothing(void **state) {
    session walk;
    open_sample(&walk, state);
    count_allocations();
    for (int frame = 0; frame < 40; frame++) {
        avatar_turn(&walk.user, 3, 0);
        session_advance(&walk, &(steering){.forward = 1}, 0.1);
        frame_draw(&walk);
    }
    assert_int_equal(count_allocations(), 0);
    walk.chosen.overlays = SHOW_STATS | SHOW_LEAVES | SHOW_PORTALS | SHOW_MAP | SHOW_HELP;
    frame_draw(&walk);
    assert_true(count_allocations() > 0);
#ifndef __SANITIZE_ADDRESS__ /* where an arena keeps no memory to use again */
    frame_draw(&walk);
    count_allocations();
    frame_draw(&walk);
    assert_int_equal(count_allocations(), 0);
#endif
    session_close(&walk);
}

static void freezing_keeps_the_lists_and_a_replay_runs_through_them(void **state) {
    session walk;
    open_sample(&walk, state);
    look_from(&walk, P(-900, 200, 240), 0, 0);
    frame_draw(&walk);
    const clv_visible seen = walk.last.visible;
    assert_true(seen.leaf_count < seen.pvs_leaf_count &&
                seen.pvs_leaf_count < clv_world_leaves(walk.place.level));
    press(&walk, SDL_SCANCODE_Z);
    session_advance(&walk, &(steering){.jump = true}, 1);
    frame_draw(&walk);
    assert_true(walk.last.camera.eye.z > 600);
    assert_int_equal(walk.last.face_count, seen.face_count);

    press(&walk, SDL_SCANCODE_P);
    for (uint32_t second = 0, before = 0; second < 7; second++, before = walk.last.face_count) {
        wait_for(&walk, 1);
        frame_draw(&walk);
        assert_in_range(walk.last.face_count, before + 1, seen.face_count - 1);
    }
    press(&walk, SDL_SCANCODE_Z);
    press(&walk, SDL_SCANCODE_X);
    frame_draw(&walk);
    assert_near(walk.last.camera.eye.z, 240, 0);
    assert_int_equal(walk.last.visible.leaf_count, seen.pvs_leaf_count);
    press(&walk, SDL_SCANCODE_V);
    frame_draw(&walk);
    assert_int_equal(walk.last.visible.leaf_count, clv_world_leaves(walk.place.level));
    assert_int_equal(walk.last.visible.pvs_face_count, clv_level_model(walk.place.level, 0).face_count);
    session_close(&walk);
}

static double area_of(clv_outlines shapes) {
    double area = 0;
    CLV_EACH (const clv_outline, each, shapes) area += clv_winding_area(each->winding);
    return area;
}

static void hulls_portals_and_leaves_have_the_right_shapes(void **state) {
    map *source = map_with_room();
    add_box(source, V(0, 0, 0), V(256, 256, 256), "wall"); /* leaves an L, of two leaves */
    clv_level *level = finish_room(source), *foreign = load_bytes(without_bspx(level));
    assert_near(area_of(clv_hull_outlines(test_arena(), level, 1)),
                2 * (480 * 480 - 256 * 256) + 4 * 480 * 200, 1);
    assert_near(area_of(clv_hull_outlines(test_arena(), level, 2)),
                2 * (448 * 448 - 256 * 256) + 4 * 448 * 168, 1);
    assert_near(area_of(clv_portal_outlines(test_arena(), level)), 256 * 256, 1);
    assert_near(area_of(clv_portal_outlines(test_arena(), foreign)), 256 * 256, 1);
    clv_polyhedron leaf;
    assert_false(clv_leaf_shape_at(test_arena(), level, P(0, 0, -8), &leaf));
    assert_true(clv_leaf_shape_at(test_arena(), level, P(-8, -8, 8), &leaf));
    clv_outlines sides = {0};
    for (uint32_t i = 0; i < leaf.cell.plane_count; i++)
        if (leaf.sides[i]) CLV_PUSH(test_arena(), sides, (clv_outline){.winding = leaf.sides[i]});
    assert_near(area_of(sides), 2 * 256 * 256 + 4 * 512 * 256, 1);
    clv_level_free(level);
    clv_level_free(foreign);
}

static void a_pick_names_the_texture_the_entity_and_the_line(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(-128, 256, 8), "*water");
    add_entity(source, "func_door");
    const uint32_t line = next_line(source);
    add_box(source, V(100, -32, 0), V(116, 32, 128), "oak");
    session walk;
    open_session(&walk, state, finish_room(source), NULL);
    look_from(&walk, P(0, 0, 46), 0, 0);
    frame_draw(&walk);
    point_and_pick(&walk, 0.5f, 0.5f);
    assert_string_equal(clv_level_texture(walk.place.level, walk.pick.hit.texture).name, "oak");
    assert_int_equal(walk.pick.hit.entity, 1);
    assert_int_equal(walk.pick.hit.source_line, line);
    assert_true(clv_near(clv_widen(walk.pick.hit.point), V(100, 0, 46), 0.01));
    look_from(&walk, P(-200, 0, 46), 0, 80);
    frame_draw(&walk);
    point_and_pick(&walk, 0.5f, 0.5f);
    assert_string_equal(clv_level_texture(walk.place.level, walk.pick.hit.texture).name, "*water");
    session_close(&walk);
}

static void boxes_fall_stack_block_and_ride(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_plat");
    add_box(source, V(128, -64, 0), V(256, 64, 108), "wall");
    session walk;
    open_session(&walk, state, finish_room(source), NULL);
    look_from(&walk, P(0, 0, 46), 0, -30);
    for (int i = 0; i < 2; i++) {
        point_and_drop(&walk, 0.5f, 0.5f);
        wait_for(&walk, 1);
    }
    const crate *boxes = walk.place.boxes.all.at;
    assert_int_equal(walk.place.boxes.all.count, 2);
    assert_near(boxes[0].state.origin.z, 8 + 16, 0.1);
    assert_near(boxes[1].state.origin.z, 8 + 48, 0.2);
    clv_movers_use(walk.place.movers, 1);
    wait_for(&walk, 2);
    assert_near(boxes[0].state.origin.z, 108 + 16, 0.1);
    assert_near(boxes[1].state.origin.z, 108 + 48, 0.2);
    assert_near(boxes[1].state.origin.x, 240, 0.1);

    look_from(&walk, P(0, 0, 46), 180, 89);
    point_and_drop(&walk, 0.5f, 0.5f);
    assert_contains(walk.remark.text, "no room");
    look_from(&walk, P(0, 0, 46), 180, (float)(atan2(46, 100) * 180 / M_PI));
    point_and_drop(&walk, 0.5f, 0.5f);
    session_advance(&walk, &(steering){.forward = 1}, 2);
    assert_near(walk.user.player.origin.x, -100 + 32, 0.1);
    session_close(&walk);
}

/* Up the chapel's steps, of 8 units each. */
static void motion_is_smooth_and_the_same_at_any_frame_rate(void **state) {
    static const int rates[] = {30, 144, 1000};
    clv_vec ends[3];
    for (int i = 0; i < 3; i++) {
        session walk;
        open_sample(&walk, state);
        look_from(&walk, P(100, 1000, 46.04f), 90, 0);
        session_advance(&walk, &(steering){.forward = 1}, 1.0 / 6);
        for (int frame = 0; frame < rates[i] / 2; frame++) {
            const clv_vec before = clv_widen(session_camera(&walk).eye);
            session_advance(&walk, &(steering){.forward = 1}, 1.0 / rates[i]);
            ends[i] = clv_widen(session_camera(&walk).eye);
            assert_near((ends[i].y - before.y) * rates[i], 200, 1);
            assert_near((ends[i].z - before.z) * rates[i], 100, 101);
        }
        assert_near(walk.user.player.origin.z, 56, 0.1);
        assert_true(clv_near(ends[i], ends[0], 0.01));
        session_close(&walk);
    }
}

static void a_game_controller_moves_looks_and_presses(void **state) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
    session walk;
    controls devices = {0};
    open_session(&walk, state, finish_room(map_with_room()), NULL);
    look_from(&walk, P(0, 0, 46), 0, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000); /* within the dead zone */
    assert_near(controls_read(&devices, &walk, 0).left, 0, 0);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
    assert_near(controls_read(&devices, &walk, 0.5).forward, 1, 0);
    assert_near(walk.user.yaw, -80, 0.01);
    assert_true(walk.user.flying);
    controls_close(&devices);
    SDL_JoystickClose(pad);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    session_close(&walk);
}

static void take_reload(watcher *watch, session *walk) {
    loaded_level loaded;
    for (int tries = 0; !watcher_take(watch, &loaded); tries++, SDL_Delay(10)) assert_true(tries < 6000);
    session_reload(walk, loaded);
}

static void open_first_step(session *walk, void **state, loader *load) {
    const settings chosen = settings_defaults();
    assert_true(session_open(walk, *state, loader_step(load), CLV_GAME_NORMAL, &chosen, NULL));
}

static void save_map(map *source) {
    add_point(source, "info_player_start", V(0, 0, 128));
    add_text(source, "}\n");
    write_scratch("edited.map", source->text, source->size);
    map_free(source);
}

static void a_save_swaps_the_level_in_and_a_failure_keeps_the_old_one(void **state) {
    const level_source source = {scratch_path("edited.map"), .options = clv_compile_defaults()};
    save_map(map_with_room());
    session walk;
    watcher watch;
    loader load = {.source = &source};
    open_first_step(&walk, state, &load);
    assert_true(watcher_start(&watch, &load, NULL));
    look_from(&walk, P(10, 20, 46), 30, 40);

    map *edited = map_with_room();
    add_box(edited, V(100, 100, 0), V(200, 200, 64), "wall");
    save_map(edited);
    take_reload(&watch, &walk);
    assert_int_equal(clv_level_contents_at(walk.place.level, P(150, 150, 32)), CLV_SOLID);
    const clv_camera camera = session_camera(&walk);
    assert_true(clv_near(clv_widen(camera.eye), V(10, 20, 46), 0) && camera.yaw == 30 && camera.pitch == 40);

    const clv_level *good = walk.place.level;
    write_scratch("edited.map", "{\n{\n( 0 0", 9);
    take_reload(&watch, &walk);
    assert_contains(walk.failure.text, "edited.map:3");
    map *open = map_new();
    add_box(open, V(-64, -64, -16), V(64, 64, 0), "wall");
    save_map(open);
    take_reload(&watch, &walk);
    assert_true(walk.place.level == good && walk.place.loaded.leak.trail.count >= 2 &&
                walk.failure.until > walk.clock);
    draw(&walk);

    map *for_people = map_new();
    add_text(for_people, "\"_walker\" \"human\"\n");
    add_room(for_people, V(-256, -256, 0), V(256, 256, 256));
    save_map(for_people);
    take_reload(&watch, &walk);
    assert_true(walk.user.options.box.max.x < clv_move_defaults().box.max.x);
    assert_true(walk.place.loaded.leak.trail.count == 0 && walk.failure.until <= walk.clock);
    assert_int_equal(clv_level_contents_at(walk.place.level, P(150, 150, 32)), CLV_EMPTY);
    assert_true(watcher_stop(&watch));
    loader_close(&load);
    session_close(&walk);
}

static void a_placed_map_is_followed_from_before_it_exists(void **state) {
    const level_source source = {scratch_path("edited.map"), .options = clv_compile_defaults()};
    save_map(map_with_room());
    session walk;
    watcher watch;
    loader load = {.source = &source};
    open_first_step(&walk, state, &load);
    assert_true(watcher_start(&watch, &load, NULL));

    map *placing = map_with_room();
    add_entity(placing, "misc_external_map");
    add_text(placing, "\"_external_map\" \"part.map\"\n");
    save_map(placing);
    take_reload(&watch, &walk);
    assert_contains(walk.failure.text, "part.map");
    for (uint32_t tall = 0; tall < 2; tall++) {
        map *part = map_new();
        add_box(part, V(100, 100, 0), V(200, 200, tall ? 128 : 64), "wall");
        add_text(part, "}\n");
        write_scratch("part.map", part->text, part->size);
        map_free(part);
        take_reload(&watch, &walk);
        assert_true(walk.failure.until <= walk.clock);
        assert_int_equal(clv_level_contents_at(walk.place.level, P(150, 150, 100)),
                         tall ? CLV_SOLID : CLV_EMPTY);
    }
    assert_true(watcher_stop(&watch));
    loader_close(&load);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlay_draws_and_goes_away),
        cmocka_unit_test(frames_and_ticks_allocate_nothing),
        cmocka_unit_test(freezing_keeps_the_lists_and_a_replay_runs_through_them),
        cmocka_unit_test(hulls_portals_and_leaves_have_the_right_shapes),
        cmocka_unit_test(a_pick_names_the_texture_the_entity_and_the_line),
        cmocka_unit_test(boxes_fall_stack_block_and_ride),
        cmocka_unit_test(motion_is_smooth_and_the_same_at_any_frame_rate),
        cmocka_unit_test(a_game_controller_moves_looks_and_presses),
        cmocka_unit_test(a_save_swaps_the_level_in_and_a_failure_keeps_the_old_one),
        cmocka_unit_test(a_placed_map_is_followed_from_before_it_exists),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
