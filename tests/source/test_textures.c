#include "base/paths.h"
#include "base/text.h"
#include "support/files.h"
#include "support/oracles.h"

#include <stb/stb_image_write.h>

static void put(clv_bytes *file, const void *data, size_t size) {
    assert_true(clv_bytes_append(test_arena(), file, data, size));
}

/* Textures of 32 by 16 in one colour, named by a list with spaces. In a WAD3 that colour is (10 200 30). */
static clv_bytes wad(int version, const char *names, uint8_t colour) {
    clv_bytes body = {0}, directory = {0}, file = {0};
    for (const char *at = names; *at; at += strspn(at, " ")) {
        wad_texture_header header = {"", 32, 16, {40, 552, 680, 712}};
        memcpy(header.name, at, strcspn(at, " "));
        at += strlen(header.name);
        uint8_t rest[680 + 2 + 768] = {0};
        memset(rest, colour, 680);
        memcpy(rest + 682 + 3 * (size_t)colour, (uint8_t[]){10, 200, 30}, 3);
        const uint32_t size = version == 3 ? sizeof header + sizeof rest : 720;
        put(&directory, (uint32_t[]){12 + body.count, size, size, version == 3 ? 'C' : 'D'}, 16);
        put(&directory, header.name, 16);
        put(&body, &header, sizeof header);
        put(&body, rest, size - sizeof header);
    }
    put(&file, version == 3 ? "WAD3" : "WAD2", 4);
    put(&file, (uint32_t[]){directory.count / 32, 12 + body.count}, 8);
    put(&file, body.at, body.count);
    put(&file, directory.at, directory.count);
    return file;
}

static void save(const char *name, clv_bytes file) {
    write_scratch(name, file.at, file.count);
}

static void save_in_pak(const char *pak, const char *name, clv_bytes contents) {
    clv_bytes file = {0};
    char padded[56] = "";
    snprintf(padded, sizeof padded, "%s", name);
    put(&file, "PACK", 4);
    put(&file, (uint32_t[]){12 + contents.count, 64}, 8);
    put(&file, contents.at, contents.count);
    put(&file, padded, sizeof padded);
    put(&file, (uint32_t[]){12, contents.count}, 8);
    save(pak, file);
}

static map *room_with(const char *wads, const char *texture) {
    map *source = map_new();
    add_text(source, "\"wad\" \"%s\"\n", wads);
    add_box(source, V(0, 0, 0), V(64, 64, 64), texture);
    return source;
}

static void assert_colour(map *source, int red, int green, int blue, int tolerance) {
    clv_level *level = load_bytes(saved_bytes(compile(source)));
    const clv_texture_info info = clv_level_texture(level, 0);
    uint8_t *rgba = CLV_ALLOC(test_arena(), uint8_t, (size_t)4 * info.width * info.height);
    clv_texture_pixels(level, 0, NULL, rgba);
    const int expected[3] = {red, green, blue};
    for (int channel = 0; channel < 3; channel++) assert_near(rgba[channel], expected[channel], tolerance);
    assert_null(strstr(source->messages, "missing"));
    clv_level_free(level);
    map_free(source);
}

static void wads_are_found_however_their_paths_are_written(void **state) {
    save("Art/Stone.wad", wad(2, "BRICK", 16));
    save("later.wad", wad(2, "brick", 0));
    const char *const paths[] = {"Art/Stone.wad", "art\\stone.WAD", "C:\\Quake\\art\\stone.wad",
                                 "/old/home/art/stone.wad", " gone.wad ;later.wad; art/stone.wad ;"};
    for (size_t i = 0; i < CLV_COUNT_OF(paths); i++) assert_colour(room_with(paths[i], "Brick"), 9, 7, 5, 0);
    map *source = room_with("D:stone.wad", "brick");
    source->options.wad_paths = (const char *[]){scratch_path("Art")};
    source->options.wad_path_count = 1;
    assert_colour(source, 9, 7, 5, 0);
}

static void the_palette_and_wads_may_be_in_a_games_paks(void **state) {
    clv_bytes palette = {0};
    for (int i = 0; i < 768; i++) put(&palette, &(uint8_t){(uint8_t)i}, 1);
    save_in_pak("game/PAK0.PAK", "gfx/palette.lmp", palette);
    save_in_pak("game/pak1.pak", "gfx/packed.wad", wad(2, "brick", 5));
    map *source = room_with("gfx/packed.wad", "brick");
    source->options.game = scratch_path("game");
    assert_colour(source, 15, 16, 17, 0);
    source = room_with("", "brick");
    source->options.palette = write_scratch("short.lmp", "abc", 3);
    assert_null(try_compile(source));
    assert_contains(source->error.message, "short.lmp: error: a palette has 768 bytes");
    map_free(source);
}

static void pictures_keep_their_true_colour(void **state) {
    uint8_t pixels[24 * 40][3];
    for (size_t i = 0; i < CLV_COUNT_OF(pixels); i++) memcpy(pixels[i], (uint8_t[]){10, 200, 30}, 3);
    assert_true(stbi_write_png(scratch_path("textures/set/one.png"), 24, 40, 3, pixels, 0));
    assert_true(stbi_write_tga(scratch_path("textures/#two.tga"), 16, 16, 3, pixels));
    assert_true(stbi_write_jpg(scratch_path("Three.JPG"), 16, 16, 3, pixels, 100));
    const file_bytes png = read_whole(scratch_path("textures/set/one.png"));
    save_in_pak("art.pak", "textures/four.png", (clv_bytes){png.data, (uint32_t)png.size, 0});
    save("half.wad", wad(3, "five", 77));
    assert_colour(room_with("", "set/one"), 10, 200, 30, 1);
    assert_colour(room_with("", "set/one.png"), 10, 200, 30, 1);
    assert_colour(room_with("", "*two"), 10, 200, 30, 0);
    assert_colour(room_with("", "three"), 10, 200, 30, 2);
    assert_colour(room_with("art.pak", "four"), 10, 200, 30, 1);
    assert_colour(room_with("half.wad", "five"), 10, 200, 30, 0);

    /* For other engines it is stretched to 32 by 48, still repeats every 24 units, and is greenish. */
    map *source = room_with("", "set/one");
    clv_level *level = load_bytes(without_bspx(compile(source)));
    assert_int_equal(clv_level_texture(level, 0).height, 48);
    assert_near(level->mappings.at[0].axes[0][1], 32.0 / 24, 1e-6);
    uint8_t rgba[32 * 48 * 4];
    clv_texture_pixels(level, 0, NULL, rgba);
    assert_true(rgba[1] > 100 && rgba[1] >= rgba[0] && rgba[1] > rgba[2]);
    clv_level_free(level);
    map_free(source);
}

static void every_frame_of_an_animation_comes_along(void **state) {
    save("anim.wad", wad(2, "+0go +1go +3go +ago +0other", 1));
    map *source = room_with("anim.wad", "+1GO");
    assert_int_equal(compile(source)->materials.count, 5);
    assert_contains(source->messages, "1 texture is missing and drawn as a checker: +2GO");
    map_free(source);
}

static void a_missing_texture_keeps_its_name_and_one_warning_lists_the_places(void **state) {
    save("there.wad", wad(2, "other", 1));
    write_scratch("broken.wad", "WAD2\xff\xff\0\0\x0c\0\0\0", 12);
    write_scratch("textures/torn.png", "\x89PNG\r\n", 6);
    map *source = room_with("there.wad;gone.wad;broken.wad", "lost");
    add_box(source, V(100, 0, 0), V(164, 64, 64), "torn");
    assert_string_equal(clv_level_texture(compile(source), 0).name, "lost");
    assert_non_null(source->level->materials.at[0].texture.mips[3]);
    assert_contains(source->messages, ":5: warning: 2 textures are missing and drawn as a checker: lost "
                                      "(line 5), torn (line 13), at (0 32 32); "
                                      "tried there.wad, gone.wad (not found), and the folders ");
    assert_contains(source->messages, clv_folder_of(test_arena(), scratch_path("a")));
    assert_contains(source->messages, "broken.wad: it is cut off or its directory is damaged");
    assert_contains(source->messages, "torn.png is damaged");
    map_free(source);
}

static void a_cut_off_tga_is_damaged(void **state) {
    uint8_t file[18 + 3 * 16 * 16] = {[2] = 2, [12] = 16, [14] = 16, [16] = 24};
    for (size_t lost = 0; lost < 2; lost++) {
        write_scratch("short.tga", file, sizeof file - lost);
        map *source = room_with("", "short");
        compile(source);
        assert_int_equal(strstr(source->messages, "short.tga is damaged") != NULL, lost);
        map_free(source);
    }
}

static void liquids_are_lit_unless_the_map_says_not(void **state) {
    for (int lit = 0; lit < 2; lit++) {
        map *source = room_with("", "*water");
        if (!lit) add_text(source, "\"_litwater\" \"0\"\n");
        assert_int_equal(compile(source)->mappings.at[0].flags, !lit);
        map_free(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wads_are_found_however_their_paths_are_written),
        cmocka_unit_test(the_palette_and_wads_may_be_in_a_games_paks),
        cmocka_unit_test(pictures_keep_their_true_colour),
        cmocka_unit_test(every_frame_of_an_animation_comes_along),
        cmocka_unit_test(a_missing_texture_keeps_its_name_and_one_warning_lists_the_places),
        cmocka_unit_test(a_cut_off_tga_is_damaged),
        cmocka_unit_test(liquids_are_lit_unless_the_map_says_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
