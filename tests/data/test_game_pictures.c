/* Each game's pictures: where they are found, what they decode to, and what is said of the rest. */
#include "base/text.h"
#include "support/game_files.h"
#include "support/pictures.h"
#include "support/quake3_files.h"

#include <pthread.h>

#define FILE_NAMED(path) ((clv_picture_request){CLV_PICTURE_FILE, .name = (path)})
#define FIRST_TEXTURE ((clv_picture_request){.kind = CLV_PICTURE_TEXTURE})
#define SKY_SIDE(box, side) ((clv_picture_request){CLV_PICTURE_SKY, .name = (box), .index = (side)})

/* Its pixels last as long as the test program. */
static clv_picture picture_of(const clv_data *data, clv_picture_request request) {
    clv_pictures *pictures = clv_data_pictures(data, &request, 1, NULL);
    assert_non_null(pictures);
    clv_picture picture = pictures->at[0];
    if (picture.rgba)
        picture.rgba = clv_duplicate(test_arena(), picture.rgba, (size_t)4 * picture.width * picture.height);
    clv_pictures_free(pictures);
    return picture;
}

/* -1 where there is no picture. */
static int red_of(const clv_data *data, clv_picture_request request) {
    const clv_picture picture = picture_of(data, request);
    return picture.rgba ? picture.rgba[0] : -1;
}

static void assert_ramp(clv_picture picture, uint8_t blue, bool ends_in_hole) {
    assert_non_null(picture.rgba);
    assert_true(picture.width == 16 && picture.height == 16 && picture.has_alpha == ends_in_hole);
    for (size_t i = 0; i < 256u - ends_in_hole; i++)
        assert_memory_equal(picture.rgba + 4 * i, ((uint8_t[]){i, 255 - i, blue, 255}), 4);
    assert_int_equal(picture.rgba[4 * 255 + 3], ends_in_hole ? 0 : 255);
}

static void a_name_finds_a_picture_of_any_kind(void **state) {
    put_file("a/a.pk3", zip_file(FILES({"t/both.tga", flat_tga(1, 99)}, {"t/both.bmp", flat_bmp(2)},
                                       {"t/photo.JPG", blank_jpeg(3)}, {"t/v1.2.tga", flat_tga(3, 255)},
                                       {"t/indexed.pcx", indexed_pcx(4)}, {"t/planar.pcx", planar_pcx(5)}),
                                 true));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "a/x.bsp", "", NULL);
    const clv_picture tga = picture_of(game.data, FILE_NAMED("t/both"));
    assert_memory_equal(tga.rgba, ((uint8_t[]){1, 20, 30, 99}), 4);
    assert_true(tga.has_alpha && tga.width == 4 && tga.height == 2 && tga.texel_width == 4);
    assert_memory_equal(picture_of(game.data, FILE_NAMED("t/both.bmp")).rgba, ((uint8_t[]){2, 20, 30, 255}),
                        4);
    assert_int_equal(picture_of(game.data, FILE_NAMED("t/photo.tga")).width, 8);
    assert_int_equal(red_of(game.data, FILE_NAMED("t/v1.2")), 3);
    assert_ramp(picture_of(game.data, FILE_NAMED("t/indexed")), 4, false);
    assert_ramp(picture_of(game.data, FILE_NAMED("t/planar")), 5, false);
    assert_int_equal(game.warning_count, 0);
    close_game(&game);
}

static void a_wal_takes_the_games_palette_and_gives_a_replacement_its_size(void **state) {
    put_file("b/baseq2/pak0.pak", pak_file(FILES({"textures/wall.wal", wal_file()})));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE2, "b/baseq2/maps/x.bsp", "", NULL);
    assert_non_null(picture_of(game.data, FIRST_TEXTURE).rgba);
    assert_contains(game.warnings, "found no palette in pics/colormap.pcx");
    put_file("b/baseq2/pics/colormap.pcx", indexed_pcx(7));
    assert_ramp(picture_of(game.data, FIRST_TEXTURE), 7, true);
    put_file("b/baseq2/textures/wall.tga", flat_tga(8, 255));
    const clv_picture finer = picture_of(game.data, FIRST_TEXTURE);
    assert_true(finer.rgba[0] == 8 && finer.width == 4 && finer.texel_width == 16 &&
                finer.texel_height == 16);
    assert_int_equal(game.warning_count, 1);
    close_game(&game);
}

static void half_life_takes_the_first_wad_that_has_a_texture(void **state) {
    static const char keys[] = "\"wad\" \"\\hl\\valve\\lost.wad;c:\\hl\\valve\\FIRST.wad; second.wad;\"";
    opened_game game;
    open_game(&game, CLV_DIALECT_HALF_LIFE, "c/valve/maps/x.bsp", keys, NULL);
    assert_int_equal(red_of(game.data, FIRST_TEXTURE), -1);
    assert_contains(game.warnings, "cannot find 1 picture: wall (nor lost.wad, FIRST.wad, second.wad)");
    close_game(&game);
    const file_bytes wads[] = {wad3_file(FILES({"WALL", wad3_texture(1)})),
                               wad3_file(FILES({"wall", wad3_texture(2)})),
                               wad3_file(FILES({"wall", wad3_texture(3)}))};
    const named_file steps[] = {{"c/valve/unnamed.wad", wads[0]},
                                {"c/valve/pak0.pak", pak_file(FILES({"second.wad", wads[1]}))},
                                {"c/valve/more.pk3", zip_file(FILES({"first.wad", wads[2]}), true)}};
    for (uint8_t i = 0; i < 3; i++) {
        put_file(steps[i].name, steps[i].bytes);
        open_game(&game, CLV_DIALECT_HALF_LIFE, "c/valve/maps/x.bsp", keys, NULL);
        game.source->level->materials.at[0].traits.surface = i ? CLV_SURFACE_FENCE : CLV_SURFACE_WALL;
        assert_ramp(picture_of(game.data, FIRST_TEXTURE), i + 1, i);
        assert_int_equal(game.warning_count, 0);
        close_game(&game);
    }
}

static void the_game_may_be_one_wad(void **state) {
    put_file("w/mine.wad", wad3_file(FILES({"wall", wad3_texture(4)})));
    opened_game game;
    open_game(&game, CLV_DIALECT_HALF_LIFE, "elsewhere/x.bsp", "", "w/mine.wad");
    assert_ramp(picture_of(game.data, FIRST_TEXTURE), 4, false);
    assert_int_equal(game.warning_count, 0);
    close_game(&game);
}

static void each_game_finds_its_sky_box(void **state) {
    static const struct {
        clv_dialect dialect;
        const char *keys, *box, *start;
    } games[] = {{CLV_DIALECT_QUAKE, "\"sky\" \"dusk\"", NULL, "gfx/env/dusk_"},
                 {CLV_DIALECT_HALF_LIFE, "\"skyname\" \"city\"", NULL, "gfx/env/city"},
                 {CLV_DIALECT_HALF_LIFE, "", NULL, "gfx/env/desert"},
                 {CLV_DIALECT_QUAKE2, "", NULL, "env/unit1_"},
                 {CLV_DIALECT_QUAKE3, "", "env/space", "env/space_"}};
    static const char *const sides[] = {"rt", "lf", "bk", "ft", "up", "dn"};
    for (uint32_t i = 0; i < CLV_COUNT_OF(games); i++) {
        opened_game game;
        open_game(&game, games[i].dialect, "d/maps/x.bsp", games[i].keys, NULL);
        for (uint32_t side = 0; side < CLV_SKY_SIDES; side++) {
            put_file(clv_text_format(test_arena(), "d/%s%s.bmp", games[i].start, sides[side]),
                     flat_bmp(10 * i + side));
            assert_int_equal(red_of(game.data, SKY_SIDE(games[i].box, side)), 10 * i + side);
        }
        if (games[i].box) assert_int_equal(red_of(game.data, SKY_SIDE(NULL, 0)), -1);
        assert_int_equal(game.warning_count, 0);
        close_game(&game);
    }
}

static void lightmap_pages_are_found_beside_a_level(void **state) {
    q3_file file = q3_sample();
    file.lumps[Q3_LIGHTMAPS].count = 0;
    const file_bytes bytes = q3_bytes(&file);
    put_file("e/far/x/lm_0000.tga", flat_tga(1, 255));
    const char *paths[] = {put_file("e/far/x.bsp", bytes),
                           put_file("e/a.pk3", zip_file(FILES({"maps/sub/x.bsp", bytes},
                                                              {"maps/sub/x/lm_0000.tga", flat_tga(2, 255)}),
                                                        true))};
    for (int i = 0; i < 2; i++) {
        clv_level *level = clv_data_load_level(paths[i], NULL, NULL);
        clv_data *data = clv_data_open(level, NULL, NULL);
        assert_int_equal(red_of(data, (clv_picture_request){.kind = CLV_PICTURE_LIGHTMAP}), i + 1);
        clv_data_free(data);
        clv_level_free(level);
    }
}

static void what_is_missing_or_damaged_is_reported_in_few_lines(void **state) {
    enum { MISSING = 40, DAMAGED = 12 };
    clv_picture_request requests[MISSING + DAMAGED + 3] = {
        FILE_NAMED("lone"), FILE_NAMED("LONE"), {.name = "quiet", .optional = true}};
    const file_bytes kinds[] = {flat_tga(1, 1), flat_bmp(1), planar_pcx(1)};
    for (uint32_t i = 0; i < MISSING + DAMAGED; i++) {
        requests[3 + i].name = clv_text_format(test_arena(), "t/%u", i);
        if (i < DAMAGED)
            write_scratch(clv_text_format(test_arena(), "f/t/%u.tga", i), kinds[i % 3].data,
                          kinds[i % 3].size - 1 - i);
    }
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "f/x.bsp", "", NULL);
    clv_pictures *pictures = clv_data_pictures(game.data, requests, CLV_COUNT_OF(requests), NULL);
    for (uint32_t i = 0; i < pictures->count; i++) assert_null(pictures->at[i].rgba);
    assert_int_equal(game.warning_count, 10);
    assert_contains(game.warnings, "f/t/7.tga: warning: cannot read the picture t/7: it is damaged");
    assert_contains(game.warnings, "cannot read 4 more pictures");
    assert_contains(
        game.warnings,
        "x.bsp: warning: cannot find 41 pictures: lone, 40 in t/; name the game's folder with --game");
    clv_pictures_free(pictures);
    close_game(&game);
}

/* Each claims 256 MiB of pixels, and has none. */
static void pictures_have_a_limit_in_all(void **state) {
    put_file("g/huge.png", flat_png((png_layout){8192, 8192, 8, 0, false, 1, 0}));
    clv_picture_request requests[8];
    for (size_t i = 0; i < CLV_COUNT_OF(requests); i++) requests[i] = FILE_NAMED("huge");
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "g/x.bsp", "", NULL);
    clv_error error;
    assert_null(clv_data_pictures(game.data, requests, CLV_COUNT_OF(requests), &error));
    assert_contains(error.message, "its pictures are over the limit of 2 GiB in all");
    close_game(&game);
}

static void *read_often(void *data) {
    for (int i = 0; i < 50; i++) {
        clv_pictures *pictures = clv_data_pictures(data, &FILE_NAMED("a"), 1, NULL);
        const bool is_right = pictures && pictures->at->rgba && pictures->at->rgba[4 * 200 + 1] == 55;
        clv_pictures_free(pictures);
        if (!is_right) return NULL;
    }
    return data;
}

static void threads_read_one_archive_at_once(void **state) {
    put_file("h/a.pk3", zip_file(FILES({"a.pcx", planar_pcx(1)}), true));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "h/x.bsp", "", NULL);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) assert_int_equal(pthread_create(&threads[i], NULL, read_often, game.data), 0);
    for (int i = 0; i < 4; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    close_game(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_finds_a_picture_of_any_kind),
        cmocka_unit_test(a_wal_takes_the_games_palette_and_gives_a_replacement_its_size),
        cmocka_unit_test(half_life_takes_the_first_wad_that_has_a_texture),
        cmocka_unit_test(the_game_may_be_one_wad),
        cmocka_unit_test(each_game_finds_its_sky_box),
        cmocka_unit_test(lightmap_pages_are_found_beside_a_level),
        cmocka_unit_test(what_is_missing_or_damaged_is_reported_in_few_lines),
        cmocka_unit_test(pictures_have_a_limit_in_all),
        cmocka_unit_test(threads_read_one_archive_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
