/* What the walkthrough shows a mapper: entities, lamps, targets, the leak and the warnings. */
#include "support/allocations.h"
#include "support/files.h"
#include "support/screen.h"
#include "walk/session/faults.h"
#include "walk/session/pointing.h"
#include "walk/world/loader.h"

enum { LAMP = 1, BRIGHT_BOX, DARK_BOX };

#define FGD                                                                                                  \
    "@PointClass size(-20 -10 -4, 20 10 0) color(200 100 0) = crate []\n@PointClass size(8 8 8) = light []"

/* The room's east wall has a hole of 8 by 8 at (256 100 60), if it leaks. */
static loaded_level load_room(int strength, bool leaks) {
    map *source = map_new();
    shape walls[6];
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    for (int i = 0; i < 6; i++)
        if (walls[i].corners[0].x < 256) add_shape(source, walls[i], "wall");
    add_box(source, V(256, -256, 0), V(272, 96, 256), "wall");
    add_box(source, V(256, 104, 0), V(272, 256, 256), "wall");
    add_box(source, V(256, 96, 0), V(272, 104, 56), "wall");
    add_box(source, V(256, 96, leaks ? 64 : 56), V(272, 104, 256), "wall");
    add_point(source, "light", V(-100, 0, 60));
    add_text(source, "\"light\" \"%d\"\n\"_anglescale\" \"0\"\n", strength);
    add_point(source, "crate", V(-100, 40, 4));
    add_text(source, "\"target\" \"dark\"\n");
    add_point(source, "crate", V(100, 40, 4));
    add_text(source, "\"targetname\" \"dark\"\n");
    add_point(source, "light", V(240, -240, 240));
    add_text(source, "\"light\" \"10\"\n\"wait\" \"soon\"\n");
    add_point(source, "info_player_start", V(0, -200, 32));
    add_text(source, "}\n");
    const char *definitions = write_scratch("room.fgd", FGD, strlen(FGD));
    level_source from = {write_scratch("room.map", source->text, source->size), clv_compile_defaults(),
                         .fgds = &definitions, .fgd_count = 1};
    from.options.allow_leaks = true;
    map_free(source);
    loader load = {.source = &from};
    const loaded_level loaded = loader_step(&load);
    loader_close(&load);
    assert_non_null(loaded.level);
    return loaded;
}

/* It looks down from 124 units: a pixel is a unit on the crates' tops. */
static void open_room(session *walk, void **state, bool leaks) {
    const settings chosen = settings_defaults();
    assert_true(session_open(walk, *state, load_room(150, leaks), CLV_GAME_NORMAL, &chosen, NULL));
    walk->user.flying = true;
    look_from(walk, P(0, 0, 124), 90, 90);
}

static const uint8_t *pixel_at(const picture *shown, int x, int y) {
    return shown->rgb[HEIGHT / 2 - 1 - y][WIDTH / 2 + x];
}

static void boxes_have_their_classes_size_and_colour_in_the_light_there(void **state) {
    static picture plain;
    session walk;
    open_room(&walk, state, false);
    plain = *draw(&walk);
    walk.chosen.overlays = SHOW_ENTITIES;
    const picture *shown = draw(&walk);
    const clv_point_light light = clv_light_at(walk.place.level, P(-100, 40, 2), NULL);
    const double top = light.ambient.x + light.directed.x * light.direction.z;
    assert_true(top > 0.2);
    assert_near(pixel_at(shown, -116, 33)[0], 200 * top, 2);
    assert_near(pixel_at(shown, -116, 33)[1], 100 * top, 2);
    assert_memory_equal(pixel_at(shown, 116, 33), "\0\0\0", 3);
    assert_memory_equal(pixel_at(shown, -123, 33), pixel_at(&plain, -123, 33), 3);
    assert_memory_equal(pixel_at(shown, -116, 27), pixel_at(&plain, -116, 27), 3);
    uint32_t edges = 0, letters = 0; /* both show in the dark */
    for (int i = 0; i < 60 * 40; i++) {
        edges += memcmp(pixel_at(shown, 70 + i % 60, 25 + i / 60), "\xC8\x64\0", 3) == 0;
        letters += memcmp(pixel_at(shown, 70 + i % 60, 25 + i / 60), "\xFF\xFF\xFF", 3) == 0;
    }
    assert_true(edges > 60 && letters > 30);

    assert_memory_equal(pixel_at(shown, -30, 39), pixel_at(&plain, -30, 39), 3);
    walk.chosen.overlays |= SHOW_TARGETS;
    shown = draw(&walk);
    assert_true(pixel_at(shown, -30, 39)[1] > 150 && pixel_at(shown, -30, 39)[0] < 120);
#ifndef __SANITIZE_ADDRESS__ /* where an arena keeps no memory to use again */
    count_allocations();
    draw(&walk);
    assert_int_equal(count_allocations(), 0);
#endif
    session_close(&walk);
}

static bool is_orange_near(const picture *shown, int x, int y) {
    bool found = false;
    for (int i = -2; i <= 2; i++) found |= memcmp(pixel_at(shown, x + i, y), "\xFF\x96\x28", 3) == 0;
    return found;
}

static void a_picked_lamp_shows_where_its_light_ends_through_a_reload(void **state) {
    session walk;
    open_room(&walk, state, false);
    draw(&walk);
    point_and_pick(&walk, 0.5f + 100.0f / WIDTH, 0.5f - 40.0f / HEIGHT);
    assert_false(walk.pick.is_point); /* while the boxes are hidden */
    walk.chosen.overlays = SHOW_ENTITIES;
    point_and_pick(&walk, 0.5f + 100.0f / WIDTH, 0.5f - 40.0f / HEIGHT);
    assert_true(walk.pick.is_point && !walk.pick.is_lamp && walk.pick.hit.entity == DARK_BOX);
    panel words = {.scratch = test_arena()};
    describe_pick(&walk, &words, 20);
    assert_string_equal(words.rows.at[words.rows.count - 1].text, "targetname\tdark");

    look_from(&walk, P(-100, 0, 120), 90, 90);
    draw(&walk);
    point_and_pick(&walk, 0.5f, 0.5f);
    assert_true(walk.pick.is_lamp && walk.pick.hit.entity == LAMP);
    /* On the floor, 60 below it, a reach of 150 is a circle of 137.5, and one of 100 a circle of 80. */
    assert_true(is_orange_near(draw(&walk), 132, 38) && !is_orange_near(draw(&walk), 70, 38));
    session_reload(&walk, load_room(100, false));
    assert_true(!is_orange_near(draw(&walk), 132, 38) && is_orange_near(draw(&walk), 70, 38));
    session_close(&walk);
}

static void assert_looks_at(const session *walk, clv_vec place, double slack) {
    const clv_camera camera = session_camera(walk);
    const clv_vec sight = clv_sub(place, clv_widen(camera.eye));
    assert_near(clv_length(clv_cross(sight, clv_widen(clv_camera_forward(&camera)))), 0, slack);
    assert_true(clv_dot(sight, clv_widen(clv_camera_forward(&camera))) > 10 && clv_length(sight) < 100);
    assert_true(fabsf(camera.eye.x) < 256 && fabsf(camera.eye.y) < 256 && camera.eye.z > 0 &&
                camera.eye.z < 256);
}

static void a_key_flies_to_the_leak_from_inside(void **state) {
    session walk;
    open_room(&walk, state, true);
    walk.interactive = true;
    go_to_leak(&walk, 0);
    assert_near(session_camera(&walk).eye.z, 124, 0.01); /* it glides */
    session_advance(&walk, &(steering){0}, 1);
    assert_looks_at(&walk, V(264, 100, 60), 8);

    /* Another compiler leaves only a trail. */
    static const char trail[] = "-100 0 60\r\n200 100 60\r\n400 100 60\r\n";
    write_scratch("other.pts", trail, strlen(trail));
    walk.place.loaded.leak = leak_read(test_arena(), scratch_path("other.bsp"));
    walk.interactive = false;
    look_from(&walk, P(0, 0, 124), 90, 90);
    go_to_leak(&walk, 0);
    assert_looks_at(&walk, V(264, 100, 60), 8);
    assert_contains(walk.remark.text, "narrowest");
    go_to_leak(&walk, 0);
    assert_contains(walk.remark.text, "Corner 3 of 3");
    assert_true(session_camera(&walk).eye.x > 300);
    go_to_leak(&walk, 0);
    assert_looks_at(&walk, V(264, 100, 60), 8);

    session_reload(&walk, load_room(150, false));
    go_to_leak(&walk, 0);
    assert_string_equal(walk.remark.text, "There is no leak trail");
    session_close(&walk);
}

static void another_steps_through_the_warnings(void **state) {
    session walk;
    open_room(&walk, state, false);
    const uint32_t count = walk.place.loaded.warnings.count;
    assert_int_equal(count, 2); /* of the key, and of the texture */
    uint32_t of_key = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        step_warnings(&walk, i < count ? 1 : -1);
        assert_int_equal(walk.warning, i < count ? i + 1 : i - count + 1);
        if (!strstr(current_warning(&walk)->text, "soon")) continue;
        assert_looks_at(&walk, V(240, -240, 240), 0.1);
        assert_true(is_orange_near(draw(&walk), 0, 0));
        of_key++;
    }
    assert_int_equal(of_key, 2);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_have_their_classes_size_and_colour_in_the_light_there),
        cmocka_unit_test(a_picked_lamp_shows_where_its_light_ends_through_a_reload),
        cmocka_unit_test(a_key_flies_to_the_leak_from_inside),
        cmocka_unit_test(another_steps_through_the_warnings),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
