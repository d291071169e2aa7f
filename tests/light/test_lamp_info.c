/* A lamp's reach, against what a bake of it gives. */
#include "support/lit_maps.h"

enum { LAMP = 1 };

static map *room_with_lamp(clv_dialect game, const char *classname, const char *keys, double height) {
    map *source = lit_room("wall", "_dist=1.25");
    source->options.target = game;
    source->options.light.bounces = 0;
    add_point(source, classname, V(0, 0, height));
    add_keys(source, keys);
    compile_room(source);
    return source;
}

static double byte_under_lamp(clv_dialect game, const char *keys, double height) {
    map *source = room_with_lamp(game, "light", keys, height);
    const double byte = light_at(source->level, V(0, 0, 0), UP, 0, 0);
    map_free(source);
    return byte;
}

static void a_floor_at_each_reach_gets_the_light_that_is_promised(void **state) {
    static const struct {
        clv_dialect game;
        const char *keys;
        double at_reach;
    } cases[] = {{CLV_DIALECT_QUAKE, "light=250", 0},
                 {CLV_DIALECT_QUAKE, "light=400,_falloff=200", 0},
                 {CLV_DIALECT_QUAKE, "light=200,delay=1,wait=6", 8},
                 {CLV_DIALECT_QUAKE, "light=200,delay=2,wait=2", 8},
                 {CLV_DIALECT_QUAKE, "light=200,delay=2,wait=2,_deviance=2,_samples=4", 8},
                 {CLV_DIALECT_QUAKE, "light=600,delay=5,wait=3", 8},
                 {CLV_DIALECT_QUAKE2, "light=250", 0},
                 {CLV_DIALECT_HALF_LIFE, "_light=255 255 255 45", 8}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with_lamp(cases[i].game, "light", cases[i].keys, 100);
        clv_lamp_info lamp;
        assert_true(clv_describe_lamp(source->level, LAMP, &lamp) && !lamp.is_spot && lamp.origin.z == 100);
        map_free(source);
        assert_in_range(lamp.bright_reach, 25, lamp.reach);
        assert_near(byte_under_lamp(cases[i].game, cases[i].keys, lamp.bright_reach), 64, 5);
        assert_in_range(lamp.reach, 25, 254);
        assert_near(byte_under_lamp(cases[i].game, cases[i].keys, lamp.reach), cases[i].at_reach, 1.01);
    }
}

static void spots_have_cones_and_suns_have_no_reach(void **state) {
    clv_lamp_info lamp;
    map *source = room_with_lamp(CLV_DIALECT_QUAKE, "light", "mangle=90 0 0,angle=50,delay=3,light=100", 100);
    assert_true(clv_describe_lamp(source->level, LAMP, &lamp) && lamp.is_spot && isinf(lamp.reach) &&
                lamp.bright_reach == 0);
    assert_near(lamp.cone, 50, 1e-3);
    assert_near(lamp.aim.y, 1, 1e-6);
    assert_false(clv_describe_lamp(source->level, 0, &lamp) ||
                 clv_describe_lamp(source->level, LAMP + 1, &lamp) ||
                 clv_describe_lamp(source->level, CLV_NONE, &lamp));
    map_free(source);
    source =
        room_with_lamp(CLV_DIALECT_HALF_LIFE, "light_spot", "_light=200,pitch=-90,_cone=20,_cone2=30", 100);
    assert_true(clv_describe_lamp(source->level, LAMP, &lamp) && lamp.aim.z == -1);
    assert_near(lamp.cone, 60, 1e-3);
    map_free(source);
    static const char *const others[] = {"_sun=1", "_sunlight2=1", "_surface=wall", "light=0"};
    for (size_t i = 0; i <= CLV_COUNT_OF(others); i++) {
        source = i < CLV_COUNT_OF(others)
                     ? room_with_lamp(CLV_DIALECT_QUAKE, "light", others[i], 100)
                     : room_with_lamp(CLV_DIALECT_HALF_LIFE, "light_environment", "_light=200", 100);
        assert_false(clv_describe_lamp(source->level, LAMP, &lamp));
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_floor_at_each_reach_gets_the_light_that_is_promised),
        cmocka_unit_test(spots_have_cones_and_suns_have_no_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
