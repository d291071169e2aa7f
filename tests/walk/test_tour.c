#include "support/screen.h"
#include "walk/session/pointing.h"
#include "walk/session/tour.h"
#include "walk/world/loader.h"

static uint32_t count_red(const picture *shot) {
    uint32_t count = 0;
    for (int y = 0; y < HEIGHT / 2; y++) /* the panel is below */
        for (int x = 0; x < WIDTH; x++) count += shot->rgb[y][x][0] > shot->rgb[y][x][1] + 50;
    return count;
}

static void the_tour_shows_each_clash_in_turn(void **state) {
    const clv_clash_options clashes = clv_clash_defaults();
    level_source source = {MAPS "/pump_house.obj", clv_compile_defaults(), &clashes,
                           .against = MAPS "/pump_house_pipes.obj"};
    source.options.light.enabled = false;
    const settings chosen = settings_defaults();
    session walk;
    loader load = {.source = &source};
    assert_true(session_open(&walk, *state, loader_step(&load), CLV_GAME_NORMAL, &chosen, NULL));
    loader_close(&load);
    assert_true(walk.user.options.box.max.x < 0.25 * CLV_METRE);
    clv_clash_report *report = walk.place.loaded.clashes;
    assert_int_equal(report->clash_count, 4);
    for (uint32_t i = 4; i--;) {
        tour_step(&walk, -1);
        const double *point = report->clashes[i].point;
        const clv_camera camera = session_camera(&walk);
        const clv_vec sight =
            clv_sub(clv_scale(V(point[0], -point[2], point[1]), CLV_METRE), clv_widen(camera.eye));
        assert_near(clv_dot(clv_unit(sight), clv_widen(clv_camera_forward(&camera))), 1, 1e-4);
        assert_int_equal(clv_level_contents_at(walk.place.level, camera.eye), CLV_EMPTY);
    }
    const uint32_t highlighted = count_red(draw(&walk));
    walk.place.loaded.clashes = NULL;
    assert_true(highlighted > count_red(draw(&walk)) + 20);
    walk.place.loaded.clashes = report;
    point_and_pick(&walk, 0.5f, 0.5f);
    assert_string_equal(clv_level_element(walk.place.level, walk.pick.hit.element).name,
                        report->clashes->a->name);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tour_shows_each_clash_in_turn)};
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
