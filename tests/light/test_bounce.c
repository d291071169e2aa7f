/* Bounced light: how strong and how smooth it is, and what it may not depend on. */
#include "light/setup/fitted.h"
#include "support/lit_maps.h"

#define DOWN V(0, 0, -1)

static map *lit_hall(const char *world_keys, clv_vec corner) {
    map *source = map_new();
    source->options.light.enabled = true;
    add_keys(source, world_keys);
    add_room(source, V(-corner.at[0], -corner.at[1], 0), corner);
    return source;
}

/* Far from mid-grey walls that are evenly lit, each bounce brings the same share of the last. */
static void light_bounces_by_its_share_each_time(void **state) {
    const double share = CLV_REFLECTANCE / 2;
    const char *const keys[] = {"", "_bounce=1", "_bounce=1,_bouncescale=0.5", "_bounce=2",
                                "_bounce=1,_bouncestyled=1"};
    const double gains[] = {1, 1 + share, 1 + share / 2, 1 + share + share * share, 1 + share};
    for (int i = 0; i < 5; i++) {
        map *source = lit_hall(keys[i], V(320, 320, 640));
        add_light(source, V(0, 0, 320), "light=60,delay=3,_anglescale=0");
        add_light(source, V(0, 0, 320), "light=60,delay=3,_anglescale=0,style=1");
        const clv_level *level = compile(source);
        assert_near(floor_light(level, 0, 0) / 30, gains[i], 0.07 * gains[i]);
        assert_near(light_at(level, V(0, 0, 0), UP, 1, GREY) / 30, i == 4 ? gains[i] : 1, i == 4 ? 0.13 : 0);
        map_free(source);
    }
}

/* Only bounced light reaches its ceiling. At a texture scale of 8 no face is subdivided. */
static map *hall_with_a_lit_floor(char texture_scale, const char *world_keys) {
    map *source = lit_hall(world_keys, V(768, 768, 272));
    for (char *scale = source->text; (scale = strstr(scale, " 1 1\n")); scale++)
        scale[1] = scale[3] = texture_scale;
    add_light(source, V(0, 0, 200), "light=400,delay=3,mangle=0 -90 0,angle=130");
    compile(source);
    return source;
}

static void it_depends_on_neither_the_cuts_nor_the_size_of_luxels(void **state) {
    map *usual = hall_with_a_lit_floor('1', "_bounce=1");
    map *others[] = {hall_with_a_lit_floor('8', "_bounce=1,_world_units_per_luxel=16"),
                     hall_with_a_lit_floor('1', "_bounce=1,_world_units_per_luxel=4"),
                     hall_with_a_lit_floor('4', "_bounce=1")};
    assert_true(usual->level->faces.count > 4 * others[0]->level->faces.count);
    assert_true(light_at(usual->level, V(0, 0, 272), DOWN, 0, GREY) > 50);
    for (int i = 0; i < 3; i++) {
        for (int along = 0; along <= 640; along += 64) {
            const clv_vec point = V(along, along / 2.0, 272);
            const double expected = light_at(usual->level, point, DOWN, 0, GREY);
            assert_near(light_at(others[i]->level, point, DOWN, 0, GREY), expected, 3 + 0.08 * expected);
        }
        map_free(others[i]);
    }
    map_free(usual);
}

/* The mean of how far the ceiling's light is from the mean of its four neighbours, a span away. */
static double ceiling_roughness(const clv_level *level, double height, double span) {
    double sum = 0;
    int count = 0;
    for (int x = -192; x <= 192; x += 16) {
        for (int y = -192; y <= 192; y += 16, count++) {
            double around = 0;
            for (int i = 0; i < 4; i++) {
                const double step = i % 2 ? span : -span;
                around += light_at(level, V(x + (i < 2) * step, y + (i >= 2) * step, height), DOWN, 0, GREY);
            }
            sum += fabs(light_at(level, V(x, y, height), DOWN, 0, GREY) - around / 4);
        }
    }
    return sum / count;
}

static void a_small_bright_patch_makes_no_blotches(void **state) {
    for (clv_light_quality quality = CLV_QUALITY_DEFAULT; quality <= CLV_QUALITY_HIGH; quality++) {
        map *source = lit_hall("_bounce=1", V(256, 256, 256));
        source->options.light.quality = quality;
        add_light(source, V(0, 0, 128), "light=30000,delay=3,mangle=0 -90 0,angle=24");
        const clv_level *level = compile(source);
        const double middle = light_at(level, V(0, 0, 256), DOWN, 0, GREY);
        assert_in_range(middle, 50, 250);
        assert_near(ceiling_roughness(level, 256, 32) / middle, 0, 0.01);
        map_free(source);
    }
}

/* The hall is the same when turned half round, so any difference is noise. */
static double ceiling_noise(clv_light_quality quality) {
    map *source = lit_hall("_bounce=1,_bouncescale=6", V(384, 384, 256));
    source->options.light.quality = quality;
    for (int x = -200; x <= 200; x += 200)
        for (int y = -200; y <= 200; y += 200)
            add_light(source, V(x, y, 128), "light=250,delay=3,mangle=0 -90 0,angle=60");
    const clv_level *level = compile(source);
    double sum = 0;
    for (int x = 0; x < 384; x += 16)
        for (int y = -368; y < 384; y += 16)
            sum += fabs(light_at(level, V(x, y, 256), DOWN, 0, GREY) -
                        light_at(level, V(-x, -y, 256), DOWN, 0, GREY));
    map_free(source);
    return sum;
}

static void a_higher_quality_has_less_noise(void **state) {
    const double medium = ceiling_noise(CLV_QUALITY_MEDIUM);
    assert_true(medium < 0.8 * ceiling_noise(CLV_QUALITY_LOW));
    assert_true(ceiling_noise(CLV_QUALITY_HIGH) < medium);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_bounces_by_its_share_each_time),
        cmocka_unit_test(it_depends_on_neither_the_cuts_nor_the_size_of_luxels),
        cmocka_unit_test(a_small_bright_patch_makes_no_blotches),
        cmocka_unit_test(a_higher_quality_has_less_noise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
