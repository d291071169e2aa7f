/* Each kind of light against values worked out by hand. Samples are a unit above the floor, so a
 * lamp at (0 0 129) is 128 from the one below it, and 160 from the one at (96 0), where the cosine is
 * 0.8 and the incidence 0.5 + 0.5 * 0.8. A byte is half of the light, rounded down. */
#include "support/lit_maps.h"

#define LAMP V(0, 0, 129)

static void check_lamp(const char *world_keys, const char *keys, int below, int aside) {
    map *source = lit_room("wall", world_keys);
    add_light(source, LAMP, keys);
    const clv_level *level = compile_room(source);
    const double got[] = {floor_light(level, 0, 0), floor_light(level, 96, 0)};
    if (fabs(got[0] - below) > 1 || fabs(got[1] - aside) > 1)
        fail_msg("%s; %s: %g and %g, not %d and %d", world_keys, keys, got[0], got[1], below, aside);
    map_free(source);
}

static void every_falloff_follows_its_formula(void **state) {
    check_lamp("", "", 86, 63);                      /* 300 - 128; (300 - 160) * 0.9 */
    check_lamp("", "light=200,delay=1", 100, 72);    /* 200 * 128 / 160 * 0.9 */
    check_lamp("", "light=200,delay=2", 100, 57);    /* 200 * 0.64 * 0.9 */
    check_lamp("", "light=200,delay=3", 100, 90);    /* 200 * 0.9 */
    check_lamp("", "light=200,delay=4", 100, 100);   /* whatever the angle */
    check_lamp("", "light=400,delay=5", 50, 35);     /* 400 / 4; 400 * (128 / 288)^2 * 0.9 */
    check_lamp("", "wait=2", 22, 0);                 /* 300 - 256 */
    check_lamp("_dist=0.5", "", 118, 99);            /* 300 - 64; (300 - 80) * 0.9 */
    check_lamp("", "_falloff=640,wait=9", 120, 101); /* 300 * 0.8; 300 * 0.75 * 0.9 */
    check_lamp("", "_anglescale=1", 86, 56);         /* 140 * 0.8 */
    check_lamp("_anglescale=0", "", 86, 70);
    check_lamp("", "light=255 255 255 200", 36, 18);
    check_lamp("light=20", "light=0", 10, 10);
    check_lamp("", "light=200,delay=3,_deviance=8", 100, 90);
}

static void world_keys_shape_the_bytes(void **state) {
    check_lamp("_range=1", "", 172, 126);
    check_lamp("_gamma=2", "", 148, 126); /* 255 * sqrt(86 / 255) */
    check_lamp("_maxlight=70", "", 70, 63);
    check_lamp("light=150", "", 86, 75);               /* a floor, not a sum */
    check_lamp("_minlight=200", "light=-200", 64, 82); /* 200 - 72; 200 - 36 */
}

static void a_spot_fades_between_its_cones(void **state) {
    check_lamp("", "mangle=0 -90 0", 86, 0); /* the place aside is 36.9 degrees off, and the cone is 20 */
    check_lamp("", "mangle=0 -90 0,angle=80", 86, 63);
    check_lamp("", "angle=10", 86, 63);                              /* no spot */
    check_lamp("", "mangle=0 -90 0,angle=120,_softangle=1", 86, 37); /* 63 * (0.8 - 0.5) / (1 - 0.5) */
    map *source = lit_room("wall", "");
    add_light(source, LAMP, "target=mark,mangle=0 -90 0");
    add_point(source, "info_null", V(96, 0, 1));
    add_keys(source, "targetname=mark");
    const clv_level *level = compile_room(source);
    assert_near(floor_light(level, 96, 0), 63, 1);
    assert_near(floor_light(level, 0, 0), 0, 0);
    map_free(source);
}

static void colour_keeps_its_hue_and_grey_is_the_brightest_channel(void **state) {
    const char *const keys[] = {"_color=0.25 1 0.5", "color=64 255 128", "_color=0.25 1 0.5,light=2000"};
    for (int i = 0; i < 3; i++) {
        map *source = lit_room("wall", "");
        add_light(source, LAMP, keys[i]);
        const clv_level *level = compile_room(source);
        for (int channel = 0; channel <= GREY; channel++)
            assert_near(light_at(level, V(0, 0, 0), UP, 0, channel),
                        (i < 2 ? 86 : 255) * ((double[]){0.25, 1, 0.5, 1})[channel], 1);
        map_free(source);
    }
}

static void styles_have_layers_and_named_lights_get_their_own(void **state) {
    map *source = lit_room("wall", "");
    add_light(source, LAMP, "style=5");
    add_light(source, LAMP, "targetname=a,style=1,light=200");
    add_light(source, LAMP, "targetname=b,light=228");
    add_light(source, LAMP, "targetname=a,light=148");
    const clv_level *level = compile_room(source);
    assert_near(light_at(level, V(0, 0, 0), UP, 5, GREY), 86, 0);
    assert_near(light_at(level, V(0, 0, 0), UP, 32, GREY), 36 + 10, 0);
    assert_near(light_at(level, V(0, 0, 0), UP, 33, GREY), 50, 0);
    assert_near(floor_light(level, 0, 0), 0, 0);
    assert_string_equal(clv_entity_value(level, 2, "style"), "32");
    assert_string_equal(clv_entity_value(level, 3, "style"), "33");
    assert_string_equal(clv_entity_value(level, 4, "style"), "32");
    map_free(source);
}

static void of_five_styles_the_dimmest_is_dropped_and_named(void **state) {
    map *source = lit_room("wall", "");
    uint32_t line = 0;
    for (int style = 1; style <= 5; style++) {
        if (style == 2) line = next_line(source) + 2;
        add_point(source, "light", LAMP);
        add_text(source, "\"style\" \"%d\"\n\"light\" \"%d\"\n", style, style == 2 ? 200 : 300);
    }
    const clv_level *level = compile_room(source);
    for (uint32_t style = 1; style <= 5; style++)
        assert_near(light_at(level, V(0, 0, 0), UP, style, GREY), style == 2 ? 0 : 86, 0);
    char expected[64];
    snprintf(expected, sizeof expected, "test.map:%u: warning: light of style 2 is left off", line);
    assert_contains(source->messages, expected);
    assert_null(strstr(source->messages, "style 1"));
    source->options.strict = true;
    assert_null(try_compile(source));
    map_free(source);
}

static double sky_light(const char *world_keys, const char *entity_keys, clv_vec point, clv_vec normal) {
    map *source = lit_room("sky1", world_keys);
    if (*entity_keys) add_light(source, LAMP, entity_keys);
    const double light = light_at(compile_room(source), point, normal, 0, GREY);
    map_free(source);
    return light;
}

static void suns_shine_in_through_the_sky(void **state) {
    const char *slanted = "_sunlight=200,_sun_mangle=0 -60 0"; /* the west wall's shadow is 147 long */
    assert_near(sky_light("_sunlight=200", "", V(0, 0, 0), UP), 100, 0);
    assert_near(sky_light(slanted, "", V(-96, 0, 0), UP), 93, 0); /* 0.5 + 0.5 * sin 60 */
    assert_near(sky_light(slanted, "", V(-112, 0, 0), UP), 0, 0);
    assert_near(sky_light(slanted, "", V(256, 0, 64), V(-1, 0, 0)), 75, 1);
    assert_near(sky_light(slanted, "", V(-256, 0, 64), V(1, 0, 0)), 0, 0);
    assert_near(sky_light("_sunlight=200,_sun_mangle=0 -89.6 0", "", V(-256, 0, 208), V(1, 0, 0)), 50, 0);
    assert_near(sky_light("_sunlight=200,_sun_mangle=0 -89.3 0", "", V(-256, 0, 208), V(1, 0, 0)), 0, 0);
    assert_near(sky_light("", "_sun=1,light=200,mangle=0 -60 0", V(0, 0, 0), UP), 93, 0);
    const char *soft = "_sunlight=200,_sun_mangle=0 -45 0,_sunlight_penumbra=10"; /* the edge is at x = -1 */
    assert_near(sky_light(soft, "", V(0, 0, 0), UP), 85.0 / 2, 5);
    assert_near(sky_light(soft, "", V(160, 0, 0), UP), 85, 1);
    assert_near(sky_light(soft, "", V(-96, 0, 0), UP), 0, 0);
    check_lamp("_sunlight=200,_sunlight2=200", "", 86, 63); /* no sky */
}

/* A slab in a box of sky sees all 65 suns: (1 + 16 * the four rings' incidences) / 65 = 0.784. */
static void domes_light_from_above_and_below(void **state) {
    map *source = map_new();
    source->options.light.enabled = true;
    add_keys(source, "_sunlight2=200,_sunlight3=100");
    shape walls[6];
    room_shapes(V(-256, -256, 0), V(256, 256, 256), walls);
    for (int i = 0; i < 6; i++) add_shape(source, walls[i], "sky1");
    add_box(source, V(-64, -64, 64), V(64, 64, 80), "slab");
    const clv_level *level = compile_room(source);
    const double share =
        (1 + 16 * (2 + (sin(M_PI / 20) + sin(3 * M_PI / 20) + sin(5 * M_PI / 20) + sin(7 * M_PI / 20)) / 2)) /
        65;
    assert_near(light_at(level, V(0, 0, 80), UP, 0, GREY), 100 * share, 1);
    assert_near(light_at(level, V(0, 0, 64), V(0, 0, -1), 0, GREY), 50 * share, 1);
    map_free(source);
}

static void a_surface_light_stands_off_each_face_with_its_texture(void **state) {
    map *source = lit_room("wall", "");
    add_box(source, V(-16, -16, 131), V(16, 16, 256), "post");
    add_entity(source, "func_detail");
    add_box(source, V(-208, 192, 0), V(-192, 208, 16), "LAMP");
    add_light(source, V(200, -200, 20),
              "_surface=lamp,_surface_offset=16,_surface_spotlight=1,light=200,delay=3");
    const clv_level *level = compile_room(source);
    assert_near(light_at(level, V(-200, 200, 256), V(0, 0, -1), 0, GREY), 100, 1);
    assert_near(floor_light(level, 200, -200), 0, 0); /* the template itself is dark */
    map_free(source);
}

static void groups_and_models_have_their_own_minimum(void **state) {
    map *source = lit_room("wall", "light=20");
    add_entity(source, "func_group");
    add_keys(source, "_minlight=100,_minlight_color=1 0.5 0,_minlight_exclude=bare");
    add_box(source, V(0, 0, 0), V(64, 64, 16), "wall");
    add_box(source, V(0, 64, 0), V(64, 128, 16), "bare");
    add_entity(source, "func_group");
    add_box(source, V(64, 0, 0), V(128, 64, 16), "wall"); /* flush with the first, and not merged with it */
    add_entity(source, "func_wall");
    add_keys(source, "_minlight=60,_lightignore=1");
    add_box(source, V(-128, 0, 16), V(-64, 64, 32), "wall");
    add_light(source, V(-96, 32, 64), "light=150,wait=2");
    const clv_level *level = compile_room(source);
    assert_near(light_at(level, V(32, 32, 16), UP, 0, 0), 50, 0);
    assert_near(light_at(level, V(32, 32, 16), UP, 0, 1), 25, 0);
    assert_true(light_at(level, V(32, 96, 16), UP, 0, GREY) <= 10);
    assert_near(light_at(level, V(96, 32, 16), UP, 0, GREY), 10, 0);
    const clv_range faces = level->models.at[1].faces;
    for (uint32_t i = 0; i < faces.count; i++)
        assert_near(face_light(level, faces.first + i, V(-96, 32, 32), 0, GREY), 30, 0);
    map_free(source);
}

static void liquids_are_lit_from_both_sides_and_cast_no_shadow(void **state) {
    map *source = lit_room("wall", "");
    add_box(source, V(-256, -256, 0), V(256, 256, 64), "*water");
    add_light(source, LAMP, "");
    const clv_level *level = compile_room(source);
    assert_near(light_at(level, V(0, 0, 64), UP, 0, GREY), (300 - 64) / 2.0, 1);
    assert_near(light_at(level, V(0, 0, 64), V(0, 0, -1), 0, GREY), (300 - 66) / 2.0, 1);
    assert_near(floor_light(level, 0, 0), 86, 0);
    map_free(source);
}

/* A ray at `lean` from the normal and `heading` from a wall's normal meets it at 32 / (sin * cos). */
static void dirt_is_the_mean_nearness_of_what_surrounds_a_luxel(void **state) {
    double nearness = 0;
    for (int i = 0; i < 3 * 360; i++) {
        const double toward = sin((i % 3 + 0.5) * 88 / 3 * M_PI / 180) * cos(i * M_PI / 540);
        if (toward > 0) nearness += fmax(1 - 32 / toward / 128, 0) / (3 * 360);
    }
    const char *const keys[] = {"light=200,_dirt=1", "light=200,_dirt=1,_dirtscale=2,_dirtgain=0.5",
                                "light=200,_dirt=1,_minlight_dirt=-1"};
    const double expected[] = {100 * (1 - nearness), 100 * (1 - 2 * sqrt(nearness)), 100};
    for (int i = 0; i < 3; i++) {
        map *source = lit_room("wall", keys[i]);
        const clv_level *level = compile_room(source);
        assert_near(floor_light(level, 0, 0), 100, 0);
        assert_near(floor_light(level, 224, 0), expected[i], 1.5);
        map_free(source);
    }
}

static void a_map_with_no_light_gets_no_lightmaps(void **state) {
    map *source = lit_room("wall", "");
    assert_int_equal(compile_room(source)->light.count, 0);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_falloff_follows_its_formula),
        cmocka_unit_test(world_keys_shape_the_bytes),
        cmocka_unit_test(a_spot_fades_between_its_cones),
        cmocka_unit_test(colour_keeps_its_hue_and_grey_is_the_brightest_channel),
        cmocka_unit_test(styles_have_layers_and_named_lights_get_their_own),
        cmocka_unit_test(of_five_styles_the_dimmest_is_dropped_and_named),
        cmocka_unit_test(suns_shine_in_through_the_sky),
        cmocka_unit_test(domes_light_from_above_and_below),
        cmocka_unit_test(a_surface_light_stands_off_each_face_with_its_texture),
        cmocka_unit_test(groups_and_models_have_their_own_minimum),
        cmocka_unit_test(liquids_are_lit_from_both_sides_and_cast_no_shadow),
        cmocka_unit_test(dirt_is_the_mean_nearness_of_what_surrounds_a_luxel),
        cmocka_unit_test(a_map_with_no_light_gets_no_lightmaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
