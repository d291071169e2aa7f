/* Finding a game's files and levels, in folders and archives. */
#include "base/text.h"
#include "support/game_files.h"

#include <errno.h>

/* NOLINTBEGIN(bugprone-reserved-identifier) */
static uint32_t allocations_left = UINT32_MAX;
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size) {
    if (allocations_left--) return __real_malloc(size);
    errno = ENOMEM;
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier) */

#define TEXT(name, text)                                                                                     \
    { name, text_file(text) }

/* "-" where there is no such file, and the error where it cannot be read. */
static const char *contents_of(const opened_game *game, const char *name) {
    static clv_error error;
    size_t size = 0;
    if (!clv_data_has(game->data, name, &size)) return "-";
    char *text = CLV_ZEROED(test_arena(), char, size < 1 << 20 ? size + 1 : 1);
    return clv_data_read(game->data, name, text, size, &error) ? text : error.message;
}

static void add_name(void *list, const char *name) {
    clv_text_append(test_arena(), list, "%s ", name);
}

static file_bytes small_level(void) {
    map *source = map_with_room();
    const file_bytes file = saved_bytes(compile_room(source));
    map_free(source);
    return file;
}

static void quake3_takes_loose_files_and_then_the_last_archive(void **state) {
    put_file("a/baseq3/pak0.pk3",
             zip_file(FILES(TEXT("one", "0"), TEXT("Dir/Two.txt", "0"), TEXT("three", "0")), true));
    put_file("a/baseq3/ZZ.pk3", zip_file(FILES(TEXT("dir\\two.txt", "zz"), TEXT("four", "zz")), false));
    put_file("a/baseq3/z_a.PK3",
             zip_file(FILES(TEXT("four", "z_a"), TEXT("five", "z_a"), TEXT("empty", "")), true));
    put_file("a/baseq3/Five", text_file("loose"));
    put_file("a/baseq3/q.pk3dir/three", text_file("dir"));
    put_file("a/baseq3/zzz.zip", zip_file(FILES(TEXT("one", "no engine loads this")), true));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "a/baseq3/maps/deep/x.bsp", "", NULL);
    assert_string_equal(contents_of(&game, "ONE"), "0");
    assert_string_equal(contents_of(&game, "/DIR\\.//two.TXT"), "zz");
    assert_string_equal(contents_of(&game, "three"), "dir");
    assert_string_equal(contents_of(&game, "four"), "z_a");
    assert_string_equal(contents_of(&game, "five"), "loose");
    assert_string_equal(contents_of(&game, "empty"), "");
    assert_string_equal(contents_of(&game, "six"), "-");
    assert_string_equal(contents_of(&game, "../baseq3/five"), "-");
    assert_false(clv_data_read(game.data, "five", (char[4]){0}, 4, NULL));
    assert_int_equal(game.warning_count, 0);
    close_game(&game);
}

static void quake2_takes_paks_by_their_numbers_and_then_loose_files(void **state) {
    put_file("b/baseq2/pak2.pak", pak_file(FILES(TEXT("one", "2"), TEXT("two", "2"))));
    put_file("b/baseq2/PAK10.PAK", pak_file(FILES(TEXT("one", "10"))));
    put_file("b/baseq2/two", text_file("loose"));
    put_file("b/baseq2/three", text_file("loose"));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE2, "elsewhere/x.bsp", "", "b");
    assert_string_equal(contents_of(&game, "one"), "10");
    assert_string_equal(contents_of(&game, "two"), "2");
    assert_string_equal(contents_of(&game, "three"), "loose");
    close_game(&game);
}

static void a_level_goes_over_a_mod_and_that_over_its_base(void **state) {
    put_file("c/BaseOA/pak0.pk3",
             zip_file(FILES(TEXT("a", "base"), TEXT("b", "base"), TEXT("c", "base")), true));
    put_file("c/mod/a.pk3", zip_file(FILES(TEXT("a", "mod"), TEXT("b", "mod")), true));
    put_file("down/mine.zip", zip_file(FILES(TEXT("baseq3/a", "own")), true));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "down/mine.zip/baseq3/maps/x.bsp", "", "c/mod");
    assert_string_equal(contents_of(&game, "a"), "own");
    assert_string_equal(contents_of(&game, "b"), "mod");
    assert_string_equal(contents_of(&game, "c"), "base");
    close_game(&game);
    open_game(&game, CLV_DIALECT_QUAKE3, "c/BaseOA/pak0.pk3/maps/x.bsp", "", "c/mod");
    assert_string_equal(contents_of(&game, "a"), "mod");
    close_game(&game);
    open_game(&game, CLV_DIALECT_QUAKE3, "c/mod/a.pk3/maps/x.bsp", "", NULL);
    assert_string_equal(contents_of(&game, "c"), "base");
    close_game(&game);
    open_game(&game, CLV_DIALECT_QUAKE3, "elsewhere/x.bsp", "", "c/mod/a.pk3");
    assert_string_equal(contents_of(&game, "b"), "mod");
    close_game(&game);
    put_file("d/cstrike/a", text_file("game"));
    put_file("d/valve/b", text_file("base"));
    open_game(&game, CLV_DIALECT_HALF_LIFE, "d/cstrike_downloads/maps/x.bsp", "", "nowhere");
    assert_string_equal(contents_of(&game, "a"), "game");
    assert_string_equal(contents_of(&game, "b"), "base");
    assert_contains(game.warnings, "nowhere: warning: there is no such folder");
    close_game(&game);
}

static void a_half_life_mod_falls_back_on_another(void **state) {
    put_file("k/czero/LibList.gam",
             text_file("// fallback_dir \"no\"\r\ngame \"A\"\r\nfallback_dir \"CStrike\"\r\n"));
    put_file("k/czero/a", text_file("mod"));
    put_file("k/cstrike/a", text_file("fallback"));
    put_file("k/cstrike/b", text_file("fallback"));
    put_file("k/valve/b", text_file("base"));
    opened_game game;
    open_game(&game, CLV_DIALECT_HALF_LIFE, "k/czero_downloads/maps/x.bsp", "", NULL);
    assert_string_equal(contents_of(&game, "a"), "mod");
    assert_string_equal(contents_of(&game, "b"), "fallback");
    assert_int_equal(game.warning_count, 0);
    close_game(&game);
    put_file("k/stray/liblist.gam", text_file("\nfallback_dir \"../k/cstrike\""));
    open_game(&game, CLV_DIALECT_HALF_LIFE, "k/stray/maps/x.bsp", "", "k/stray");
    assert_string_equal(contents_of(&game, "b"), "base");
    assert_contains(game.warnings, "liblist.gam:2: warning: its fallback_dir \"../k/cstrike\" is not beside");
    assert_int_equal(game.warning_count, 1);
    close_game(&game);
}

static void a_list_names_each_file_once(void **state) {
    put_file("e/a.pk3",
             zip_file(FILES(TEXT("scripts/", ""), TEXT("scripts/b.shader", ""), TEXT("scripts/a.shader", ""),
                            TEXT("scripts/deep/c.shader", ""), TEXT("scripts/d.txt", "")),
                      true));
    put_file("e/b.pk3", zip_file(FILES(TEXT("Scripts/A.SHADER", "")), true));
    put_file("e/SCRIPTS/z.shader", text_file(""));
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "e/x.bsp", "", NULL);
    clv_bytes list = {0};
    assert_true(clv_data_list(game.data, "scripts/", ".shader", add_name, &list, NULL));
    assert_string_equal(list.at, "scripts/z.shader Scripts/A.SHADER scripts/b.shader ");
    close_game(&game);
}

/* The name that the level got, without the scratch folder, or the error. */
static const char *load(const char *path, const char *game) {
    clv_error error;
    const clv_data_options options = {.game = game ? scratch_path(game) : NULL};
    clv_level *level = clv_data_load_level(game ? path : scratch_path(path), &options, &error);
    const char *said =
        clv_text_format(test_arena(), "%s", level ? strstr(level->name, "/f/") : error.message);
    clv_level_free(level);
    return said;
}

static void a_level_is_found_in_an_archive_or_by_its_name(void **state) {
    const file_bytes level = small_level();
    put_file("f/baseq3/many.pk3",
             zip_file(FILES({"maps/One.bsp", level}, {"maps/two.bsp", level}, TEXT("maps/bad.bsp", "junk")),
                      true));
    put_file("f/only.pak", pak_file(FILES({"valve/maps/solo.bsp", level})));
    put_file("f/baseq3/none.pk3", zip_file(FILES(TEXT("readme", "")), true));
    put_file("f/id1/maps/loose.bsp", level);
    assert_string_equal(load("f/baseq3/many.pk3/maps/one.bsp", NULL), "/f/baseq3/many.pk3/maps/One.bsp");
    assert_string_equal(load("f/baseq3/many.pk3/TWO", NULL), "/f/baseq3/many.pk3/maps/two.bsp");
    assert_string_equal(load("f/only.pak", NULL), "/f/only.pak/valve/maps/solo.bsp");
    assert_string_equal(load("f/only.pak/solo", NULL), "/f/only.pak/valve/maps/solo.bsp");
    assert_string_equal(load("two", "f"), "/f/baseq3/many.pk3/maps/two.bsp");
    assert_string_equal(load("maps/loose.bsp", "f/id1"), "/f/id1/maps/loose.bsp");
    assert_string_equal(load("f/id1/maps/loose.bsp", NULL), "/f/id1/maps/loose.bsp");
    assert_contains(load("f/baseq3/many.pk3", NULL), "archive's 3 levels: One two bad");
    assert_contains(load("f/baseq3/many.pk3/three", NULL), "has no level three; it has: One two bad");
    assert_contains(load("f/baseq3/many.pk3/bad", NULL), "many.pk3/maps/bad.bsp: error: ");
    assert_contains(load("f/baseq3/none.pk3", NULL), "this archive has no level");
    assert_contains(load("three", "f"), "three: error: there is no such file, and no level of that name in ");
}

static void an_archive_may_be_packed_carelessly(void **state) {
    const file_bytes level = small_level();
    put_file("f/odd/pak0.pak", pak_file(FILES({"maps\\back.bsp", level})));
    put_file("f/odd/dot.pk3",
             zip_file(FILES({"./maps/dot.bsp", level}, TEXT("__MACOSX/maps/._dot.bsp", "")), true));
    put_file("f/odd/outer.zip", zip_file(FILES(TEXT("readme", ""), TEXT("dm1.pk3", "")), true));
    assert_string_equal(load("back", "f/odd"), "/f/odd/pak0.pak/maps/back.bsp");
    assert_string_equal(load("dot", "f/odd"), "/f/odd/dot.pk3/maps/dot.bsp");
    assert_string_equal(load("f/odd/dot.pk3", NULL), "/f/odd/dot.pk3/maps/dot.bsp");
    assert_contains(load("f/odd/outer.zip", NULL), "unpack dm1.pk3 from it");
}

static const char *warnings_of_load(const char *path, const char *game) {
    clv_bytes list = {0};
    const clv_data_options options = {.game = game, .user = &list, .warn = add_name};
    clv_level_free(clv_data_load_level(path, &options, NULL));
    return list.count ? (const char *)list.at : "";
}

static void what_keeps_a_level_or_its_lit_from_loading_is_told(void **state) {
    const file_bytes level = small_level();
    file_bytes zip = zip_file(FILES({"maps/a.lit", text_file("QLIT")}, {"maps/a.bsp", level}), false);
    zip.data[30 + strlen("maps/a.lit")] ^= 1;
    put_file("m/id1/a.pk3", zip);
    assert_contains(warnings_of_load("a", scratch_path("m")), "a.pk3/maps/a.lit: warning: cannot read it");
    zip.size /= 2;
    put_file("m/id1/a.pk3", zip);
    assert_contains(warnings_of_load("a", scratch_path("m")), "a.pk3: warning: cannot use this archive");
    assert_contains(warnings_of_load("a", scratch_path("n")), "warning: there is no such folder");
}

static void a_level_in_an_archive_takes_its_lit(void **state) {
    map *source = map_with_room();
    source->options.light.enabled = true;
    add_point(source, "light", V(0, 0, 64));
    const file_bytes level = without_bspx(compile_room(source));
    file_bytes lit = {NULL, 8 + 3 * (size_t)source->level->light.count};
    lit.data = memcpy(CLV_ZEROED(test_arena(), uint8_t, lit.size), "QLIT\1\0\0\0\7", 9);
    clv_level *loaded = clv_data_load_level(
        put_file("lit.pak", pak_file(FILES({"maps/a.bsp", level}, {"maps/a.lit", lit}))), NULL, NULL);
    assert_int_equal(loaded->rgb_light.count, lit.size - 8);
    assert_int_equal(loaded->rgb_light.at[0], 7);
    clv_level_free(loaded);
    map_free(source);
}

/* Reads the only file of a zip that has had a word of its directory, and of its own header, changed. */
static const char *with_word(size_t at, uint32_t value, size_t size) {
    file_bytes big = {CLV_ALLOC(test_arena(), uint8_t, size), size};
    uint64_t seed = 1;
    for (size_t i = 0; i < size; i++) big.data[i] = (uint8_t)uniform(&seed, 0, 256);
    const file_bytes zip = zip_file(FILES({"a", big}), true);
    memcpy(zip.data + zip.size - 22 - 47 + at, &value, 4);
    memcpy(zip.data + at - 2, &value, 4);
    put_file("g/a.pk3", zip);
    opened_game game;
    open_game(&game, CLV_DIALECT_QUAKE3, "g/x.bsp", "", NULL);
    const char *said = clv_text_format(test_arena(), "%s%s", game.warnings, contents_of(&game, "a"));
    close_game(&game);
    return said;
}

static void a_zip_that_lies_is_refused(void **state) {
    enum { FLAGS_AND_METHOD = 8, CHECKSUM = 16, SIZE = 24 };
    assert_contains(with_word(CHECKSUM, 1, 100),
                    "a.pk3/a: error: cannot read it: it is damaged: its checksum is wrong");
    assert_contains(with_word(SIZE, 50, 100), "it is damaged");
    assert_contains(with_word(SIZE, 200, 100), "it is cut off or damaged");
    assert_contains(with_word(SIZE, 1 << 20, 100),
                    "a.pk3: warning: cannot use this archive: its directory is damaged");
    assert_contains(with_word(SIZE, (512 << 20) + 1, 600000), "it is over the limit of 512 MiB");
    assert_contains(with_word(FLAGS_AND_METHOD, 8 << 16 | 1, 100), "it is encrypted");
    assert_contains(with_word(FLAGS_AND_METHOD, 14 << 16, 100), "a method other than deflate");
}

static void an_archive_that_is_cut_off_is_left_out(void **state) {
    const file_bytes archives[] = {zip_file(FILES(TEXT("a", "text")), true),
                                   pak_file(FILES(TEXT("a", "text")))};
    put_file("h/0.pak", pak_file(FILES(TEXT("a", "sound"))));
    for (size_t i = 0; i < CLV_COUNT_OF(archives); i++) {
        for (size_t size = 0; size < archives[i].size - 2; size += 7) {
            write_scratch("h/cut.pk3", archives[i].data, size);
            opened_game game;
            open_game(&game, CLV_DIALECT_QUAKE2, "h/x.bsp", "", NULL);
            assert_int_equal(game.warning_count, 1);
            assert_contains(game.warnings, "cut.pk3: warning: cannot use this archive: it");
            assert_string_equal(contents_of(&game, "a"), "sound");
            assert_contains(load("h/cut.pk3/x", NULL), "cut.pk3: error: cannot read it: it");
            close_game(&game);
        }
    }
}

static void keep_first_warning(void *user, const char *text) {
    clv_error *kept = user;
    if (!*kept->message) snprintf(kept->message, sizeof kept->message, "%s", text);
}

static void lack_of_memory_is_an_error(void **state) {
    const char *path = put_file(
        "i/a.pk3", zip_file(FILES({"maps/a.bsp", small_level()}, {"a.tga", flat_tga(9, 255)}), true));
    for (uint32_t allowed = 0, failed = true; failed; allowed++) {
        clv_error error = {0};
        clv_data_options options = clv_data_defaults();
        options.user = &error;
        options.warn = keep_first_warning;
        allocations_left = allowed;
        clv_level *level = clv_data_load_level(path, NULL, &error);
        clv_data *data = level ? clv_data_open(level, &options, &error) : NULL;
        clv_pictures *pictures =
            data ? clv_data_pictures(data, &(clv_picture_request){.name = "a"}, 1, &error) : NULL;
        failed = allocations_left > allowed;
        allocations_left = UINT32_MAX;
        /* Where minizip is linked in, its own failures come as warnings. */
        if (pictures && !pictures->at->rgba) assert_contains(error.message, "out of memory");
        if (pictures && pictures->at->rgba) assert_int_equal(pictures->at->rgba[0], 9);
        if (!pictures) assert_contains(error.message, "out of memory");
        clv_pictures_free(pictures);
        clv_data_free(data);
        clv_level_free(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quake3_takes_loose_files_and_then_the_last_archive),
        cmocka_unit_test(quake2_takes_paks_by_their_numbers_and_then_loose_files),
        cmocka_unit_test(a_level_goes_over_a_mod_and_that_over_its_base),
        cmocka_unit_test(a_half_life_mod_falls_back_on_another),
        cmocka_unit_test(a_list_names_each_file_once),
        cmocka_unit_test(a_level_is_found_in_an_archive_or_by_its_name),
        cmocka_unit_test(an_archive_may_be_packed_carelessly),
        cmocka_unit_test(what_keeps_a_level_or_its_lit_from_loading_is_told),
        cmocka_unit_test(a_level_in_an_archive_takes_its_lit),
        cmocka_unit_test(a_zip_that_lies_is_refused),
        cmocka_unit_test(an_archive_that_is_cut_off_is_left_out),
        cmocka_unit_test(lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
