#include "mesh/models.h"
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
    const clv_clash_model models[] = {{.path = MAPS "/pump_house.obj"},
                                      {.path = MAPS "/pump_house_pipes.obj"}};
    level_source source = {MAPS "/pump_house.obj", clv_compile_defaults(), &clashes, models,
                           .model_count = 2};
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

static const char *name_picked(session *walk) {
    draw(walk);
    point_and_pick(walk, 0.5f, 0.5f);
    return walk->show.picked == CLV_NONE ? "" : walk->show.report->elements[walk->show.picked].name;
}

static uint32_t middle_pixel(session *walk) {
    const uint8_t *rgb = draw(walk)->rgb[HEIGHT / 2 - 12][WIDTH / 2 + 12]; /* clear of the cross */
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

/* Along the line of sight are a tank of the second model, a wall of the first, and a mast of the third, which
 * is in millimetres and stands beyond the level's sky. */
static void every_model_shows_and_elements_hide(void **state) {
    model house = model_new(1), tank = model_new(1), mast = model_new(1);
    put_box(&house, "floor", V(0, -3, -0.2), V(8, 3, 0));
    put_box(&house, "wall", V(6, -3, 0), V(6.2, 3, 3));
    put_box(&tank, "tank", V(3, -1, 0), V(4, 1, 3));
    put_box(&mast, "mast", V(15000, -5000, 0), V(16000, 5000, 9000));
    const clv_clash_model models[] = {{save_model(&house, "house.obj"), CLV_METRE, CLV_UP_Z},
                                      {save_model(&tank, "tank.obj"), CLV_METRE, CLV_UP_Z},
                                      {save_model(&mast, "mast.obj"), CLV_METRE / 1000, CLV_UP_Z}};
    const clv_clash_options clashes = clv_clash_defaults();
    level_source source = {models->path, clv_compile_defaults(), &clashes, models, .model_count = 3};
    source.options.light.enabled = false;
    const settings chosen = settings_defaults();
    session walk;
    loader load = {.source = &source};
    assert_true(session_open(&walk, *state, loader_step(&load), CLV_GAME_NORMAL, &chosen, NULL));
    look_from(&walk, (clv_vec3){16, 0, 48}, 0, 0);
    const char *const names[] = {"tank", "wall", "mast"};
    const uint32_t with_all = middle_pixel(&walk);
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++) {
        const uint32_t before = middle_pixel(&walk);
        assert_string_equal(name_picked(&walk), names[i]);
        tour_hide(&walk);
        assert_int_not_equal(middle_pixel(&walk), before);
    }
    const uint32_t backdrop = middle_pixel(&walk);
    session_reload(&walk, loader_step(&load));
    assert_int_equal(walk.show.hidden_count, 3);
    assert_string_equal(name_picked(&walk), "");
    tour_show_all(&walk, 0);
    assert_int_equal(middle_pixel(&walk), with_all);

    tour_hide_set(&walk, "file=tank.obj");
    assert_string_equal(name_picked(&walk), "wall");
    tour_isolate(&walk, 0);
    assert_int_equal(walk.show.hidden_count, 3);
    look_from(&walk, (clv_vec3){7 * 32, 0, 48}, 0, 0);
    assert_int_equal(middle_pixel(&walk), backdrop);
    tour_isolate(&walk, 0);
    assert_false(walk.show.is_plain);
    assert_int_not_equal(middle_pixel(&walk), backdrop);
    assert_string_equal(name_picked(&walk), "mast");
    loader_close(&load);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tour_shows_each_clash_in_turn),
                                       cmocka_unit_test(every_model_shows_and_elements_hide)};
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
