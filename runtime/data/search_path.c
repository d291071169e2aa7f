#include "data/search_path.h"

#include "base/files.h"
#include "data/scripts/tokens.h"
#include "data/wads.h"
#include "platform/os.h"

#include <stdlib.h>
#include <string.h>

clv_archive_path clv_split_archive_path(clv_arena *arena, const char *path) {
    const char *file = clv_file_on_path(arena, path);
    if (!file || !clv_is_archive_name(file)) return (clv_archive_path){NULL, ""};
    const char *rest = path + strlen(file);
    return (clv_archive_path){file, rest + strspn(rest, CLV_OS_SEPARATORS)};
}

/* ---- the games' folders ---- */

static bool has_folder(const clv_names *folders, const char *folder) {
    CLV_EACH (const char *const, known, *folders)
        if (clv_same_file(*known, folder)) return true;
    return false;
}

static void add_folder(clv_arena *arena, clv_names *folders, const char *folder) {
    if (folder && !has_folder(folders, folder)) CLV_PUSH(arena, *folders, folder);
}

/* A folder such as cstrike_downloads goes with cstrike, and with the others of its kind. */
static void add_companions(clv_data *data, clv_names *folders, const char *folder) {
    clv_arena *arena = &data->arena;
    const char *const *endings = data->layout->companions;
    const char *name = clv_file_name(folder), *parent = clv_folder_above(arena, folder);
    int length = (int)strlen(name);
    for (size_t i = 0; endings[i]; i++)
        if (clv_name_ends(name, endings[i])) length -= (int)strlen(endings[i]);
    if (!*endings) return;
    add_folder(arena, folders, clv_find_folder(arena, parent, clv_text_format(arena, "%.*s", length, name)));
    for (size_t i = 0; endings[i]; i++)
        add_folder(
            arena, folders,
            clv_find_folder(arena, parent, clv_text_format(arena, "%.*s%s", length, name, endings[i])));
}

/* What a mod's liblist.gam gives as its "fallback_dir". */
typedef struct {
    const char *file;
    clv_script_token name; /* with no length where there is none */
    const char *folder;    /* beside the mod's; NULL where it is not there */
} mod_fallback;

static mod_fallback read_fallback(clv_data *data, const char *folder) {
    clv_arena *arena = &data->arena;
    mod_fallback found = {.file = data->layout->has_fallbacks ? clv_find_file(arena, folder, "liblist.gam")
                                                              : NULL};
    clv_span text = {0};
    if (!found.file || !clv_read_file(arena, found.file, &text, NULL)) return found;
    clv_script_cursor cursor = {(const char *)text.data, (const char *)text.data + text.size, 1};
    clv_script_token key = clv_script_next(&cursor);
    while (key.text && !clv_token_is(key, "fallback_dir")) key = clv_script_next(&cursor);
    const clv_script_token value = clv_script_next(&cursor);
    if (!value.length || value.line != key.line) return found;
    found.name = value;
    const char *name = clv_plain_name(arena, clv_text_copy(arena, value.text, value.length));
    if (name && *name) found.folder = clv_find_folder(arena, clv_folder_above(arena, folder), name);
    return found;
}

/* A fallback's own fallback does not count. */
static void add_fallback(clv_data *data, clv_names *folders, const char *folder) {
    const char *fallback = read_fallback(data, folder).folder;
    add_folder(&data->arena, folders, fallback);
    if (fallback) add_companions(data, folders, fallback);
}

static void report_fallback(clv_data *data, const char *folder) {
    const mod_fallback fallback = read_fallback(data, folder);
    if (fallback.file) clv_data_report_file(data, fallback.file);
    if (fallback.name.length && !fallback.folder && !data->arena.exhausted)
        clv_data_warn(data, fallback.file, fallback.name.line,
                      "its fallback_dir \"%.*s\" is not beside the mod; install that one too",
                      (int)(fallback.name.length < 64 ? fallback.name.length : 64), fallback.name.text);
}

/* The base game is within an installation's folder, and beside a mod's. */
static void add_bases(clv_data *data, clv_names *folders, const char *folder) {
    clv_arena *arena = &data->arena;
    const char *const *bases = data->layout->bases;
    for (size_t i = 0; bases[i]; i++)
        if (clv_same_name(clv_file_name(folder), bases[i])) return;
    const char *parent = clv_folder_above(arena, folder);
    for (size_t i = 0; bases[i]; i++) add_folder(arena, folders, clv_find_folder(arena, folder, bases[i]));
    for (size_t i = 0; bases[i]; i++) add_folder(arena, folders, clv_find_folder(arena, parent, bases[i]));
}

static void add_what_they_rest_on(clv_data *data, clv_names *folders) {
    for (uint32_t i = 0, count = folders->count; i < count; i++)
        add_companions(data, folders, folders->at[i]);
    for (uint32_t i = 0, count = folders->count; i < count; i++) add_fallback(data, folders, folders->at[i]);
    for (uint32_t i = 0, count = folders->count; i < count; i++) add_bases(data, folders, folders->at[i]);
}

/* The level's own come first, unless they are the named game's too: a mod overrides its base game's levels.
 */
static clv_names game_folders(clv_data *data, const char *named, const char *level_file) {
    clv_arena *arena = &data->arena;
    clv_names of_game = {0}, of_level = {0}, all = {0};
    add_folder(arena, &of_game, named ? clv_through_links(arena, named) : NULL); /* so that it has a parent */
    add_what_they_rest_on(data, &of_game);
    const char *own = level_file ? clv_folder_of(arena, level_file) : NULL;
    add_folder(arena, &of_level, clv_game_folder_above(arena, own));
    add_folder(arena, &of_level, own);
    CLV_EACH (const char *const, folder, of_level)
        if (!has_folder(&of_game, *folder)) add_folder(arena, &all, *folder);
    CLV_EACH (const char *const, folder, of_game) add_folder(arena, &all, *folder);
    add_what_they_rest_on(data, &of_level);
    CLV_EACH (const char *const, folder, of_level) add_folder(arena, &all, *folder);
    return all;
}

/* ---- what is in them ---- */

static void mount_folder(clv_data *data, const char *path) {
    CLV_PUSH(&data->arena, data->mounts, (clv_mount){.kind = CLV_MOUNT_FOLDER, .path = path, .root = ""});
}

static uint32_t find_mount(const clv_data *data, const char *path) {
    for (uint32_t i = 0; i < data->mounts.count; i++)
        if (clv_same_name(clv_file_name(data->mounts.at[i].path), clv_file_name(path)) &&
            clv_same_file(data->mounts.at[i].path, path))
            return i;
    return CLV_NONE;
}

static void mount_archive(clv_data *data, const char *path) {
    if (!path || find_mount(data, path) != CLV_NONE) return;
    clv_data_report_file(data, path);
    clv_mount mount;
    const char *fault = clv_mount_archive(&data->arena, path, &mount);
    if (!fault)
        CLV_PUSH(&data->arena, data->mounts, mount);
    else if (!data->arena.exhausted)
        clv_data_warn(data, path, 0, "cannot use this archive: %s; replace it or remove it", fault);
}

/* Engines load pak0.pak, pak1.pak and so on by their numbers, then other PAKs, then zips. What is loaded
 * later overrides. 0 is for a file that they leave alone. */
static uint32_t load_order(const char *name) {
    enum { MAX_DIGITS = 6, OTHER_PAK = 1 << 30, ZIP };
    if (clv_name_ends(name, ".pk3dir")) return ZIP;
    if (!clv_is_archive_name(name) || clv_name_ends(name, ".zip")) return 0;
    if (!clv_name_ends(name, ".pak")) return ZIP;
    const size_t digits = clv_name_starts(name, "pak") ? strspn(name + 3, "0123456789") : 0;
    const bool is_numbered = digits && digits <= MAX_DIGITS && clv_same_name(name + 3 + digits, ".pak");
    return is_numbered ? 1 + (uint32_t)strtoul(name + 3, NULL, 10) : OTHER_PAK;
}

static void mount_game_folder(clv_data *data, const char *folder) {
    clv_arena *arena = &data->arena;
    report_fallback(data, folder);
    const clv_names entries = clv_folder_entries(arena, folder);
    CLV_ARRAY(uint64_t) order = {0};
    for (uint32_t i = 0; i < entries.count; i++)
        if (load_order(entries.at[i])) CLV_PUSH(arena, order, (uint64_t)load_order(entries.at[i]) << 32 | i);
    if (!clv_sort_keys(arena, order.at, order.count)) return;
    if (data->layout->loose_files_first) mount_folder(data, folder);
    for (uint32_t i = order.count; i--;) {
        const char *path = clv_text_format(arena, "%s/%s", folder, entries.at[(uint32_t)order.at[i]]);
        if (path && clv_is_file(path))
            mount_archive(data, path);
        else if (path && clv_name_ends(path, ".pk3dir"))
            mount_folder(data, path);
    }
    if (!data->layout->loose_files_first) mount_folder(data, folder);
}

/* An archive may have been packed from above the game's folder, as in valve/maps/dm1.bsp. */
static void root_at_level(clv_data *data, clv_archive_path place) {
    const uint32_t mount = find_mount(data, place.archive);
    for (const char *at = place.inside; mount != CLV_NONE && (at = strchr(at, '/'));) {
        if (!clv_name_starts(++at, "maps/")) continue;
        const char *root = clv_text_copy(&data->arena, place.inside, (size_t)(at - place.inside));
        if (root) data->mounts.at[mount].root = root;
    }
}

void clv_build_search_path(clv_data *data) {
    const char *game = data->options.game;
    const bool game_is_archive = game && clv_is_file(game);
    const clv_archive_path place =
        data->level ? clv_split_archive_path(&data->arena, data->path) : (clv_archive_path){0};
    const char *level_file = place.archive ? place.archive : data->level ? data->path : NULL;
    const bool game_is_there = game && clv_os_status(game, &(clv_os_file_status){0});
    if (game && !game_is_there)
        clv_data_warn(data, game, 0, "there is no such folder or archive; check --game");
    /* An archive that no engine would load is asked for all the same. */
    if (place.archive && !load_order(clv_file_name(place.archive))) mount_archive(data, place.archive);
    const clv_names folders = game_folders(data, game_is_there && !game_is_archive ? game : NULL, level_file);
    CLV_EACH (const char *const, folder, folders) mount_game_folder(data, *folder);
    if (game_is_archive && !clv_game_is_wad(data))
        mount_archive(data, clv_text_format(&data->arena, "%s", game));
    if (place.archive) root_at_level(data, place);
}
