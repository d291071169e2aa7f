/* Half-Life's light, against its formulas. Textures are half red, half green and wholly blue. */
#include "base/paths.h"
#include "base/text.h"
#include "support/game_files.h"
#include "support/lit_maps.h"

#define LAMP V(0, 0, 129) /* 128 above the floor's samples */
#define DOWN V(0, 0, -1)

enum { RED, GREEN, BLUE };

/* A byte is then the light itself, at the luxel's centre. */
static const clv_setting linear[] = {{"gamma", "1"}, {"scale", "1"}, {"blur", "1"}, {"bounce", "0"}};

static void set(map *source, const char *name, const char *value) {
    clv_light_options *light = &source->options.light;
    clv_setting *settings = CLV_ALLOC(test_arena(), clv_setting, light->setting_count + 1);
    for (uint32_t i = 0; i < light->setting_count; i++) settings[i] = light->settings[i];
    settings[light->setting_count++] = (clv_setting){name, value};
    light->settings = settings;
}

static map *room_with(const char *top, const char *world_keys) {
    const file_bytes texture = wad3_texture(255);
    const char *wad = put_file("wads/all.wad", wad3_file((named_file[]){{"wall", texture},
                                                                        {"panel", texture},
                                                                        {"sky", texture},
                                                                        {"!water", texture},
                                                                        {"%64wall", texture},
                                                                        {0}}));
    map *source = lit_room(top, clv_text_format(test_arena(), "wad=all.wad,%s", world_keys));
    source->options.target = CLV_DIALECT_HALF_LIFE;
    source->options.game = clv_text_copy(test_arena(), wad, strlen(wad) - strlen("/all.wad"));
    source->options.light.settings = linear;
    source->options.light.setting_count = CLV_COUNT_OF(linear);
    return source;
}

static map *room(void) {
    return room_with("wall", "");
}

static void add(map *source, const char *classname, const char *keys) {
    add_point(source, classname, LAMP);
    add_keys(source, keys);
}

static double floor_at(const clv_level *level, double x, uint32_t style, int channel) {
    return light_at(level, V(x, 0, 0), UP, style, channel);
}

/* Of a white lamp, on the floor. */
static double lamp_formula(double brightness, double x) {
    const double distance = hypot(x, 128);
    return brightness * brightness * brightness / 10 * (128 / distance) / (distance * distance);
}

/* ---- lamps ---- */

static void a_lamps_brightness_acts_as_a_cube(void **state) {
    const struct {
        const char *keys;
        double share, blue;
    } cases[] = {{"_light=300", 1, 1},
                 {"_light=300 150 75", 1, 0.25},
                 {"_light=255 0 51 300", 1, 0.2},
                 {"_light=300,_fade=2", 0.5, 1},
                 {"_light=300,_falloff=1,delay=3,wait=9", 1, 1},
                 {"_light=150", 0.125, 1}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room();
        add(source, "light", cases[i].keys);
        const clv_level *level = compile_room(source);
        for (int x = 0; x < 256; x += 64) {
            assert_near(floor_at(level, x, 0, RED), cases[i].share * lamp_formula(300, x), 0.6);
            assert_near(floor_at(level, x, 0, BLUE), cases[i].share * cases[i].blue * lamp_formula(300, x),
                        0.6);
        }
        map_free(source);
    }
}

static void a_spot_fades_between_its_cones(void **state) {
    const char *aims[] = {"pitch=-90", "angles=-90 0 0", "angles=20 0 0,pitch=-90", "angle=-2",
                          "pitch=90,target=below"};
    for (size_t i = 0; i < CLV_COUNT_OF(aims); i++) {
        map *source = room();
        add(source, "light_spot", clv_text_format(test_arena(), "_light=300,_cone=30,_cone2=60,%s", aims[i]));
        add_point(source, "info_target", V(0, 0, 64));
        add_keys(source, "targetname=below");
        const clv_level *level = compile_room(source);
        for (int x = 0; x < 256; x += 48) {
            const double cosine = 128 / hypot(x, 128),
                         within = fmin(fmax((cosine - 0.5) / (sqrt(0.75) - 0.5), 0), 1);
            assert_near(floor_at(level, x, 0, RED), lamp_formula(300, x) * cosine * within, 0.6);
        }
        map_free(source);
    }
}

static void the_sky_adds_an_eighth_to_the_sun(void **state) {
    const struct {
        const char *classname, *keys, *setting;
        double wanted;
    } cases[] = {{"light_environment", "pitch=-90", "", 180},
                 {"light_environment", "pitch=-30", "", 100},
                 {"light_environment", "pitch=-90,_diffuse_light=0", "", 160},
                 {"light_environment", "pitch=-90,_diffuse_light=400", "", 210},
                 {"light_environment", "pitch=-90,_diffuse_light=0,_diffuse_light2=480", "", 170},
                 {"light_environment", "pitch=-90,_spread=40", "", 180},
                 {"light_environment", "pitch=-90", "sky", 160},
                 {"light_spot", "pitch=-90,_sky=1", "", 180}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("sky", "");
        add_box(source, V(-32, -32, 0), V(32, 32, 250), "wall"); /* whose top sees little but sky */
        add(source, cases[i].classname, clv_text_format(test_arena(), "_light=160,%s", cases[i].keys));
        set(source, cases[i].setting, "0");
        assert_near(light_at(compile_room(source), V(0, 0, 250), UP, 0, RED), cases[i].wanted, 2);
        map_free(source);
    }
}

/* The roof is 240 above the floor, and has an opening 64 wide. */
static void a_final_compile_has_no_spots_under_a_skylight(void **state) {
    map *source = room_with("sky", "");
    add_box(source, V(-256, -256, 240), V(-32, 256, 241), "wall");
    add_box(source, V(32, -256, 240), V(256, 256, 241), "wall");
    add_box(source, V(-32, -256, 240), V(32, -32, 241), "wall");
    add_box(source, V(-32, 32, 240), V(32, 256, 241), "wall");
    add(source, "light_environment", "_light=0,_diffuse_light=32000,pitch=-90");
    source->options.light.supersample = 4;
    const clv_level *level = compile_room(source);
    for (int x = -96; x <= 96; x += 16) {
        const double distance = hypot(x, 240), cosine = 240 / distance,
                     wanted = 32000 / 8.0 * 64 * 64 * cosine * cosine / (M_PI * distance * distance);
        assert_near(floor_at(level, x, 0, RED), wanted, 0.35 * wanted);
    }
    map_free(source);
}

static void styles_and_names_have_lightmaps_of_their_own(void **state) {
    map *source = room();
    add(source, "light", "_light=200,style=5");
    add(source, "light", "_light=300,targetname=a");
    add(source, "light", "_light=200,targetname=b,zhlt_usestyle=a");
    const clv_level *level = compile_room(source);
    assert_near(floor_at(level, 0, 0, RED), 0, 0);
    assert_near(floor_at(level, 0, 5, RED), lamp_formula(200, 0), 0.6);
    assert_near(floor_at(level, 0, 32, RED), lamp_formula(300, 0) + lamp_formula(200, 0), 0.6);
    for (uint32_t face = 0; face < level->faces.count; face++)
        assert_int_equal(level->lightmaps.at[face].styles[0], 0);
    map_free(source);
}

/* ---- the last steps ---- */

static void scale_gamma_and_limits_make_the_byte(void **state) {
    const double light = lamp_formula(200, 0), plain = 256 * pow(2 * light / 256, 0.55);
    const struct {
        const char *name, *value, *world;
        double red, green;
    } cases[] = {{"", "", "", plain, plain * pow(0.5, 0.55)},
                 {"limiter", "100", "", 100, 100 * pow(0.5, 0.55)},
                 {"minlight", "120", "", plain, 120},
                 {"", "", "_minlight=0.25,_gamma=2,light=200", plain, 256 * pow(63.75 / 256, 0.55)},
                 {"ambient", "0 0.25 0", "", plain, 256 * pow((light + 64) / 256, 0.55)},
                 {"colourgamma", "1 0.55 1", "", 2 * light, plain * pow(0.5, 0.55)},
                 {"scale", "12", "", 255, 255 * pow(0.5, 0.55)},
                 {"dscale", "0.5", "", plain * pow(0.5, 0.55), plain * pow(0.25, 0.55)}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("wall", cases[i].world);
        source->options.light.settings += 2;
        source->options.light.setting_count -= 2;
        set(source, cases[i].name, cases[i].value);
        add(source, "light", "_light=200 100 0");
        const clv_level *level = compile_room(source);
        assert_near(floor_at(level, 0, 0, RED), cases[i].red, 0.6);
        assert_near(floor_at(level, 0, 0, GREEN), cases[i].green, 0.6);
        map_free(source);
    }
}

static double mean_light(const clv_level *level, int channel) {
    double sum = 0;
    for (uint32_t i = 0; i < level->light.count; i++) sum += level->rgb_light.at[3 * i + (uint32_t)channel];
    return sum / level->light.count;
}

/* In a closed room all that is reflected lands again, so the bounces are a geometric series. */
static void bounces_keep_what_textures_reflect(void **state) {
    const double reflected[] = {[RED] = 0.7 / 2.76, [BLUE] = 0.7}; /* red is the mean of x ^ 1.76 */
    double direct = 0;
    for (int bounces = 0; bounces <= 8; bounces += 8) {
        map *source = room();
        source->options.light.setting_count -= bounces > 0;
        add(source, "light", "_light=240");
        const clv_level *level = compile_room(source);
        if (!bounces) direct = mean_light(level, BLUE);
        for (int channel = RED; bounces && channel <= BLUE; channel += 2) {
            const double wanted = direct * (1 - pow(reflected[channel], 9)) / (1 - reflected[channel]);
            assert_near(mean_light(level, channel), wanted, 0.05 * wanted);
        }
        map_free(source);
    }
}

static void textures_and_models_have_minimums(void **state) {
    map *source = room_with("%64wall", "");
    add_box(source, V(-32, -32, 0), V(32, 32, 16), "panel");
    add_slab(source, "func_wall", "_minlight=0.6", "wall", 100);
    add(source, "info_minlights", "PANEL=0.2");
    const clv_level *level = compile_room(source);
    assert_near(light_at(level, V(0, 0, 256), DOWN, 0, RED), 64, 0);
    assert_near(light_at(level, V(0, 0, 16), UP, 0, RED), 51, 0);
    assert_near(model_light(level, V(0, 0, 108), UP), 153, 0);
    assert_near(floor_at(level, 128, 0, RED), 0, 0);
    map_free(source);
}

/* A ramp that meets the floor at 27 degrees, under a sun from straight above. */
static void one_texture_is_smoothed_and_two_are_not(void **state) {
    const struct {
        const char *texture, *name, *value;
        bool is_smoothed;
    } cases[] = {{"wall", "", "", true},
                 {"wall", "smooth", "20", false},
                 {"panel", "", "", false},
                 {"panel", "smooth2", "40", true}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("sky", "");
        add_shape(source, ramp_shape(V(0, -256, 0), V(256, 256, 128)), cases[i].texture);
        add(source, "light_environment", "_light=200,pitch=-90,_diffuse_light=0");
        set(source, cases[i].name, cases[i].value);
        const double light = light_at(compile_room(source), V(16, 0, 8), clv_unit(V(-1, 0, 2)), 0, RED);
        assert_int_equal(light > 200 * 2 / sqrt(5) + 5, cases[i].is_smoothed);
        map_free(source);
    }
}

/* ---- shadows ---- */

static void what_stops_light(void **state) {
    const struct {
        const char *classname, *keys, *texture;
        double red, blue, switched;
    } cases[] = {{"func_wall", "", "wall", 1, 1, 0},
                 {"func_wall", "_shadow=1", "wall", 1, 1, 0},
                 {"func_wall", "zhlt_lightflags=2", "wall", 0, 0, 0},
                 {"func_wall", "zhlt_lightflags=3,zhlt_customshadow=0.5", "wall", 0.5, 0.5, 0},
                 {"func_wall", "zhlt_lightflags=2,zhlt_customshadow=0.25 0 1", "wall", 0.25, 1, 0},
                 {"func_wall", "zhlt_lightflags=2,targetname=door", "wall", 0, 0, 1},
                 {"func_wall", "zhlt_lightflags=2,light_origin=aside", "wall", 1, 1, 0},
                 {"func_group", "", "NULL", 0, 0, 0},
                 {"func_group", "", "!water", 0, 0, 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room();
        add_slab(source, cases[i].classname, cases[i].keys, cases[i].texture, 64);
        add(source, "light", "_light=300");
        add(source, "light_shadow", "target=door,targetname=shade");
        add_point(source, "info_target", V(0, 0, 200));
        add_keys(source, "targetname=aside");
        const clv_level *level = compile_room(source);
        const double open = lamp_formula(300, 0);
        assert_near(floor_at(level, 0, 0, RED), cases[i].red * open, 0.6);
        assert_near(floor_at(level, 0, 0, BLUE), cases[i].blue * open, 0.6);
        assert_near(floor_at(level, 0, 32, RED), cases[i].switched * open, 0.6);
        assert_int_equal(clv_entity_find(level, "light_shadow", 0), CLV_NONE);
        map_free(source);
    }
}

static void a_world_brush_that_fills_nothing_casts_no_shadow(void **state) {
    const char *rests[] = {"SKIP", "CONTENTEMPTY", "NULL"};
    for (size_t i = 0; i < CLV_COUNT_OF(rests); i++) {
        map *source = room();
        add_topped_shape(source, box_shape(V(-100, -100, 64), V(100, 100, 72)), "wall", rests[i]);
        add(source, "light", "_light=300");
        assert_near(floor_at(compile_room(source), 0, 0, RED), i < 2 ? lamp_formula(300, 0) : 0, 0.6);
        assert_true(light_at(source->level, V(0, 0, 72), UP, 0, RED) > 200);
        map_free(source);
    }
}

static void a_wall_is_not_dark_just_above_water(void **state) {
    map *source = room();
    add_box(source, V(-256, -256, 0), V(256, 256, 52), "!water");
    add(source, "light", "_light=400");
    const clv_level *level = compile_room(source);
    const double above = light_at(level, V(256, 0, 64), V(-1, 0, 0), 0, RED);
    assert_true(above > 80);
    assert_near(light_at(level, V(256, 0, 53), V(-1, 0, 0), 0, RED), above, 0.2 * above);
    assert_near(light_at(level, V(256, 0, 16), V(-1, 0, 0), 0, RED), 0, 0);
    map_free(source);
}

/* ---- texture lights ---- */

/* A panel 128 wide, flush with the middle of the ceiling. */
static map *panel_room(void) {
    map *source = room();
    add_box(source, V(-64, -64, 256), V(64, 64, 272), "panel");
    return source;
}

/* In blue, under its middle: the form factor of a square. */
static double panel_formula(double light) {
    const double side = 64 / hypot(64, 254);
    return light * 0.7 * 4 / M_PI * side * atan(side);
}

static void a_texture_shines_by_its_area(void **state) {
    const struct {
        const char *classname, *keys;
        double light, own;
        uint32_t style;
    } cases[] = {{"info_texlights", "PANEL=2000", 2000, 255, 0},
                 {"info_texlights", "panel=255 255 255 200", 200, 200, 0},
                 {"light_surface", "_tex=panel,_light=200,_scale=10", 2000, 200, 0},
                 {"light_surface", "_tex=panel,_light=2000,_texcolor=255 255 0", 0, 255, 0},
                 {"light_surface", "_tex=panel,_light=2000,targetname=a", 2000, 255, 32},
                 {"light_surface", "_tex=panel,_light=2000,_frange=100", 0, 0, 0},
                 {"light_surface", "_tex=panel,_light=2000,_fclass=func_wall", 0, 0, 0}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = panel_room();
        add(source, cases[i].classname, cases[i].keys);
        add(source, "light", "_light=1 0 0");
        const clv_level *level = compile_room(source);
        const double wanted = panel_formula(cases[i].light);
        assert_near(floor_at(level, 0, cases[i].style, BLUE), wanted, 0.6 + 0.04 * wanted);
        assert_near(light_at(level, V(0, 0, 256), DOWN, cases[i].style, BLUE), cases[i].own, 0);
        map_free(source);
    }
}

static double relit_panel(const char *path, const map *source) {
    clv_error error;
    if (!clv_light_file(path, &source->options, &error)) fail_msg("%s", error.message);
    clv_level *level = load_bytes(read_whole(path));
    const double light = light_at(level, V(0, 0, 256), DOWN, 0, BLUE);
    clv_level_free(level);
    return light;
}

static void later_rad_files_override_earlier_ones(void **state) {
    map *source = panel_room();
    const char *path = put_file("rad/room.bsp", saved_bytes(compile_room(source)));
    source->options.target = CLV_DIALECT_QUAKE; /* a file says what it is */
    put_file("rad/lights.rad",
             text_file("\xef\xbb\xbfPANEL\t255 255 255 50 // dim\r\n\r\n// panel 9\r\nwall 1 2\r\n"));
    assert_near(relit_panel(path, source), 50, 0);
    assert_contains(source->messages, "the line for wall is ignored");
    put_file("rad/room.rad", (file_bytes){(uint8_t[]){0xff, 0xfe, 'p', 0, 'a', 0, 'n', 0, 'e', 0, 'l', 0, ' ',
                                                      0, '6', 0, '0', 0},
                                          18});
    assert_near(relit_panel(path, source), 60, 0);
    put_file("rad/more.rad", text_file("\"panel\" 0 0 70"));
    set(source, "radlights", "more");
    assert_near(relit_panel(path, source), 70, 0);
    set(source, "radlights", "absent.rad");
    assert_false(clv_light_file(path, &source->options, &source->error));
    assert_contains(source->error.message, "absent.rad");
    map_free(source);
}

/* ---- files, threads and the cache ---- */

static map *busy_room(const char *listed, const char *lamp, const char *aside) {
    map *source = room_with("sky", "");
    source->options.light.setting_count = 0;
    add_box(source, V(100, 100, 0), V(164, 164, 32), "panel");
    add_slab(source, "func_wall", "zhlt_lightflags=2,light_origin=aside", "wall", 64);
    add(source, "light", lamp);
    add(source, "light_environment", "_light=30,pitch=-60");
    add(source, "info_texlights", listed);
    add_entity(source, "info_target");
    add_keys(source, clv_text_format(test_arena(), "targetname=aside,origin=%s", aside));
    return source;
}

static void a_file_with_no_pixels_is_lit_as_its_compile_was(void **state) {
    map *embedding = busy_room("panel=300", "_light=200", "0 0 64"),
        *referring = busy_room("panel=300", "_light=200", "0 0 64");
    embedding->options.threads = 1;
    referring->options.threads = 3;
    referring->options.flags |= CLV_REFER_TO_WADS;
    const clv_level *wanted = compile_room(embedding);
    const file_bytes compiled = saved_bytes(compile_room(referring));
    assert_int_equal(referring->level->rgb_light.count, wanted->rgb_light.count);
    assert_memory_equal(referring->level->rgb_light.at, wanted->rgb_light.at, wanted->rgb_light.count);
    const char *path = put_file("bare/room.bsp", compiled);
    assert_true(clv_light_file(path, &referring->options, &referring->error));
    assert_same_bytes(read_whole(path), compiled);
    assert_false(clv_is_file(scratch_path("bare/room.lit")));
    referring->options.game = NULL;
    assert_true(clv_light_file(path, &referring->options, &referring->error));
    assert_contains(referring->messages, "light takes mid grey");
    map_free(embedding);
    map_free(referring);
}

static void the_cache_changes_no_byte(void **state) {
    const char *edits[][3] = {{"panel=300", "_light=200", "0 0 64"},
                              {"panel=300", "_light=150", "0 0 64"},
                              {"panel=100", "_light=150", "0 0 64"},
                              {"panel=100", "_light=150", "0 90 64"}};
    clv_cache *cache = clv_cache_create(NULL);
    for (size_t i = 0; i < CLV_COUNT_OF(edits); i++) {
        map *fresh = busy_room(edits[i][0], edits[i][1], edits[i][2]),
            *kept = busy_room(edits[i][0], edits[i][1], edits[i][2]);
        kept->options.cache = cache;
        assert_same_bytes(saved_bytes(compile_room(kept)), saved_bytes(compile_room(fresh)));
        map_free(fresh);
        map_free(kept);
    }
    clv_cache_free(cache);
}

/* ---- messages ---- */

static void what_has_no_effect_gets_a_warning(void **state) {
    const char *cases[][3] = {
        {"light", "_light=200,delay=2", "ignores the key delay, as SDHLT does"},
        {"light", "_light=200,_falloff=1", "ignores the key _falloff"},
        {"light", "light=200", "this light is dark"},
        {"light", "_light=200 100", "write 1, 3 or 4 numbers"},
        {"light", "_light=200,_conw2=5", "did you mean _cone2"},
        {"light", "_light=200,target=nobody", "is a spot that goes by its angles"},
        {"light", "_light=200,origin=0 0 -8", "is in solid"},
        {"light_surface", "_light=200,_tex=absent", "no face has the texture absent"},
        {"info_texlights", "lamp_HIDDEN=200", "no faces of lamp_HIDDEN"},
        {"light_bounce", "target=a", "ignores light_bounce"},
        {"info_translucent", "wall=1", "ignores info_translucent"},
        {"cycler", "zhlt_studioshadow=1", "ignores the key zhlt_studioshadow"},
        {"light_spot", "_light=9,_cone=9,_cone2=20,_fade=,pitch=-90,_sky=0,_falloff=0,pattern=az", NULL}};
    for (size_t i = 0; i < CLV_COUNT_OF(cases); i++) {
        map *source = room_with("wall", "sky=desert,skyname=desert,light=0");
        add(source, cases[i][0], cases[i][1]);
        compile_room(source);
        if (cases[i][2])
            assert_contains(source->messages, cases[i][2]);
        else
            assert_null(strstr(source->messages, "key"));
        map_free(source);
    }
}

static void a_models_style_switches_its_texture_lights(void **state) {
    const char *keys[] = {"style=-3,targetname=a", "style=32", "style=-3,targetname=b,light_origin=c"};
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++) {
        map *source = room();
        add_slab(source, "func_wall", keys[i], "panel", 64);
        add(source, "info_texlights", "panel=90");
        add(source, "light", "_light=1,targetname=a");
        assert_near(model_light(compile_room(source), V(0, 0, 72), UP), i < 2 ? 0 : 90, 0);
        assert_true(floor_at(source->level, 0, i < 2 ? 32 : 0, BLUE) > 40);
        assert_int_equal(strstr(source->messages, "and there is none") &&
                             strstr(source->messages, "lit where it is"),
                         i == 2);
        map_free(source);
    }
}

static void info_sunlight_is_the_games_last_sun_and_lights_nothing(void **state) {
    map *source = room_with("sky", "");
    add(source, "info_sunlight", "_light=99,pitch=-90");
    add(source, "light_environment", "_light=50,pitch=-90,_diffuse_light=0");
    const clv_level *level = compile_room(source);
    const uint32_t last =
        clv_entity_find(level, "light_environment", clv_entity_find(level, "light_environment", 0) + 1);
    assert_string_equal(clv_entity_value(level, last, "_light"), "99");
    assert_near(floor_at(level, 0, 0, RED), 50, 0);
    map_free(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamps_brightness_acts_as_a_cube),
        cmocka_unit_test(a_spot_fades_between_its_cones),
        cmocka_unit_test(the_sky_adds_an_eighth_to_the_sun),
        cmocka_unit_test(a_final_compile_has_no_spots_under_a_skylight),
        cmocka_unit_test(styles_and_names_have_lightmaps_of_their_own),
        cmocka_unit_test(scale_gamma_and_limits_make_the_byte),
        cmocka_unit_test(bounces_keep_what_textures_reflect),
        cmocka_unit_test(textures_and_models_have_minimums),
        cmocka_unit_test(one_texture_is_smoothed_and_two_are_not),
        cmocka_unit_test(what_stops_light),
        cmocka_unit_test(a_world_brush_that_fills_nothing_casts_no_shadow),
        cmocka_unit_test(a_wall_is_not_dark_just_above_water),
        cmocka_unit_test(a_texture_shines_by_its_area),
        cmocka_unit_test(later_rad_files_override_earlier_ones),
        cmocka_unit_test(a_file_with_no_pixels_is_lit_as_its_compile_was),
        cmocka_unit_test(the_cache_changes_no_byte),
        cmocka_unit_test(what_has_no_effect_gets_a_warning),
        cmocka_unit_test(a_models_style_switches_its_texture_lights),
        cmocka_unit_test(info_sunlight_is_the_games_last_sun_and_lights_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
