/* Area lights, the copies that _surface makes, and trees of lamps. */
#include "base/text.h"
#include "level/check.h"
#include "light/setup/fitted.h"
#include "light/sources/lamp_trees.h"
#include "support/lit_maps.h"

#define DOWN V(0, 0, -1)
#define WHITE_PANEL "_surface=panel,light=300,_color=1 1 1"

/* ---- area lights ---- */

/* A panel 128 wide, flush with the middle of the ceiling. */
static map *panel_room(const char *world_keys, const char *light_keys, const char *group_keys) {
    map *source = lit_room("wall", clv_text_format(test_arena(), "_surflight_radiosity=1,%s", world_keys));
    add_entity(source, "func_group");
    add_keys(source, group_keys);
    add_box(source, V(-64, -64, 256), V(64, 64, 272), "panel");
    add_light(source, V(0, 0, 100), light_keys);
    return source;
}

typedef struct {
    double strength, atten, added;
    double lean; /* the share of light that follows the cosine, at each end */
} shine;

/* The panel's byte at a point, summed over each square unit. Both surfaces are sampled a unit off. */
static double panel_integral(shine panel, clv_vec point, clv_vec normal) {
    double sum = 0;
    for (int i = 0; i < 128 * 128; i++) {
        const int column = i % 128, row = i / 128;
        const clv_vec way = clv_sub(V(column - 63.5, row - 63.5, 255), clv_add(point, normal));
        const double length = clv_length(way), distance = fmax((length + panel.added) * panel.atten, 16);
        sum += (1 - panel.lean + panel.lean * way.z / length) *
               (1 - panel.lean + panel.lean * clv_dot(way, normal) / length) / (distance * distance);
    }
    return panel.strength * sum / 2;
}

/* Across the floor and up a wall, within a byte and a share. */
static void check_panel(const clv_level *level, shine panel, uint32_t style, double share) {
    for (int step = 1; step < 8; step++) {
        const clv_vec points[] = {V(32 * step - 32, 16 * step - 16, 0), V(256, 16 * step, 32 * step)},
                      normals[] = {UP, V(-1, 0, 0)};
        for (int i = 0; i < 2; i++) {
            const double wanted = panel_integral(panel, points[i], normals[i]);
            assert_near(light_at(level, points[i], normals[i], style, GREY), wanted, 1 + share * wanted);
        }
    }
}

/* At low quality one point may stand for the whole panel. */
static void an_area_light_is_the_integral_over_its_face(void **state) {
    const struct {
        clv_light_quality quality;
        double share;
    } cases[] = {{CLV_QUALITY_LOW, 0.1}, {CLV_QUALITY_DEFAULT, 0.02}, {CLV_QUALITY_HIGH, 0.005}};
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(cases); i++) {
        map *source = panel_room("", WHITE_PANEL ",light=1500", i % 2 ? "_surflight_rescale=0" : "");
        source->options.light.quality = cases[i / 2].quality;
        check_panel(compile_room(source), (shine){1500, 1, 0, i % 2 ? 1 : 0.5}, 0, cases[i / 2].share);
        map_free(source);
    }
}

static void keys_shape_an_area_light(void **state) {
    const struct {
        const char *world, *light, *group;
        shine panel;
        uint32_t style;
    } cases[] = {
        {"_surflight_radiosity=0", "_surface_radiosity=1", "", {300, 1, 0, 0.5}, 0},
        {"_anglescale=1", "wait=2,delay=2,_surface_offset=64,_surface_spotlight=1", "", {300, 1, 0, 0.5}, 0},
        {"_surflightscale=3", "", "", {900, 1, 0, 0.5}, 0},
        {"_surflightscale=0", "", "", {0, 1, 0, 0.5}, 0},
        {"_surflightsubdivision=8", "", "", {300, 1, 0, 0.5}, 0},
        {"_dist=0.5", "", "", {300, 0.5, 0, 0.5}, 0},
        {"_surflight_atten=0.5", "", "", {300, 0.5, 0, 0.5}, 0},
        {"_surflight_atten=3", "_surflight_atten=0.5", "", {300, 0.5, 0, 0.5}, 0},
        {"_surflight_atten=3", "_surflight_atten=2", "_surflight_atten=0.5", {300, 0.5, 0, 0.5}, 0},
        {"_surflightskyscale=3,_surflightskydist=99", "", "", {300, 1, 0, 0.5}, 0},
        {"_surflightskyscale=3,_surflightskydist=99", "_surface_is_sky=1", "", {900, 1, 99, 1}, 0},
        {"", "_surface_is_sky=1", "_surflight_rescale=1", {300, 1, 0, 0.5}, 0},
        {"", "style=5", "", {300, 1, 0, 0.5}, 5},
        {"", "style=5", "_surflight_style=4", {300, 1, 0, 0.5}, 4},
        {"", "targetname=a", "", {300, 1, 0, 0.5}, 32},
        {"", "", "_surflight_targetname=a", {300, 1, 0, 0.5}, 32}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = panel_room(cases[i].world, WHITE_PANEL, cases[i].group);
        add_keys(source, cases[i].light);
        add_light(source, V(0, 0, 9), "light=0,targetname=a");
        const clv_level *level = compile_room(source);
        check_panel(level, cases[i].panel, cases[i].style, 0.02);
        if (cases[i].style) assert_near(floor_light(level, 0, 0), 0, 0);
        map_free(source);
    }
}

/* One speck in the middle gives 300 * 128^2 / 254^2 / 2, where the integral is 35.1. */
static void a_wide_spacing_leaves_one_speck(void **state) {
    map *source = panel_room("_choplight=128", WHITE_PANEL, "");
    assert_near(floor_light(compile_room(source), 0, 0), 38, 0);
    map_free(source);
}

static void a_negative_area_light_subtracts(void **state) {
    map *source = panel_room("_minlight=200", WHITE_PANEL ",light=-300", "");
    assert_near(floor_light(compile_room(source), 0, 0),
                100 - panel_integral((shine){300, 1, 0, 0.5}, V(0, 0, 0), UP), 1.5);
    map_free(source);
}

/* It gives no light sideways, so its face has nothing else. */
static void an_area_light_gives_its_own_face_a_minimum(void **state) {
    const char *const half = "_surflight_minlight_scale=0.5", *const fifth = "_surflight_minlight_scale=0.2";
    const struct {
        const char *world, *light, *group;
        double byte;
    } cases[] = {{"", "", "", 200},       {"_surflightscale=0.1", "", "", 200},
                 {"", half, "", 100},     {"", "", half, 100},
                 {"", half, fifth, 20},   {half, "", "", 50},
                 {half, fifth, "", 20},   {half, "", fifth, 20},
                 {fifth, half, half, 50}, {"_surflight_minlight_scale=0", "", "", 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = panel_room(cases[i].world, WHITE_PANEL ",light=400",
                                 clv_text_format(test_arena(), "_surflight_rescale=0,%s", cases[i].group));
        add_keys(source, cases[i].light);
        assert_near(light_at(compile_room(source), V(0, 0, 256), DOWN, 0, GREY), cases[i].byte, 0);
        map_free(source);
    }
}

/* The texture is half red, a quarter green and a quarter black. */
static void an_area_light_takes_the_nearest_colour_given(void **state) {
    const struct {
        const char *world, *light, *group;
        double rgb[3];
    } cases[] = {{"_sky_surface=0 0 1", "", "", {0.5, 0.25, 0}},
                 {"_sky_surface=0 0 1", "_surface_is_sky=1", "", {0, 0, 1}},
                 {"_sky_surface=0 0 1", "_surface_is_sky=1,_color=0 1 0", "", {0, 1, 0}},
                 {"", "light=0 51 255 300", "", {0, 0.2, 1}},
                 {"", "_color=0 0 0", "", {0, 0, 0}},
                 {"", "_color=0 1 0", "_surflight_color=255 0 255", {1, 0, 1}}};
    const double white = panel_integral((shine){300, 1, 0, 0.5}, V(0, 0, 0), UP);
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = panel_room(cases[i].world, "_surface=panel",
                                 clv_text_format(test_arena(), "_surflight_rescale=1,%s", cases[i].group));
        add_keys(source, cases[i].light);
        compile_room(source);
        clv_level *level = paint_and_relight(source, "panel", (uint8_t[]){1, 1, 2, 0});
        for (int channel = 0; channel < 3; channel++)
            assert_near(light_at(level, V(0, 0, 0), UP, 0, channel), white * cases[i].rgb[channel], 1.5);
        clv_level_free(level);
        map_free(source);
    }
}

static void a_liquid_shines_up_and_down(void **state) {
    map *source = lit_room("wall", "");
    add_box(source, V(-256, -256, 0), V(256, 256, 128), "*lava");
    add_light(source, V(0, 0, 200), "_surface=*lava,_surface_radiosity=1,light=30,_color=1 1 1");
    const clv_level *level = compile_room(source);
    assert_true(floor_light(level, 0, 0) > 40);
    assert_near(light_at(level, V(0, 0, 256), DOWN, 0, GREY), floor_light(level, 0, 0), 1);
    map_free(source);
}

/* ---- both kinds ---- */

static void a_light_shines_only_from_its_own_group(void **state) {
    for (int i = 0; i < 18; i++) {
        const int light = i % 3, brush = i / 3 % 3;
        map *source = panel_room("_minlight=2", WHITE_PANEL,
                                 clv_text_format(test_arena(), "_surflight_group=%d", brush));
        add_text(source, "\"_surflight_group\" \"%d\"\n\"_surface_radiosity\" \"%d\"\n", light, i / 9);
        assert_int_equal(floor_light(compile_room(source), 0, 0) > 1, light == brush);
        assert_int_equal(strstr(source->messages, "so it gives no light") != NULL, light != brush);
        map_free(source);
    }
}

/* A floor of strips, whose textures are shifted so that their faces stay apart. */
static map *striped_room(int width, const char *light_keys) {
    map *source = lit_room("wall", "");
    for (int x = -256; x < 256; x += width)
        add_box(source, V(x, -256, -16), V(fmin(x + width, 256), 256, 0),
                clv_text_format(test_arena(), "panel %d 0 0 1 1 //", x));
    add_box(source, V(40, -90, 0), V(100, -20, 64), "wall");
    add_light(source, V(0, 0, 100), light_keys);
    return source;
}

static void check_alike(const clv_level *level, const clv_level *other, double tolerance) {
    for (int step = 1; step < 16; step++) {
        const clv_vec points[] = {V(32 * step - 256, 128 - 16 * step, 256),
                                  V(256, 256 - 32 * step, 16 * step)},
                      normals[] = {DOWN, V(-1, 0, 0)};
        for (int i = 0; i < 2; i++) {
            const double light = light_at(level, points[i], normals[i], 0, GREY);
            assert_in_range(light, 10, 254);
            assert_near(light_at(other, points[i], normals[i], 0, GREY), light, tolerance);
        }
    }
}

static void light_does_not_depend_on_the_cuts_or_the_lumps(void **state) {
    const char *const kinds[] = {WHITE_PANEL ",light=25,delay=5",
                                 WHITE_PANEL ",light=40,_surface_radiosity=1"};
    for (int kind = 0; kind < 2; kind++) {
        map *whole = striped_room(512, kinds[kind]), *cut = striped_room(37, kinds[kind]);
        compile_room(whole);
        assert_true(compile_room(cut)->faces.count > whole->level->faces.count + 20);
        check_alike(whole->level, cut->level, kind ? 2 : 0);
        const file_bytes file = without_bspx(cut->level);
        const char *path = write_scratch("bare.bsp", file.data, file.size);
        assert_true(clv_light_file(path, &cut->options, NULL));
        clv_level *bare = clv_level_load(path, NULL);
        check_alike(cut->level, bare, 0);
        clv_level_free(bare);
        map_free(whole);
        map_free(cut);
    }
}

/* Sanitizers judge this one too. */
static void absurd_keys_give_a_sound_level(void **state) {
    const char *const values[] = {"1e300", "-1e300", "1e-300", "0", "nan", "1e38 -1e38 1e38"};
    // clang-format off
    const char *const keys[] = {
        "light", "color", "dist", "surface_offset", "surflight_subdivide", "surflightsubdivision",
        "surflightscale", "surflightskyscale", "surflightskydist", "sky_surface", "surflight_atten",
        "surflight_minlight_scale", "surflight_color", "surflight_style", "surflight_group"};
    // clang-format on
    for (size_t i = 0; i < 2 * CLV_COUNT_OF(keys) * CLV_COUNT_OF(values); i++) {
        const char *key = clv_text_format(test_arena(), "_%s=%s", keys[i / 2 % CLV_COUNT_OF(keys)],
                                          values[i / 2 / CLV_COUNT_OF(keys)]);
        map *source = map_new();
        source->options.light = (clv_light_options){.enabled = true, .bounces = 1, .hdr = true};
        add_keys(source, key);
        add_room(source, V(0, 0, 0), V(64, 64, 32));
        add_entity(source, "func_wall");
        add_keys(source, key);
        add_box(source, V(8, 8, 4), V(48, 48, 8), "panel");
        add_light(source, V(16, 16, 16), i % 2 ? "_surface_radiosity=1,_surface_is_sky=1" : "delay=2");
        add_keys(source, "_surface=panel");
        add_keys(source, key);
        assert_true(clv_level_check(compile(source), NULL));
        map_free(source);
    }
}

/* ---- copies ---- */

/* Each lamp gives the ceiling a byte of 4. */
static void copies_are_as_many_as_a_sheet_has_cells_cuts_and_notches(void **state) {
    const double cut = 1 + 128 / CLV_CUT_SPACING;
    const struct {
        const char *world;
        double from, to[2];
        bool is_notched;
        double lamps;
    } cases[] = {{"", 16, {112, 112}, false, 1},
                 {"", 16, {112, 112}, true, 2},
                 {"", -64, {64, 64}, false, 4},
                 {"", -4, {64, 64}, false, 1}, /* no sliver gets one */
                 {"_surflight_subdivide=32", 0, {128, 96}, false, 12},
                 {"", -128, {256, 0}, false, 3 * cut},
                 {"", -256, {256, 256}, false, 16 * cut * cut}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = lit_room("wall", cases[i].world);
        add_box(source, V(cases[i].from, cases[i].from, -16), V(cases[i].to[0], cases[i].to[1], 0), "panel");
        if (cases[i].is_notched) add_box(source, V(64, 64, -16), V(112, 112, 0), "wall");
        add_light(source, V(0, 0, 100), "_surface=panel," EVEN_LAMP ",light=8");
        assert_near(light_at(compile_room(source), V(0, 0, 256), DOWN, 0, GREY), 4 * cases[i].lamps, 0.5);
        map_free(source);
    }
}

/* ---- trees ---- */

enum { LAMPS = 2 * CLV_LEAST_IN_TREE };

static map *hall(void) {
    map *source = map_new();
    source->options.light.enabled = true;
    source->options.vis = CLV_VIS_NONE;
    add_room(source, V(-1024, -512, 0), V(1024, 512, 256));
    return source;
}

static double falloff(int delay, double x) {
    return delay == 1 ? 128 / x : pow(128 / (delay == 2 ? x : x + 128), 2);
}

static void a_tree_gives_the_sum_of_its_lamps(void **state) {
    const struct {
        int delay;
        double strength;
    } cases[] = {{1, 2}, {2, 8}, {5, 12}};
    uint64_t seed = 5;
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = hall();
        clv_vec places[LAMPS];
        double strengths[LAMPS];
        for (int lamp = 0; lamp < LAMPS; lamp++) {
            places[lamp] = random_point(&seed, V(-1000, -500, 128), V(1000, 500, 240));
            strengths[lamp] = cases[i].strength * uniform(&seed, 0.5, 1.5);
            add_light(source, places[lamp], "");
            add_text(source, "\"light\" \"%f\"\n\"delay\" \"%d\"\n", strengths[lamp], cases[i].delay);
        }
        const clv_level *level = compile_room(source);
        for (int step = -20; step <= 20; step++) {
            double sum = 0;
            for (int lamp = 0; lamp < LAMPS; lamp++) {
                const clv_vec way = clv_sub(places[lamp], V(48 * step, 16 * step, 1));
                sum += strengths[lamp] * falloff(cases[i].delay, clv_length(way)) * (1 + clv_unit(way).z) / 4;
            }
            assert_near(floor_light(level, 48 * step, 16 * step), sum, 1 + 0.02 * sum);
        }
        map_free(source);
    }
}

enum { WALL = -336 }; /* off the middle, where a tree would part anyway */

/* On one side of the wall. */
static void fill_with_light(map *source, uint64_t *seed, bool by_area, int side, const char *colour) {
    for (int lamp = 0; !by_area && lamp < LAMPS; lamp++) {
        add_light(source, random_point(seed, V(WALL + 12 * side, -500, 128), V(1000 * side, 500, 240)),
                  "light=4,delay=2");
        add_text(source, "\"_color\" \"%s\"\n", colour);
    }
    if (!by_area) return;
    add_entity(source, "func_group");
    add_text(source, "\"_surflight_color\" \"%s\"\n", colour);
    add_box(source, V(side < 0 ? -1024 : WALL + 8, -512, 256), V(side < 0 ? WALL - 8 : 1024, 512, 272),
            "panel");
}

/* The west is red, and the east is dark or blue. In one tree with both colours, a faint fork may span the
 * wall and mix them. */
static void no_tree_shines_through_a_wall(void **state) {
    const char *const classes[] = {"func_group", "func_detail_wall", "func_door"};
    uint64_t seed = 6;
    for (int i = 0; i < 12; i++) {
        const bool by_area = i % 2, has_blue = i / 2 % 2;
        map *source = hall();
        add_entity(source, classes[i / 4]);
        add_keys(source, "_shadow=1");
        add_box(source, V(WALL - 4, -528, -16), V(WALL + 4, 528, 272), "wall");
        fill_with_light(source, &seed, by_area, -1, "1 0 0");
        if (has_blue) fill_with_light(source, &seed, by_area, 1, "0 0 1");
        if (by_area) add_light(source, V(-999, 0, 99), WHITE_PANEL ",light=40,_surface_radiosity=1");
        add_point(source, "info_null", V(-999, 0, 64));
        add_point(source, "info_null", V(999, 0, 64));
        const clv_level *level = compile_room(source);
        for (int x = 16; x < 688; x += 48) {
            for (int y = -480; y < 512; y += 96) {
                assert_true(light_at(level, V(WALL - x, y, 0), UP, 0, 0) > 10);
                assert_near(light_at(level, V(WALL + x, y, 0), UP, 0, 0), 0, has_blue ? 2 : 0);
                assert_near(light_at(level, V(WALL - x, y, 0), UP, 0, 2), 0, has_blue ? 2 : 0);
            }
        }
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_light_is_the_integral_over_its_face),
        cmocka_unit_test(keys_shape_an_area_light),
        cmocka_unit_test(a_wide_spacing_leaves_one_speck),
        cmocka_unit_test(a_negative_area_light_subtracts),
        cmocka_unit_test(an_area_light_gives_its_own_face_a_minimum),
        cmocka_unit_test(an_area_light_takes_the_nearest_colour_given),
        cmocka_unit_test(a_liquid_shines_up_and_down),
        cmocka_unit_test(a_light_shines_only_from_its_own_group),
        cmocka_unit_test(light_does_not_depend_on_the_cuts_or_the_lumps),
        cmocka_unit_test(absurd_keys_give_a_sound_level),
        cmocka_unit_test(copies_are_as_many_as_a_sheet_has_cells_cuts_and_notches),
        cmocka_unit_test(a_tree_gives_the_sum_of_its_lamps),
        cmocka_unit_test(no_tree_shines_through_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
