/* The less usual keys of lights, and lamps that touch a surface. */
#include "support/lit_maps.h"

static double floor_under(const char *world_keys, const char *lamp_keys, double x, double y) {
    map *source = lit_room("sky1", world_keys);
    add_light(source, V(0, 0, 201), EVEN_LAMP);
    add_keys(source, lamp_keys);
    const double light = floor_light(compile_room(source), x, y);
    map_free(source);
    return light;
}

static void three_numbers_are_a_colour(void **state) {
    map *source = lit_room("wall", "");
    add_light(source, V(0, 0, 101), "light=0 51 255");
    const clv_level *level = compile_room(source);
    for (int i = 0; i < 3; i++)
        assert_near(light_at(level, V(0, 0, 0), UP, 0, i), ((int[]){0, 20, 100})[i], 0);
    map_free(source);
}

static void a_cone_is_half_an_angle(void **state) {
    assert_near(floor_under("", "mangle=0 -90 0,_cone=45,angle=10", 192, 0), 100, 0);
    assert_near(floor_under("", "mangle=0 -90 0,_cone=45", 208, 0), 0, 0);
}

static void the_world_may_add_its_minimum_or_leave_out_lights(void **state) {
    assert_near(floor_under("_minlight=40,_addmin=1", "", 0, 0), 120, 0);
    assert_near(floor_under("_minlight=40,_addmin=1", "delay=4", 0, 0), 120, 0);
    assert_near(floor_under("_sunlight=50,_nolights=1", "", 0, 0), 25, 0);
}

/* Of a dome of five suns, the walls hide all but the one overhead. */
static void a_dome_has_as_many_suns_as_are_asked_for(void **state) {
    assert_near(floor_under("_sunlight2=500,_sunsamples=8,_anglescale=0", "light=0", 0, 0), 50, 0);
}

static void dirt_fades_in_between_two_radii(void **state) {
    const double dirty = floor_under("_dirt=1", "", 240, 0), distance = hypot(240, 200);
    assert_true(dirty < 80);
    assert_near(floor_under("_dirt=1", "_dirt_off_radius=400,_dirt_on_radius=500", 240, 0), 100, 0);
    assert_near(floor_under("_dirt=1", "_dirt_off_radius=10,_dirt_on_radius=20", 240, 0), dirty, 0);
    assert_near(floor_under("_dirt=1", "_dirt_on_radius=600", 240, 0), 100 - (100 - dirty) * distance / 600,
                1);
    assert_near(floor_under("_dirt=1,_dirtmode=1", "", 240, 0), dirty, 5);
}

static void a_sun_shines_through_its_own_sky(void **state) {
    for (int soft = 0; soft < 2; soft++) {
        map *source = lit_room("sky1", "");
        add_box(source, V(0, -256, 200), V(256, 256, 256), "sky2");
        add_light(source, V(0, 0, 9), soft ? EVEN_LAMP ",_deviance=1" : EVEN_LAMP);
        add_keys(source, "_sun=1,_suntexture=SKY2");
        const clv_level *level = compile_room(source);
        assert_near(floor_light(level, -128, 0), 0, 0);
        assert_near(floor_light(level, 128, 0), 100, 1);
        map_free(source);
    }
}

/* Facing down with a yaw of 90, the picture's top is to the north. White doubles light. */
static void a_lamp_projects_a_texture(void **state) {
    map *source = lit_room("slide", "");
    add_light(source, V(0, 0, 201),
              EVEN_LAMP ",_project_texture=slide,_project_mangle=90 -90 0,_project_fov=60");
    compile_room(source);
    clv_level *level = paint_and_relight(source, "slide", (uint8_t[]){1, 2, 3, 4});
    for (int quarter = 0; quarter < 4; quarter++)
        for (int channel = 0; channel < 3; channel++)
            assert_near(
                light_at(level, V(quarter % 2 ? 112 : -112, quarter / 2 ? -112 : 112, 0), UP, 0, channel),
                quarter == 3 || quarter == channel ? 200 : 0, 1);
    assert_near(floor_light(level, 128, 0), 0, 0);
    clv_level_free(level);
    map_free(source);
}

static void what_a_light_lacks_gets_a_warning(void **state) {
    map *source = lit_room("sky1", "_sunsamples=1,_emissivequality=best");
    add_light(source, V(0, 0, 201), EVEN_LAMP ",_project_texture=absent,_dirt_off_radius=50");
    add_light(source, V(0, 0, 201), "_sun=1,_suntexture=wall");
    compile_room(source);
    assert_contains(source->messages, "no pixels of absent");
    assert_contains(source->messages, "no sky called wall");
    assert_contains(source->messages, "without a greater _dirt_on_radius");
    assert_contains(source->messages, "lower limit of 8");
    assert_contains(source->messages, "low, medium or high");
    map_free(source);
}

static void a_lamp_may_bleed_or_lie_on_a_model(void **state) {
    const struct {
        const char *keys;
        double z, top, bottom;
    } cases[] = {
        {"", 200, 100, 0}, {"_bleed=1", 200, 100, 100}, {"", 108, 100, 0}, {"_nonudge=1", 108, 0, 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("wall", "");
        add_slab(source, "func_wall", "", "wall", 100);
        add_light(source, V(0, 0, cases[i].z), EVEN_LAMP);
        add_keys(source, cases[i].keys);
        const clv_level *level = compile_room(source);
        assert_near(model_light(level, V(32, 0, 100), UP), cases[i].top, 0);
        assert_near(model_light(level, V(32, 0, 100), V(0, 0, -1)), cases[i].bottom, 0);
        map_free(source);
    }
}

/* Of a lamp at a height over a block that is turned at random. */
static double light_on_block(uint64_t *seed, double height) {
    const frame turn = random_frame(seed, V(0, 0, 128));
    map *source = lit_room("wall", "");
    add_shape(source, shape_in_frame(&turn, box_shape(V(-64, -64, -32), V(64, 64, 0))), "wall");
    add_light(source, in_frame(&turn, V(0, 0, height)), EVEN_LAMP);
    const double light = light_at(compile_room(source), in_frame(&turn, V(24, 0, 0)), turn.axes[2], 0, GREY);
    map_free(source);
    return light;
}

static void a_lamp_on_a_surface_lights_it(void **state) {
    uint64_t seed = 7;
    for (int trial = 0; trial < 48; trial++) {
        const double height = trial % 2 ? uniform(&seed, -0.9, 0.04) : 0;
        assert_near(light_on_block(&seed, height), 100, 0.01);
    }
}

/* Maps hide lamps under a face's samples, so as to light all but that face. */
static void a_lamp_just_off_a_surface_stays(void **state) {
    uint64_t seed = 8;
    for (int trial = 0; trial < 12; trial++) {
        const double height = uniform(&seed, 0.1, 0.9);
        assert_near(light_on_block(&seed, height), 0, 0);
    }
}

static void a_lamp_in_a_corner_lights_all_three_sides(void **state) {
    for (int side = -1; side <= 1; side += 2) {
        map *source = lit_room("wall", "");
        const clv_vec corner = V(-256 * side, -256 * side, 128 - 128 * side);
        add_light(source, corner, EVEN_LAMP);
        const clv_level *level = compile_room(source);
        for (uint32_t axis = 0; axis < 3; axis++)
            assert_near(light_at(level, clv_along(corner, clv_sub(V(1, 1, 1), clv_axis(axis)), 64 * side),
                                 clv_scale(clv_axis(axis), side), 0, GREY),
                        100, 0);
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_numbers_are_a_colour),
        cmocka_unit_test(a_cone_is_half_an_angle),
        cmocka_unit_test(the_world_may_add_its_minimum_or_leave_out_lights),
        cmocka_unit_test(a_dome_has_as_many_suns_as_are_asked_for),
        cmocka_unit_test(dirt_fades_in_between_two_radii),
        cmocka_unit_test(a_sun_shines_through_its_own_sky),
        cmocka_unit_test(a_lamp_projects_a_texture),
        cmocka_unit_test(what_a_light_lacks_gets_a_warning),
        cmocka_unit_test(a_lamp_may_bleed_or_lie_on_a_model),
        cmocka_unit_test(a_lamp_on_a_surface_lights_it),
        cmocka_unit_test(a_lamp_just_off_a_surface_stays),
        cmocka_unit_test(a_lamp_in_a_corner_lights_all_three_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
