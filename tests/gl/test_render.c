#include "formats/quake/texture_names.h"
#include "level/faces.h"
#include "support/files.h"
#include "support/oracles.h"
#include "support/screen.h"

enum { RED_INK = 1, GREEN_INK, BLUE_INK, GLOWING_INK = 240, HOLE = 255 };

static const clv_palette inks = {.rgb = {[RED_INK] = {200, 0, 0},
                                         [GREEN_INK] = {0, 100, 0},
                                         [BLUE_INK] = {0, 0, 100},
                                         [GLOWING_INK] = {90, 90, 0}}};

static void check_culling(void **state, clv_level *level, uint64_t seed) {
    static picture culled;
    session walk;
    open_session(&walk, state, level, NULL);
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    for (int trial = 0; trial < 30; trial++) {
        clv_vec3 eye;
        do eye = clv_narrow(random_point(&seed, bounds.min, bounds.max));
        while (
            clv_sweep_box(level, &(clv_sweep){eye, eye, {{-4, -4, -4}, {4, 4, 4}}, .mask = CLV_BLOCKS_SIGHT})
                .start_solid);
        look_from(&walk, eye, (float)uniform(&seed, 0, 360), (float)uniform(&seed, -45, 45));
        walk.chosen.skip_pvs = walk.chosen.skip_frustum = false;
        walk.chosen.overlays = SHOW_TEXTURES;
        culled = *draw(&walk);
        assert_in_range(walk.last.draw_calls, 1, 4);
        walk.chosen.skip_pvs = walk.chosen.skip_frustum = true;
        assert_in_range(count_differences(&culled, draw(&walk)), 0, 2);
        /* The black background shows only through a crack. */
        assert_in_range(count_differences(&(picture){0}, &culled), WIDTH * HEIGHT - 2, WIDTH * HEIGHT);
    }
    session_close(&walk);
}

static void culling_does_not_change_the_picture(void **state) {
    check_culling(state, compile_sample(), 15);
    map *maze = map_with_maze(16);
    check_culling(state, compile(maze), 17);
    maze->level = NULL;
    map_free(maze);
}

/* In upright stripes of some texels. A texture that the level lacks is added. */
static void paint(clv_level *level, const char *name, uint32_t width, uint32_t stripe, uint8_t left,
                  uint8_t right) {
    uint8_t *pixels = CLV_ALLOC(&level->arena, uint8_t, (size_t)width * 64);
    for (uint32_t i = 0; i < width * 64; i++) pixels[i] = i % width / stripe % 2 ? right : left;
    const clv_texture painted = {.width = width, .height = 64, .mips = {pixels}};
    CLV_EACH (clv_material, material, level->materials) {
        if (strcmp(material->name, name) != 0) continue;
        material->texture = painted;
        return;
    }
    CLV_PUSH(&level->arena, level->materials,
             (clv_material){name, clv_quake_traits(name), .texture = painted});
    assert_true(clv_quake_link_animations(level));
}

static void fill(clv_level *level, const char *name, uint8_t ink) {
    paint(level, name, 64, 64, ink, ink);
}

/* With no lightmaps a floor is shaded 1.1, and a liquid 1. */
static clv_level *finish_unlit(map *source) {
    clv_level *level = finish_room(source);
    level->light.count = level->rgb_light.count = 0;
    return level;
}

/* Looking down from 120 units, a pixel is a unit of the floor. */
static void look_down(session *walk, void **state, clv_level *level) {
    open_session(walk, state, level, &inks);
    walk->user.flying = true;
    look_from(walk, P(0, 0, 120), 90, 90);
}

static void run_until(session *walk, double clock) {
    session_advance(walk, &(steering){0}, clock - walk->clock);
}

#define assert_pixel(shown, x, red, green, blue)                                                             \
    do {                                                                                                     \
        const uint8_t *pixel = (shown)->rgb[HEIGHT / 2][WIDTH / 2 + (x)];                                    \
        assert_near(pixel[0], red, 2);                                                                       \
        assert_near(pixel[1], green, 2);                                                                     \
        assert_near(pixel[2], blue, 2);                                                                      \
    } while (0)

static void textures_and_holes_show_where_they_should(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_illusionary");
    add_box(source, V(64, -64, 0), V(128, 64, 1), "{grate");
    clv_level *level = finish_unlit(source);
    paint(level, "wall", 64, 32, RED_INK, GREEN_INK);
    paint(level, "{grate", 64, 32, BLUE_INK, HOLE);
    session walk;
    look_down(&walk, state, level);
    const picture *shown = draw(&walk);
    assert_int_equal(walk.last.draw_calls, 2);
    assert_pixel(shown, 16, 220, 0, 0);
    assert_pixel(shown, 48, 0, 110, 0);
    assert_pixel(shown, -16, 0, 110, 0);
    assert_pixel(shown, 80, 0, 0, 110);
    assert_pixel(shown, 112, 0, 110, 0);
    walk.chosen.drawing.brightness = 2; /* 2c / (1 + c) */
    assert_pixel(draw(&walk), 48, 0, 154, 0);
    session_close(&walk);
}

/* A lamp gives 2.5 times full light, which bytes cap at 2. */
static clv_level *brightly_lit(clv_light_options light) {
    map *source = map_with_room();
    add_point(source, "light", V(0, 0, 100));
    add_text(source, "\"light\" \"640\"\n\"delay\" \"3\"\n\"_anglescale\" \"0\"\n");
    source->options.light = light;
    clv_level *level = compile_room(source);
    source->level = NULL;
    map_free(source);
    fill(level, "wall", GREEN_INK);
    return level;
}

static void a_reload_takes_up_hdr_densities_and_the_grid(void **state) {
    static picture plain;
    session walk;
    look_down(&walk, state, brightly_lit((clv_light_options){.enabled = true}));
    walk.chosen.overlays = SHOW_GRID;
    const clv_light_options kinds[] = {{.enabled = true, .hdr = true, .luxel_size = 6},
                                       {.enabled = true, .luxel_texels = 4},
                                       {.enabled = true, .grid = true}};
    plain = *draw(&walk);
    assert_pixel(&plain, 0, 0, 199, 0);
    for (size_t i = 0; i < CLV_COUNT_OF(kinds); i++) {
        session_reload(&walk,
                       (loaded_level){.level = brightly_lit(kinds[i]), .palette = inks, .has_palette = true});
        walk.remark.until = 0;
        const picture *shown = draw(&walk);
        for (int x = -100; x <= 100; x += 20)
            if (!kinds[i].grid) assert_pixel(shown, x, 0, kinds[i].hdr ? 250 : 199, 0);
        if (!kinds[i].hdr) assert_int_equal(count_differences(shown, &plain) > 100, kinds[i].grid);
    }
    session_close(&walk);
}

static void true_colour_takes_the_place_of_the_palette(void **state) {
    clv_level *level = finish_unlit(map_with_room());
    fill(level, "wall", GLOWING_INK);
    uint32_t pixel = 0;
    memcpy(&pixel, (const uint8_t[]){10, 120, 200, 255}, 4);
    CLV_PUSH(&level->arena, level->true_colours.textures,
             (clv_true_colour){clv_level_face(level, 0).texture, 0});
    for (int i = 0; i < 64 * 64; i++) CLV_PUSH(&level->arena, level->true_colours.pixels, pixel);
    session walk;
    look_down(&walk, state, level);
    assert_pixel(draw(&walk), 0, 11, 132, 220);
    session_close(&walk);
}

static void far_texels_blend_and_near_ones_may_be_sharp(void **state) {
    clv_level *level = finish_unlit(map_with_room());
    paint(level, "wall", 48, 1, RED_INK, GREEN_INK);
    session walk;
    look_down(&walk, state, level);
    walk.chosen.overlays = SHOW_TEXTURES;
    look_from(&walk, P(0, 0, 10), 90, 90); /* 12 pixels to a texel */
    assert_pixel(draw(&walk), 2, 142, 29, 0);
    assert_pixel(draw(&walk), -3, 58, 71, 0); /* across the texture's own edge */
    walk.chosen.drawing.pixelated = true;
    assert_pixel(draw(&walk), 2, 200, 0, 0);
    assert_pixel(draw(&walk), -3, 0, 100, 0);
    look_from(&walk, P(0, -250, 128), 90, 0); /* over four texels to a pixel */
    const picture *shown = draw(&walk);
    for (int x = -50; x < 50; x++) assert_pixel(shown, x, 100, 50, 0);
    session_close(&walk);
}

static void lightmaps_are_coloured_and_styled_and_spare_glowing_texels(void **state) {
    enum { FAST_STROBE = 4 };
    clv_level *level = finish_unlit(map_with_room());
    paint(level, "wall", 64, 32, RED_INK, GLOWING_INK);
    CLV_EACH (clv_lightmap, lightmap, level->lightmaps) {
        lightmap->first_sample = level->rgb_light.count / 3;
        memcpy(lightmap->styles, (const uint8_t[]){0, FAST_STROBE, CLV_NO_STYLE, CLV_NO_STYLE}, 4);
        for (uint32_t layer = 0; layer < 2; layer++)
            for (int i = 0; i < lightmap->width * lightmap->height; i++)
                clv_bytes_append(&level->arena, &level->rgb_light, layer ? "\x80\x00\x00" : "\x40\x20\x10",
                                 3);
    }
    level->light = (clv_bytes){level->rgb_light.at, .count = level->rgb_light.count / 3};
    session walk;
    look_down(&walk, state, level);
    assert_pixel(draw(&walk), 16, 255, 0, 0);
    assert_pixel(draw(&walk), 48, 90, 90, 0);
    run_until(&walk, 0.15);
    assert_pixel(draw(&walk), 16, 100, 0, 0);
    assert_pixel(draw(&walk), 48, 90, 90, 0);
    walk.chosen.overlays = SHOW_LIGHT;
    assert_pixel(draw(&walk), 48, 64, 32, 16);
    session_close(&walk);
}

static void textures_animate_and_models_move(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_button");
    add_text(source, "\"angle\" \"0\"\n\"speed\" \"1000\"\n\"wait\" \"-1\"\n");
    add_box(source, V(0, -32, 0), V(64, 32, 1), "+0lamp");
    clv_level *level = finish_unlit(source);
    fill(level, "wall", 0);
    fill(level, "+0lamp", RED_INK);
    fill(level, "+Alamp", BLUE_INK);
    fill(level, "+1lamp", GREEN_INK);
    session walk;
    look_down(&walk, state, level);
    for (int frame = 0; frame < 4; frame++) {
        run_until(&walk, 0.1 + 0.2 * frame);
        assert_pixel(draw(&walk), 32, frame % 2 ? 0 : 220, frame % 2 ? 110 : 0, 0);
    }
    assert_int_equal(walk.last.draw_calls, 1);
    assert_true(clv_movers_use(walk.place.movers, 1));
    run_until(&walk, 2);
    assert_pixel(draw(&walk), 32, 0, 0, 0);
    assert_pixel(draw(&walk), 92, 0, 0, 110);
    session_close(&walk);
}

static void liquids_warp_and_blend_from_back_to_front(void **state) {
    static picture before;
    map *source = map_with_room();
    add_box(source, V(-64, -256, 0), V(256, 256, 8), "*water");
    add_entity(source, "func_illusionary");
    add_text(source, "\"alpha\" \"0.25\"\n");
    add_box(source, V(0, -64, 16), V(256, 64, 17), "glass");
    clv_level *level = finish_unlit(source);
    clv_set_key(&level->arena, &level->entities.at[0], "_wateralpha", "0.5");
    fill(level, "wall", RED_INK);
    fill(level, "glass", GREEN_INK);
    paint(level, "*water", 256, 128, BLUE_INK, BLUE_INK);
    session walk;
    look_down(&walk, state, level);
    assert_pixel(draw(&walk), -100, 220, 0, 0);
    assert_pixel(draw(&walk), -32, 110, 0, 50);
    assert_pixel(draw(&walk), 32, 0.75 * 110, 0.25 * 110, 0.75 * 50);

    paint(level, "*water", 64, 32, BLUE_INK, GREEN_INK);
    clv_renderer_free(walk.place.renderer);
    walk.place.renderer = clv_renderer_create(level, &inks, display_find_function, NULL);
    before = *draw(&walk);
    run_until(&walk, M_PI);
    assert_true(count_differences(&before, draw(&walk)) > WIDTH * HEIGHT / 10);
    run_until(&walk, 2 * M_PI);
    assert_true(count_differences(&before, draw(&walk)) < WIDTH * HEIGHT / 100);
    session_close(&walk);
}

static void the_sky_has_two_drifting_layers_and_no_place(void **state) {
    static picture before;
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(256, 256, 8), "sky1");
    clv_level *level = finish_unlit(source);
    uint8_t *pixels = CLV_ALLOC(&level->arena, uint8_t, (size_t)128 * 64);
    for (int i = 0; i < 128 * 64; i++) pixels[i] = i % 128 < 32 ? RED_INK : i % 128 < 64 ? 0 : BLUE_INK;
    CLV_EACH (clv_material, material, level->materials)
        if (strcmp(material->name, "sky1") == 0) material->texture = (clv_texture){128, 64, {pixels}, NULL};
    session walk;
    look_down(&walk, state, level);
    before = *draw(&walk);
    assert_pixel(&before, 20, 200, 0, 0);
    assert_pixel(&before, -20, 0, 0, 100);
    look_from(&walk, P(40, 30, 60), 90, 90);
    assert_true(count_differences(&before, draw(&walk)) < WIDTH * HEIGHT / 100);
    run_until(&walk, 4); /* half a repeat of the near layer */
    assert_pixel(draw(&walk), 20, 0, 0, 100);
    assert_pixel(draw(&walk), -20, 200, 0, 0);
    session_close(&walk);
}

static void fog_thickens_with_distance(void **state) {
    clv_level *level = finish_unlit(map_with_room());
    clv_set_key(&level->arena, &level->entities.at[0], "fog", "0.4 0 0 1");
    fill(level, "wall", RED_INK);
    session walk;
    look_down(&walk, state, level);
    for (int x = 0; x < 150; x += 50) {
        const double clear = exp(-pow(0.4 * hypot(120, x + 0.5) / 64, 2));
        assert_pixel(draw(&walk), x, 220 * clear, 0, 255 * (1 - clear));
    }
    session_close(&walk);
}

static void water_that_the_pvs_cannot_see_through_is_opaque(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(256, 256, 64), "*water");
    clv_level *level = finish_room(source);
    assert_true(clv_level_atmosphere(level).liquid_alpha[CLV_LIQUID_WATER] < 1);
    assert_true(clv_level_atmosphere(level).liquid_alpha[CLV_LIQUID_LAVA] == 1);
    assert_int_equal(clv_world_leaves(level), 2);
    level->pvs = (clv_bytes){(uint8_t[]){1, 2}, .count = 2};
    for (uint32_t leaf = 1; leaf <= 2; leaf++) level->leaves.at[leaf].pvs_row = leaf - 1;
    assert_true(clv_level_atmosphere(level).liquid_alpha[CLV_LIQUID_WATER] == 1);
    clv_level_free(level);
}

/* The driver's count must agree with the overdraw view, which adds 8 to blue for each fragment. */
static double fragments_a_pixel(session *walk) {
    static picture shown;
    walk->chosen.overlays = SHOW_STATS;
    frame_draw(walk);
    frame_finish_count(walk);
    const world *place = &walk->place;
    const clv_frame frame = {walk->last.camera, walk->last.faces,   walk->last.face_count,
                             place->props.at,   place->props.count, .atmosphere = NULL};
    clv_draw_options options = walk->chosen.drawing;
    options.shading = CLV_SHADE_OVERDRAW;
    display_begin_frame(walk->screen);
    clv_renderer_draw(place->renderer, &frame, &options);
    display_read_pixels(walk->screen, shown.rgb[0][0]);
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) sum += shown.rgb[y][x][2] / 8.0;
    assert_near(walk->last.fragments_a_pixel, sum / (WIDTH * HEIGHT), 1e-3);
    return walk->last.fragments_a_pixel;
}

static void front_to_back_shades_each_pixel_once(void **state) {
    session walk;
    open_session(&walk, state, compile_sample(), NULL);
    look_from(&walk, P(0, 380, 46), 90, 0); /* at the chapel's doors, which hide all that is behind them */
    assert_near(fragments_a_pixel(&walk), 1, 0.01);
    walk.chosen.drawing.back_to_front = true;
    assert_true(fragments_a_pixel(&walk) > 1.5);
    session_close(&walk);
}

/* ---- Half-Life and Quake 2, on levels that are Quake's but for their dialect and their flags ---- */

static uint32_t material_named(const clv_level *level, const char *name) {
    uint32_t index = 0;
    while (strcmp(level->materials.at[index].name, name) != 0) index++;
    return index;
}

static void half_lifes_render_modes_blend_models(void **state) {
    static const struct {
        const char *keys;
        double red, green, blue;
    } modes[] = {{"\"rendermode\" \"0\"\n\"renderamt\" \"0\"\n", 0, 110, 0},
                 {"\"rendermode\" \"1\"\n\"renderamt\" \"51\"\n\"rendercolor\" \"0 0 250\"\n", 176, 0, 50},
                 {"\"rendermode\" \"2\"\n\"renderamt\" \"102\"\n", 132, 40, 0},
                 {"\"rendermode\" \"2\"\n\"renderamt\" \"255\"\n", 0, 100, 0},
                 {"\"rendermode\" \"4\"\n\"renderamt\" \"1\"\n", 0, 110, 0},
                 {"\"rendermode\" \"4\"\n", 220, 0, 0},
                 {"\"rendermode\" \"5\"\n\"renderamt\" \"102\"\n", 220, 40, 0}};
    map *source = map_with_room();
    for (int i = 0; i < (int)CLV_COUNT_OF(modes); i++) {
        add_entity(source, "func_wall");
        add_text(source, "%s", modes[i].keys);
        add_box(source, V(32 * i - 128, -16, 0), V(32 * i - 104, 16, 1), "glass");
    }
    clv_level *level = finish_unlit(source);
    level->dialect = CLV_DIALECT_HALF_LIFE;
    fill(level, "wall", RED_INK);
    fill(level, "glass", GREEN_INK);
    session walk;
    look_down(&walk, state, level);
    const picture *shown = draw(&walk);
    for (int i = 0; i < (int)CLV_COUNT_OF(modes); i++)
        assert_pixel(shown, 32 * i - 116, modes[i].red, modes[i].green, modes[i].blue);
    assert_int_equal(walk.last.draw_calls, 2);
    session_close(&walk);
}

static void half_lifes_conveyors_scroll_and_its_tiles_stay(void **state) {
    static picture before;
    map *source = map_with_room();
    add_entity(source, "func_conveyor");
    add_text(source, "\"speed\" \"16\"\n");
    add_box(source, V(0, -8, 0), V(64, 8, 1), "belt");
    for (int i = 0; i < 16; i++) add_box(source, V(-8 * i - 8, -8, 0), V(-8 * i - 2, 8, 1), "+0tile");
    clv_level *level = finish_unlit(source);
    level->dialect = CLV_DIALECT_HALF_LIFE;
    paint(level, "belt", 64, 32, RED_INK, GREEN_INK);
    fill(level, "+0tile", RED_INK);
    fill(level, "+1tile", BLUE_INK);
    level->materials.at[material_named(level, "belt")].traits.texture_flags = CLV_TEXTURE_FLOWING;
    level->materials.at[material_named(level, "+0tile")].traits.texture_flags = CLV_TEXTURE_RANDOM_TILES;
    level->materials.at[material_named(level, "+1tile")].traits.texture_flags = CLV_TEXTURE_RANDOM_TILES;
    session walk;
    look_down(&walk, state, level);
    before = *draw(&walk);
    assert_pixel(&before, 40, 0, 110, 0);
    run_until(&walk, 1.15);
    const picture *shown = draw(&walk);
    assert_pixel(shown, 40, 220, 0, 0);
    assert_pixel(shown, 56, 0, 110, 0);
    int blue = 0;
    for (int x = WIDTH / 2 - 125; x < WIDTH / 2; x += 8) {
        assert_memory_equal(shown->rgb[HEIGHT / 2][x], before.rgb[HEIGHT / 2][x], 3);
        blue += shown->rgb[HEIGHT / 2][x][2] > 100;
    }
    assert_in_range(blue, 2, 14);
    session_close(&walk);
}

static void take_looks(session *walk, const clv_looks *looks) {
    assert_true(clv_renderer_reload_with_looks(walk->place.renderer, walk->place.level, &inks, looks, NULL));
}

static void quake_2s_surfaces_flow_and_blend_by_their_flags(void **state) {
    map *source = map_with_room();
    add_entity(source, "func_wall");
    add_box(source, V(0, -8, 0), V(64, 8, 1), "belt");
    add_box(source, V(-40, -8, 0), V(-8, 8, 1), "glass");
    add_box(source, V(-80, -8, 0), V(-48, 8, 1), "unseen");
    add_box(source, V(-120, -8, 0), V(-88, 8, 1), "*water");
    clv_level *level = finish_unlit(source);
    level->dialect = CLV_DIALECT_QUAKE2;
    fill(level, "wall", RED_INK);
    fill(level, "glass", GREEN_INK);
    fill(level, "*water", BLUE_INK);
    const uint32_t belt = material_named(level, "belt");
    level->materials.at[belt].traits.texture_flags = CLV_TEXTURE_FLOWING;
    level->materials.at[material_named(level, "glass")].traits.transparency = 0.25f;
    level->materials.at[material_named(level, "unseen")].traits.texture_flags = CLV_TEXTURE_HIDDEN;
    session walk;
    look_down(&walk, state, level);

    /* A picture of 8 by 1 stands for one of 64 texels. */
    uint8_t rgba[8][4] = {[4] = {0, 0, 200}, {0, 0, 200}, {0, 0, 200}, {0, 0, 200}};
    clv_look textures[8];
    for (uint32_t i = 0; i < 8; i++) textures[i] = (clv_look){i == belt ? 0 : CLV_NONE, NULL, 64, 64};
    const clv_looks looks = {&(clv_bitmap){8, 1, rgba[0]}, 1, textures, .texture_count = 8};
    take_looks(&walk, &looks);
    const picture *shown = draw(&walk);
    assert_pixel(shown, 16, 0, 0, 0);
    assert_pixel(shown, 48, 0, 0, 220);
    assert_pixel(shown, -24, 55, 75, 0);
    assert_pixel(shown, -64, 220, 0, 0);
    assert_pixel(shown, -104, 0, 0, 100);
    assert_int_equal(walk.last.draw_calls, 3);
    run_until(&walk, 0.25 / 1.6); /* a quarter of a repeat */
    assert_pixel(draw(&walk), 56, 0, 0, 220);
    assert_pixel(draw(&walk), 40, 0, 0, 0);
    memset(rgba, 100, sizeof rgba);
    take_looks(&walk, &looks);
    assert_pixel(draw(&walk), 40, 110, 110, 110);
    session_close(&walk);
}

static void a_sky_box_takes_the_place_of_the_layers(void **state) {
    map *source = map_with_room();
    add_box(source, V(-256, -256, 0), V(256, 256, 8), "sky1");
    session walk;
    look_down(&walk, state, finish_unlit(source));
    const clv_sky_box box = {{CLV_NONE, CLV_NONE, CLV_NONE, CLV_NONE, CLV_NONE, [CLV_SKY_DN] = 0}};
    take_looks(&walk,
               &(clv_looks){&(clv_bitmap){1, 1, (const uint8_t[]){10, 20, 30, 255}}, 1, .sky_box = &box});
    assert_pixel(draw(&walk), 0, 10, 20, 30);
    assert_pixel(draw(&walk), 130, 0, 0, 0);
    session_close(&walk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_does_not_change_the_picture),
        cmocka_unit_test(textures_and_holes_show_where_they_should),
        cmocka_unit_test(a_reload_takes_up_hdr_densities_and_the_grid),
        cmocka_unit_test(true_colour_takes_the_place_of_the_palette),
        cmocka_unit_test(far_texels_blend_and_near_ones_may_be_sharp),
        cmocka_unit_test(lightmaps_are_coloured_and_styled_and_spare_glowing_texels),
        cmocka_unit_test(textures_animate_and_models_move),
        cmocka_unit_test(liquids_warp_and_blend_from_back_to_front),
        cmocka_unit_test(the_sky_has_two_drifting_layers_and_no_place),
        cmocka_unit_test(fog_thickens_with_distance),
        cmocka_unit_test(water_that_the_pvs_cannot_see_through_is_opaque),
        cmocka_unit_test(front_to_back_shades_each_pixel_once),
        cmocka_unit_test(half_lifes_render_modes_blend_models),
        cmocka_unit_test(half_lifes_conveyors_scroll_and_its_tiles_stay),
        cmocka_unit_test(quake_2s_surfaces_flow_and_blend_by_their_flags),
        cmocka_unit_test(a_sky_box_takes_the_place_of_the_layers),
    };
    return cmocka_run_group_tests(tests, open_screen, NULL);
}
