/* Quake 3's shader scripts, from a game's files to pixels. The camera looks down from 120 units at a square
 * of 128 whose texture is t/it, so a pixel is a unit. Its s runs with x and its t with y, from 0 to 1. The
 * room behind it is t/back. */
#include "base/text.h"
#include "support/allocations.h"
#include "support/oracles.h"
#include "support/quake3_files.h"
#include "support/screen.h"

enum { BACK, IT, SQUARE = 6, PICTURE = 128 };

#define BACK_SCRIPT "t/back { { map $whiteimage\nrgbGen const ( 0.2 0.4 0.6 ) } }\n"
#define BACK_COLOUR 51, 102, 153

static clv_bytes warnings;
static const char *game; /* a mod, or NULL */

static void keep_warning(void *user, const char *text) {
    clv_text_append(test_arena(), &warnings, "%s\n", text);
}

static void write_game_file(const char *name, const void *data, size_t size) {
    write_scratch(clv_text_format(test_arena(), "baseq3/%s", name), data, size);
}

/* A channel that is -1 is 256 times s, and one that is -2 the same of t. */
static void write_picture(const char *name, int red, int green, int blue, int alpha) {
    static uint8_t file[18 + 4 * PICTURE * PICTURE] = {
        [2] = 2, [12] = PICTURE, [14] = PICTURE, [16] = 32, [17] = 0x28};
    const int channels[] = {blue, green, red, alpha};
    for (int i = 0; i < 4 * PICTURE * PICTURE; i++) {
        const int value = channels[i % 4], texel = i / 4;
        file[18 + i] = (uint8_t)(value == -1   ? 2 * (texel % PICTURE) + 1
                                 : value == -2 ? 2 * (texel / PICTURE) + 1
                                               : value);
    }
    write_game_file(name, file, sizeof file);
}

static int set_up(void **state) {
    write_picture("ramp.tga", -1, -2, 0, -1);
    write_picture("red.tga", 200, 0, 0, 255);
    write_picture("t/it.tga", 200, 200, 200, 255);
    return open_screen(state);
}

static void add_square(q3_file *file, double z, uint32_t shader) {
    q3_quad(file, (const clv_vec[]){V(-64, -64, z), V(-64, 64, z), V(64, 64, z), V(64, -64, z)}, shader);
}

static q3_file room_with_square(void) {
    q3_file file = {0};
    q3_entity(&file, "\"classname\" \"worldspawn\"");
    q3_shader(&file, "t/back", 0, Q3_SOLID);
    q3_shader(&file, "t/it", 0, Q3_SOLID);
    q3_room(&file, V(-256, -256, -120), V(256, 256, 256), BACK);
    add_square(&file, 0, IT);
    return file;
}

static void open_level(session *walk, void **state, const char *name) {
    warnings = (clv_bytes){0};
    clv_data_options options = clv_data_defaults();
    options.game = game;
    options.warn = keep_warning;
    loaded_level loaded = {0};
    loaded.level = clv_data_load_level(scratch_path(name), &options, &loaded.error);
    clv_data *data = loaded.level ? clv_data_open(loaded.level, &options, &loaded.error) : NULL;
    if (data) loaded.looks = clv_data_looks(data, &loaded.error);
    clv_data_free(data);
    const settings chosen = settings_defaults();
    if (!loaded.looks || !session_open(walk, *state, loaded, CLV_GAME_NORMAL, &chosen, &loaded.error))
        fail_msg("%s", loaded.error.message);
    walk->user.flying = true;
    look_from(walk, P(0, 0, 120), 90, 90);
}

static void open_file(session *walk, void **state, q3_file *file, const char *scripts) {
    if (!q3_count(file, Q3_MODELS)) q3_end_world(file, V(-256, -256, -120), V(256, 256, 256), 1, NULL);
    const file_bytes level = q3_bytes(file);
    write_game_file("maps/test.bsp", level.data, level.size);
    write_game_file("scripts/test.shader", scripts, strlen(scripts));
    open_level(walk, state, "baseq3/maps/test.bsp");
}

static const char *scripts_with(const char *body) {
    return clv_text_format(test_arena(), "t/it\n{\n%s\n}\n" BACK_SCRIPT, body);
}

static void open_script(session *walk, void **state, const char *body) {
    q3_file file = room_with_square();
    open_file(walk, state, &file, scripts_with(body));
    assert_int_equal(warnings.count, 0);
}

/* The pixel whose middle is half a unit past (x y). */
static void check_at(const picture *shown, int x, int y, double red, double green, double blue,
                     const char *what) {
    const uint8_t *pixel = shown->rgb[HEIGHT / 2 - 1 - y][WIDTH / 2 + x];
    if (fabs(pixel[0] - red) > 3 || fabs(pixel[1] - green) > 3 || fabs(pixel[2] - blue) > 3)
        fail_msg("(%d %d) is %d %d %d, not %g %g %g, in:\n%s", x, y, pixel[0], pixel[1], pixel[2], red, green,
                 blue, what);
}

#define assert_at(walk, ...) check_at(draw(walk), __VA_ARGS__, __func__)

typedef struct {
    const char *body;
    double seconds;
    int x, y;
    double red, green, blue;
} pixel_case;

static void check_cases(void **state, const pixel_case *cases, size_t count) {
    for (const pixel_case *each = cases; each < cases + count; each++) {
        session walk;
        open_script(&walk, state, each->body);
        session_advance(&walk, &(steering){0}, each->seconds);
        check_at(draw(&walk), each->x, each->y, each->red, each->green, each->blue, each->body);
        session_close(&walk);
    }
}

static void coordinates_change_in_order(void **state) {
    static const pixel_case cases[] = {
        {"{ map ramp }", 0, 32, -32, 193, 65, 0},
        {"{ map ramp\ntcMod scale 2 0.5 }", 0, 32, -32, 130, 32, 0},
        {"{ clampMap ramp\ntcMod scale 2 0.5 }", 0, 32, -32, 255, 32, 0},
        {"{ map ramp\ntcMod scroll 0.125 -0.25 }", 1, 0, 0, 161, 65, 0},
        {"{ map ramp\ntcMod scroll 0.25 0\ntcMod scale 0.5 1 }", 1, 0, 0, 96, 129, 0},
        {"{ map ramp\ntcMod scale 0.5 1\ntcMod scroll 0.25 0 }", 1, 0, 0, 128, 129, 0},
        {"{ map ramp\ntcMod rotate 45 }", 2, 32, 0, 129, 63, 0},
        {"{ map ramp\ntcMod stretch square 1.5 0.5 0 1 }", 0.25, 32, 0, 160, 128, 0},
        {"{ map ramp\ntcMod transform 0 0.5 1 0 0 0.25 }", 0, 32, -32, 65, 160, 0},
        /* At each corner the sine is that of 90 degrees, less or plus 22.5. */
        {"{ map ramp\ntcMod turb 0 0.25 0 0.25\ntcMod scale 0.5 1 }", 1, 0, 0, 94, 188, 0},
        {"{ map ramp\ntcGen vector ( 0 0.015625 0 ) ( 0.0078125 0 0 ) }", 0, 32, 16, 66, 65, 0},
        /* From each corner, the mirrored sight rises by 0.798. */
        {"{ map ramp\ntcGen environment }", 0, 0, 0, 128, 26, 0},
    };
    check_cases(state, cases, CLV_COUNT_OF(cases));
}

static void colours_alphas_and_frames_follow_their_sources(void **state) {
    static const pixel_case cases[] = {
        {"{ map red\nrgbGen wave sin 0.5 0.25 0 0.25 }", 1, 0, 0, 150, 0, 0},
        {"{ map red\nrgbGen wave triangle 0.5 0.5 0.625 0 }", 0, 0, 0, 50, 0, 0},
        {"{ map red\nrgbGen wave sawtooth 0 1 0 0.25 }", 5, 0, 0, 50, 0, 0},
        {"{ map red\nrgbGen wave inversesawtooth 0 1 0 0.25 }", 1, 0, 0, 150, 0, 0},
        {"{ map red\nrgbGen wave square 0 9 0 1 }", 0.25, 0, 0, 200, 0, 0},
        {"{ map red\nrgbGen oneMinusVertex }", 0, 0, 0, 0, 0, 0},
        {"{ map red\nblendFunc blend\nalphaGen wave sin 0.5 0 0 0 }", 0, 0, 0, 125, 51, 76},
        {"{ map red\nblendFunc GL_SRC_ALPHA GL_ZERO\nalphaGen portal 300 }", 0, 0, 0, 100, 0, 0},
        {"{ animMap 2 red ramp t/it }", 1.25, 0, 0, 200, 200, 200},
        {"{ animMap 2 red ramp t/it }", 1.75, 0, 0, 200, 0, 0},
        {"{ map ramp\nalphaFunc GE128 }", 0, -2, 0, BACK_COLOUR},
        {"{ map ramp\nalphaFunc GE128 }", 0, 2, 0, 133, 129, 0},
        {"{ map ramp\nalphaFunc LT128 }", 0, 2, 0, BACK_COLOUR},
        {"{ map red\nalphaFunc GT0\nalphaGen const 0 }", 0, 0, 0, BACK_COLOUR},
        {"{ map red\nalphaFunc GT0\nalphaGen const 0.01 }", 0, 0, 0, 200, 0, 0},
        {"cull back\n{ map red }", 0, 0, 0, BACK_COLOUR},
    };
    check_cases(state, cases, CLV_COUNT_OF(cases));
}

static void a_highlight_mirrors_the_engines_one_light(void **state) {
    session walk;
    open_script(&walk, state, "{ map red\nblendFunc GL_SRC_ALPHA GL_ZERO\nalphaGen lightingSpecular }");
    look_from(&walk, P(96, -198, 20), 115.9f, 5.2f); /* toward (-960 1980 96), through the middle */
    assert_in_range(draw(&walk)->rgb[HEIGHT / 2][WIDTH / 2][0], 140, 200);
    look_from(&walk, P(-96, 198, 20), 295.9f, 5.2f);
    assert_at(&walk, 0, -1, 0, 0, 0);
    session_close(&walk);
}

static void deforms_move_the_square(void **state) {
    static const pixel_case cases[] = {
        {"deformVertexes move 32 0 0 sin 0 1 0 0.25\n{ map ramp }", 1, 64, 0, 193, 129, 0},
        /* Halfway to the eye, it is twice the size. */
        {"deformVertexes wave 100 sin 30 30 0.25 0\n{ map ramp }", 0, 64, 0, 192, 128, 0},
        {"deformVertexes wave 64 sawtooth 0 120 0 0.5\n{ map ramp }", 1, 64, 0, 192, 128, 0},
        {"deformVertexes bulge 0 60 1.570796\n{ map ramp }", 1, 64, 0, 192, 128, 0},
    };
    check_cases(state, cases, CLV_COUNT_OF(cases));
}

static void sprites_and_beams_turn_to_the_camera(void **state) {
    session walk;
    open_script(&walk, state, "deformVertexes autosprite\n{ map ramp }");
    for (int yaw = 0; yaw < 360; yaw += 90) {
        const clv_sincos way = clv_sincos_of(yaw);
        look_from(&walk, P(-120 * (float)way.cosine, -120 * (float)way.sine, 0), (float)yaw, 0);
        assert_at(&walk, 32, 32, 193, 63, 0);
        assert_at(&walk, 66, 0, BACK_COLOUR);
    }
    session_close(&walk);

    q3_file file = room_with_square();
    *q3_record(&file, Q3_SURFACES, SQUARE) = BACK;
    q3_quad(&file, (const clv_vec[]){V(-8, 0, 10), V(-8, 0, 110), V(8, 0, 110), V(8, 0, 10)}, IT);
    open_file(&walk, state, &file, scripts_with("deformVertexes autosprite2\n{ map ramp }"));
    look_from(&walk, P(120, 0, 60), 180, 0); /* in its plane */
    assert_at(&walk, 4, 25, 200, 193, 0);
    assert_at(&walk, 10, 25, BACK_COLOUR);
    session_close(&walk);
}

/* ---- folding, against the stages drawn one by one ---- */

typedef struct {
    double colour[3];
    bool has_depth;
} model_pixel;

static double factor_of(const char *name, const double source[4], const double *destination, int channel) {
    const double value = strstr(name, "SRC_ALPHA")   ? source[3]
                         : strstr(name, "SRC_COLOR") ? source[channel]
                         : strstr(name, "DST_COLOR") ? destination[channel]
                                                     : strcmp(name, "ZERO") != 0;
    return strstr(name, "MINUS") ? 1 - value : value;
}

static void add_random_stage(uint64_t *seed, bool is_first, clv_bytes *text, model_pixel *pixel) {
    static const char *const blends[][2] = {{"ONE", "ZERO"},
                                            {"ONE", "ONE"},
                                            {"ONE", "ONE"},
                                            {"DST_COLOR", "ZERO"},
                                            {"ZERO", "SRC_COLOR"},
                                            {"DST_COLOR", "SRC_COLOR"},
                                            {"SRC_ALPHA", "ONE_MINUS_SRC_ALPHA"},
                                            {"ONE_MINUS_DST_COLOR", "SRC_ALPHA"},
                                            {"ONE_MINUS_SRC_ALPHA", "ONE_MINUS_SRC_COLOR"},
                                            {"DST_COLOR", "ONE_MINUS_DST_ALPHA"},
                                            {"DST_ALPHA", "ONE"}};
    const size_t count = CLV_COUNT_OF(blends);
    const size_t kind = is_first && uniform(seed, 0, 1) < 0.4 ? 0 : (size_t)uniform(seed, 0, (double)count);
    const bool tests = uniform(seed, 0, 1) < 0.3, needs_equal = !is_first && uniform(seed, 0, 1) < 0.3,
               writes = uniform(seed, 0, 1) < 0.15;
    double source[4];
    for (int i = 0; i < 4; i++) source[i] = floor(uniform(seed, 0, 6)) / 5;
    clv_text_append(
        test_arena(), text,
        "{ map $whiteimage\nblendFunc GL_%s GL_%s\nrgbGen const ( %g %g %g )\nalphaGen const %g\n%s%s%s}\n",
        blends[kind][0], blends[kind][1], source[0], source[1], source[2], source[3],
        tests ? "alphaFunc GE128\n" : "", needs_equal ? "depthFunc equal\n" : "",
        writes ? "depthWrite\n" : "");
    if ((tests && source[3] < 0.5) || (needs_equal && !pixel->has_depth)) return;
    pixel->has_depth |= writes || kind == 0;
    for (int i = 0; i < 3; i++)
        pixel->colour[i] =
            clv_min(source[i] * factor_of(blends[kind][0], source, pixel->colour, i) +
                        pixel->colour[i] * factor_of(blends[kind][1], source, pixel->colour, i),
                    1);
}

/* Each script has a tile of 16 units. */
static void folded_stages_blend_as_separate_ones_would(void **state) {
    enum { ACROSS = 18, TILES = ACROSS * 10 };
    static model_pixel expected[TILES];
    const char *bodies[TILES];
    uint64_t seed = 18;
    q3_file file = room_with_square();
    *q3_record(&file, Q3_SURFACES, SQUARE) = BACK;
    clv_bytes scripts = {0};
    uint32_t stages = 0;
    for (int tile = 0; tile < TILES; tile++) {
        const int x = 16 * (tile % ACROSS) - 144, y = 16 * (tile / ACROSS) - 80;
        clv_bytes body = {0};
        expected[tile] = (model_pixel){.colour = {0.2, 0.4, 0.6}};
        for (int i = 0; i <= (tile ? tile % 4 : CLV_MAX_STAGES - 1); i++, stages++)
            add_random_stage(&seed, i == 0, &body, &expected[tile]);
        bodies[tile] = (const char *)body.at;
        const char *name = clv_text_format(test_arena(), "t/%d", tile);
        clv_text_append(test_arena(), &scripts, "%s {\n%s}\n", name, bodies[tile]);
        q3_quad(&file, (const clv_vec[]){V(x, y, 1), V(x, y + 16, 1), V(x + 16, y + 16, 1), V(x + 16, y, 1)},
                q3_shader(&file, name, 0, Q3_SOLID));
    }
    clv_text_append(test_arena(), &scripts, BACK_SCRIPT);
    session walk;
    open_file(&walk, state, &file, (const char *)scripts.at);
    const picture *shown = draw(&walk);
    for (int tile = 0; tile < TILES; tile++) {
        const double *colour = expected[tile].colour;
        check_at(shown, 16 * (tile % ACROSS) - 136, 16 * (tile / ACROSS) - 72, 255 * colour[0],
                 255 * colour[1], 255 * colour[2], bodies[tile]);
    }
    assert_in_range(walk.last.draw_calls, TILES, stages - TILES / 3);
    session_close(&walk);
}

/* ---- light ---- */

static void light_is_four_times_as_bright_and_keeps_its_hue(void **state) {
    q3_file file = room_with_square();
    q3_page(&file, 0);
    q3_record(&file, Q3_SURFACES, 0)[Q3_SURFACE_PAGE] = (int32_t)q3_page(&file, 1);
    q3_record(&file, Q3_SURFACES, SQUARE)[Q3_SURFACE_PAGE] = (int32_t)q3_page(&file, 32);
    session walk;
    open_file(&walk, state, &file, BACK_SCRIPT);
    const double grey = 200 / 255.0;
    assert_at(&walk, -48, -56, 64 * grey, 32 * grey, 128 * grey);
    assert_at(&walk, 56, -4, 200, 100, 200 * 32 / 120.0);
    walk.chosen.overlays = SHOW_TEXTURES;
    assert_at(&walk, -48, -56, 200, 200, 200);
    walk.chosen.overlays = SHOW_LIGHT;
    assert_at(&walk, -48, -56, 32, 16, 64);
    session_close(&walk);

    file = room_with_square();
    for (uint32_t i = 4 * SQUARE; i < 4 * SQUARE + 4; i++) q3_record(&file, Q3_VERTICES, i)[10] = 0x00102080;
    open_file(&walk, state, &file, BACK_SCRIPT);
    assert_at(&walk, 0, 0, 200, 50, 25);
    walk.chosen.drawing.brightness = 2;
    assert_at(&walk, 0, 0, 224, 84, 46);
    session_close(&walk);
}

static void lightmaps_may_lie_beside_the_level(void **state) {
    q3_file file = room_with_square();
    q3_record(&file, Q3_SURFACES, SQUARE)[Q3_SURFACE_PAGE] = 1;
    q3_record(&file, Q3_SURFACES, 0)[Q3_SURFACE_PAGE] = 0;
    write_picture("maps/test/lm_0001.tga", 16, 32, -1, 255);
    session walk;
    open_file(&walk, state, &file, scripts_with("{ map $lightmap }"));
    assert_at(&walk, -60, 0, 64, 128, 36);
    assert_contains((const char *)warnings.at, "lm_0000");
    session_close(&walk);
}

/* ---- order, skies and fog ---- */

static void sorts_decals_and_sides_decide_what_shows(void **state) {
    q3_file file = room_with_square();
    add_square(&file, 0, q3_shader(&file, "t/decal", 0, Q3_SOLID));
    add_square(&file, 2, q3_shader(&file, "t/near", 0, Q3_SOLID));
    add_square(&file, 1, q3_shader(&file, "t/far", 0, Q3_SOLID));
    add_square(&file, 3, q3_shader(&file, "t/unseen", Q3_NO_DRAW, Q3_SOLID));
    session walk;
    open_file(&walk, state, &file,
              BACK_SCRIPT "t/it { sort banner\n{ map red } }\n"
                          "t/decal { polygonOffset\n{ map $whiteimage\nrgbGen const ( 0 0.4 0 ) } }\n"
                          "t/near { { map $whiteimage\nblendFunc filter\nrgbGen const ( 0 0.5 0 ) } }\n"
                          "t/far { cull none\nsort additive\n{ map red\nblendFunc add } }\n");
    assert_at(&walk, 0, 0, 200, 51, 0);
    look_from(&walk, P(0, 0, -100), 90, -90);
    assert_at(&walk, 0, 0, 251, 102, 153);
    assert_int_equal(warnings.count, 0);
    session_close(&walk);
}

/* Each side has its own blue. The top and the bottom join the side toward +X. */
static void a_sky_box_has_its_sides_the_right_way_round(void **state) {
    static const struct {
        const char *side;
        float yaw, pitch;
    } views[] = {{"rt", 0, 0}, {"bk", 90, 0}, {"lf", 180, 0}, {"ft", 270, 0}, {"up", 0, -90}, {"dn", 0, 90}};
    for (int i = 0; i < 6; i++)
        write_picture(clv_text_format(test_arena(), "env/box_%s.tga", views[i].side), -1, -2, 40 * i, 255);
    q3_file file = room_with_square();
    session walk;
    open_file(&walk, state, &file, "t/back { skyParms env/box - - }");
    for (int i = 0; i < 6; i++) {
        look_from(&walk, P(-200, 200, 100), views[i].yaw, views[i].pitch);
        assert_at(&walk, 60, 30, 192, 95, 40 * i);
    }
    session_close(&walk);
}

static void quakes_sky_key_names_a_box(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(256, 256, 8), "sky1");
    clv_level *level = finish_room(source);
    clv_set_key(&level->arena, &level->entities.at[0], "sky", "night_");
    assert_true(clv_level_save(level, scratch_path("id1/maps/test.bsp"), NULL));
    clv_level_free(level);
    write_picture("../id1/gfx/env/night_dn.tga", 10, 20, 30, 255);
    session walk;
    open_level(&walk, state, "id1/maps/test.bsp");
    assert_at(&walk, 0, 0, 10, 20, 30);
    assert_contains((const char *)warnings.at, "night_up");
    session_close(&walk);
}

/* Straight up, both coordinates are a quarter turn in radians. */
static void clouds_drift_far_away_and_hide_nothing(void **state) {
    static picture before;
    q3_file file = room_with_square();
    *q3_record(&file, Q3_SURFACES, SQUARE) = BACK;
    add_square(&file, -60, IT);
    session walk;
    open_file(&walk, state, &file,
              "t/back { skyParms - 512 -\n{ map ramp\ntcMod scroll 0.25 0 }\n"
              "{ map $whiteimage\nblendFunc add\nrgbGen const ( 0 0 0.4 ) } }");
    assert_at(&walk, 0, 0, 200, 200, 200);
    assert_int_equal(walk.last.draw_calls, 2);
    look_from(&walk, P(0, 0, 10), 90, -90);
    assert_at(&walk, 0, 0, 146, 146, 102);
    before = *draw(&walk);
    look_from(&walk, P(100, 50, 200), 90, -90);
    assert_true(count_differences(&before, draw(&walk)) < WIDTH * HEIGHT / 100);
    session_advance(&walk, &(steering){0}, 1);
    assert_at(&walk, 0, 0, 210, 146, 102);
    session_close(&walk);
}

/* The fog is 30 deep over the square, and opaque at 120. */
static void open_in_fog(session *walk, void **state, const char *body) {
    q3_file file = room_with_square();
    const uint32_t fog = q3_shader(&file, "t/fog", 0, Q3_FOG);
    q3_fog(&file, "t/fog", q3_brush(&file, box_shape(V(-64, -64, 0), V(64, 64, 30)), fog));
    q3_record(&file, Q3_SURFACES, SQUARE)[Q3_SURFACE_FOG] = 0;
    open_file(walk, state, &file,
              clv_text_format(test_arena(), "%st/fog { surfaceparm fog\nfogParms ( 0 0 1 ) 120 }",
                              scripts_with(body)));
}

static void fog_goes_by_the_distance_within_it(void **state) {
    session walk;
    open_in_fog(&walk, state, "{ map red }");
    assert_at(&walk, 0, 0, 100, 0, 128);
    assert_int_equal(walk.last.draw_calls, 2);
    look_from(&walk, P(0, 0, 7.5f), 90, 90);
    assert_at(&walk, 0, 0, 150, 0, 64);
    walk.chosen.overlays = SHOW_TEXTURES;
    assert_at(&walk, 0, 0, 200, 0, 0);
    session_close(&walk);

    open_in_fog(&walk, state, "{ map ramp\nalphaFunc GE128 }\n{ map red\nblendFunc filter }");
    assert_at(&walk, 32, 0, 193 * 100 / 255.0, 0, 128);
    assert_at(&walk, -32, 0, 40, 0, 0);
    session_close(&walk);
    open_in_fog(&walk, state, "{ map red\nblendFunc add }");
    assert_at(&walk, 0, 0, 151, 102, 153);
    session_close(&walk);
    open_in_fog(&walk, state, "{ map red\nblendFunc blend }");
    assert_at(&walk, 0, 0, 125, 51, 76);
    session_close(&walk);
}

/* ---- the rest ---- */

static void assert_one_warning(void **state, const char *body, const char *part) {
    q3_file file = room_with_square();
    add_square(&file, -1, q3_shader(&file, "T/It", Q3_LADDER, Q3_SOLID));
    session walk;
    open_file(&walk, state, &file,
              clv_text_format(test_arena(), "%st/unused { nonsense }", scripts_with(body)));
    assert_contains((const char *)warnings.at, part);
    assert_ptr_equal(strchr((const char *)warnings.at, '\n'), warnings.at + warnings.count - 1);
    assert_at(&walk, 0, 0, 200, 200, 200);
    assert_at(&walk, 100, 0, BACK_COLOUR);
    session_close(&walk);
}

static void a_script_that_cannot_be_read_gets_one_warning_and_a_plain_surface(void **state) {
    assert_one_warning(state, "{\nmap red\nblendfuns add\nnor this }",
                       "test.shader:5: warning: \"blendfuns\"");
    assert_one_warning(state, "{ map red }\n{ map gone.tga }\n{ map gone_too }",
                       "test.shader:4: warning: cannot find the picture gone.tga");
}

static void scripts_that_share_a_name_go_by_the_engines_order(void **state) {
    const char *script = "t/it { { map red } }";
    write_game_file("scripts/other.shader", script, strlen(script));
    write_scratch("mod/scripts/first.shader", "t/it { { map ramp } }", 21);
    game = scratch_path("mod");
    q3_file file = room_with_square();
    session walk;
    open_file(&walk, state, &file, BACK_SCRIPT);
    game = NULL;
    write_game_file("scripts/other.shader", "", 0);
    assert_at(&walk, 0, 0, 200, 0, 0);
    session_close(&walk);
}

static void a_file_of_scripts_that_is_too_large_is_left_out(void **state) {
    const size_t size = (16 << 20) + 1;
    write_game_file("scripts/other.shader", CLV_ZEROED(test_arena(), char, size), size);
    q3_file file = room_with_square();
    session walk;
    open_file(&walk, state, &file, scripts_with("{ map red }"));
    write_game_file("scripts/other.shader", "", 0);
    assert_contains((const char *)warnings.at, "other.shader: warning: the file would take the scripts over");
    assert_at(&walk, 0, 0, 200, 0, 0);
    session_close(&walk);
}

static void drawing_allocates_nothing(void **state) {
    session walk;
    open_in_fog(&walk, state, "deformVertexes normal 1 1\n{ animMap 9 red ramp\nblendFunc add }");
    draw(&walk);
    const clv_frame frame = {walk.last.camera, walk.last.faces, .face_count = walk.last.face_count};
    clv_draw_options options = clv_draw_defaults();
    count_allocations();
    for (; options.shading <= CLV_SHADE_OVERDRAW;
         options.shading++, options.anisotropy *= 2, options.pixelated ^= 1)
        assert_in_range(clv_renderer_draw(walk.place.renderer, &frame, &options), 1, 2);
    assert_int_equal(count_allocations(), 0);
    assert_int_equal(walk.screen->gl.GetError(), GL_NO_ERROR);
    session_close(&walk);
}

static void props_are_moved_turned_and_faded(void **state) {
    q3_file file = room_with_square();
    *q3_record(&file, Q3_SURFACES, SQUARE) = BACK;
    q3_end_world(&file, V(-256, -256, -120), V(256, 256, 256), 1, NULL);
    add_square(&file, 1, IT);
    q3_end_model(&file);
    session walk;
    open_file(&walk, state, &file, scripts_with("{ map ramp }"));
    draw(&walk);
    const uint32_t faces[] = {12, 13, CLV_NONE, 14, 15};
    const clv_prop prop = {1, P(20, 0, 0), .transparency = 0.5f, .angles = P(0, 90, 0)};
    const clv_draw_options options = clv_draw_defaults();
    static picture shown;
    display_begin_frame(walk.screen);
    clv_renderer_draw(walk.place.renderer,
                      &(clv_frame){walk.last.camera, faces, 5, &prop, 1, .atmosphere = NULL}, &options);
    display_read_pixels(walk.screen, shown.rgb[0][0]);
    check_at(&shown, 20, 32, (193 + 51) / 2.0, (127 + 102) / 2.0, 153 / 2.0, __func__);
    assert_int_equal(walk.screen->gl.GetError(), GL_NO_ERROR);
    session_close(&walk);
}

static void each_shading_mode_keeps_holes_and_counts_passes(void **state) {
    session walk;
    open_script(&walk, state,
                "{ map ramp\nalphaFunc GE128\nblendFunc blend\ndepthWrite }\n"
                "{ map red\nblendFunc filter\nrgbGen oneMinusVertex\ndepthFunc equal }");
    walk.chosen.overlays = SHOW_OVERDRAW;
    assert_at(&walk, -32, 0, 64, 24, 8);
    assert_at(&walk, 32, 0, 3 * 64, 3 * 24, 3 * 8);
    walk.chosen.overlays = SHOW_LIGHT;
    assert_at(&walk, 32, 0, 128, 128, 128);
    session_close(&walk);
}

static void a_level_draws_without_looks_and_reloads_as_any_other(void **state) {
    static picture before;
    session walk;
    open_script(&walk, state, "{ map ramp }");
    before = *draw(&walk);
    assert_true(clv_renderer_reload(walk.place.renderer, walk.place.level, NULL, NULL));
    assert_at(&walk, -56, -56, 110, 110, 110); /* the checker */
    clv_level *quake = finish_room(map_with_room());
    assert_true(clv_renderer_reload(walk.place.renderer, quake, NULL, NULL));
    clv_level_free(quake);
    assert_true(clv_renderer_reload_with_looks(walk.place.renderer, walk.place.level, NULL,
                                               walk.place.loaded.looks, NULL));
    assert_int_equal(count_differences(&before, draw(&walk)), 0);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coordinates_change_in_order),
        cmocka_unit_test(colours_alphas_and_frames_follow_their_sources),
        cmocka_unit_test(a_highlight_mirrors_the_engines_one_light),
        cmocka_unit_test(deforms_move_the_square),
        cmocka_unit_test(sprites_and_beams_turn_to_the_camera),
        cmocka_unit_test(folded_stages_blend_as_separate_ones_would),
        cmocka_unit_test(light_is_four_times_as_bright_and_keeps_its_hue),
        cmocka_unit_test(lightmaps_may_lie_beside_the_level),
        cmocka_unit_test(sorts_decals_and_sides_decide_what_shows),
        cmocka_unit_test(a_sky_box_has_its_sides_the_right_way_round),
        cmocka_unit_test(quakes_sky_key_names_a_box),
        cmocka_unit_test(clouds_drift_far_away_and_hide_nothing),
        cmocka_unit_test(fog_goes_by_the_distance_within_it),
        cmocka_unit_test(a_script_that_cannot_be_read_gets_one_warning_and_a_plain_surface),
        cmocka_unit_test(scripts_that_share_a_name_go_by_the_engines_order),
        cmocka_unit_test(a_file_of_scripts_that_is_too_large_is_left_out),
        cmocka_unit_test(drawing_allocates_nothing),
        cmocka_unit_test(props_are_moved_turned_and_faded),
        cmocka_unit_test(each_shading_mode_keeps_holes_and_counts_passes),
        cmocka_unit_test(a_level_draws_without_looks_and_reloads_as_any_other),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
