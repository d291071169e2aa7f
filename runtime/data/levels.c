/* Loading a level that lies in an archive, or that is named as a game's console would name it. */
#include "data/search_path.h"
#include "formats/common/lit_file.h"

#include <string.h>

static clv_game_file find_level(const clv_data *data, clv_finder *finder, const char *name) {
    const char *extension = clv_name_ends(name, ".bsp") ? "" : ".bsp";
    const clv_game_file file =
        clv_data_find(data, finder, clv_text_format(&finder->arena, "maps/%s%s", name, extension));
    return file.path ? file
                     : clv_data_find(data, finder, clv_text_format(&finder->arena, "%s%s", name, extension));
}

/* As the user would type it after the archive's name. */
static const char *short_name(clv_arena *arena, const char *entry) {
    if (clv_name_starts(entry, "maps/")) entry += strlen("maps/");
    return clv_text_copy(arena, entry, strlen(entry) - strlen(".bsp"));
}

/* Beside each file that it packs, macOS puts a ._NAME with that one's attributes. */
static bool is_attributes(const char *entry) {
    return clv_name_starts(clv_foreign_file_name(entry), "._");
}

static clv_names levels_in(clv_arena *arena, const clv_archive *archive) {
    clv_names levels = {0};
    CLV_EACH (const clv_archive_entry, entry, archive->entries)
        if (clv_name_ends(entry->name, ".bsp") && !is_attributes(entry->name) &&
            clv_archive_find(archive, entry->name) == entry)
            CLV_PUSH(arena, levels, entry->name);
    return levels;
}

/* Levels are often handed out as a .pk3 in a .zip. */
static void refuse_for_no_level(const clv_archive *archive, clv_error *error) {
    const char *inner = NULL;
    CLV_EACH (const clv_archive_entry, entry, archive->entries)
        if (!inner && clv_is_archive_name(entry->name) && !is_attributes(entry->name)) inner = entry->name;
    if (inner)
        (void)CLV_BAD_INPUT(error, archive->path, 0,
                            "this archive has no level of its own; unpack %.128s from it, and open that",
                            inner);
    else
        (void)CLV_BAD_INPUT(error, archive->path, 0, "this archive has no level");
}

static void refuse_with_list(clv_arena *arena, clv_archive_path place, const clv_names *levels,
                             clv_error *error) {
    const size_t room = sizeof error->message * 3 / 4, used = strlen(place.archive) + strlen(place.inside);
    clv_bytes list = {0};
    uint32_t listed = 0;
    for (; listed < levels->count && (!listed || used + list.count < room); listed++) {
        const char *name = short_name(arena, levels->at[listed]);
        clv_text_append(arena, &list, "%s%.64s", listed ? " " : "", name ? name : "");
    }
    if (listed < levels->count) clv_text_append(arena, &list, " and %u more", levels->count - listed);
    if (arena->exhausted)
        (void)CLV_OUT_OF_MEMORY(error, place.archive);
    else if (*place.inside)
        (void)CLV_BAD_INPUT(error, place.archive, 0, "this archive has no level %s; it has: %s", place.inside,
                            (const char *)list.at);
    else
        (void)CLV_BAD_INPUT(error, place.archive, 0,
                            "add /NAME to choose one of this archive's %u levels: %s", levels->count,
                            (const char *)list.at);
}

static clv_game_file find_in_archive(clv_data *data, clv_finder *finder, clv_archive_path place,
                                     clv_error *error) {
    clv_arena *arena = &data->arena;
    clv_mount mount;
    clv_data_report_file(data, place.archive);
    const char *fault = clv_mount_archive(arena, place.archive, &mount);
    if (fault || arena->exhausted || !CLV_PUSH(arena, data->mounts, mount)) {
        clv_cannot_read(arena, place.archive, fault, error);
        return (clv_game_file){0};
    }
    const clv_names levels = levels_in(arena, &mount.archive);
    clv_game_file file = {0};
    if (*place.inside) file = find_level(data, finder, place.inside);
    CLV_EACH (const char *const, level, levels) {
        const char *name = clv_foreign_file_name(*level), *stem = short_name(arena, name);
        const bool is_meant =
            *place.inside ? clv_same_name(name, place.inside) || (stem && clv_same_name(stem, place.inside))
                          : levels.count == 1;
        if (!file.path && is_meant) file = clv_mount_find(data->mounts.at, finder, *level);
    }
    arena->exhausted |= finder->arena.exhausted;
    if (!file.path && levels.count) refuse_with_list(arena, place, &levels, error);
    if (!file.path && !levels.count) refuse_for_no_level(&mount.archive, error);
    return file;
}

static clv_game_file find_in_game(clv_data *data, clv_finder *finder, clv_error *error) {
    const clv_data_options options = data->options;
    data->options.warn = NULL; /* opening the level's data gives the same ones */
    clv_build_search_path(data);
    data->options = options;
    const clv_game_file file = find_level(data, finder, data->path);
    if (!file.path) { /* again with its warnings, as the level may be in a damaged archive */
        data->mounts.count = 0;
        clv_build_search_path(data);
    }
    if (data->arena.exhausted || finder->arena.exhausted) {
        (void)CLV_OUT_OF_MEMORY(error, data->path);
        return (clv_game_file){0};
    }
    if (!file.path)
        (void)CLV_FAIL(error, CLV_ERROR_FILE, data->path, 0,
                       "there is no such file, and no level of that name in %s", data->options.game);
    return file;
}

static clv_span read_beside(const clv_data *data, clv_finder *finder, const clv_game_file *file,
                            const char *extension) {
    const char *name = clv_with_extension(&finder->arena, file->entry->name, extension);
    const clv_game_file beside = name ? clv_mount_find(file->mount, finder, name) : (clv_game_file){0};
    clv_span bytes = {0};
    const char *fault = beside.path ? clv_game_file_load(&beside, &finder->arena, &bytes) : NULL;
    if (fault && !finder->arena.exhausted)
        clv_data_warn(data, beside.path, 0, "cannot read it: %s; replace the archive", fault);
    return bytes;
}

static clv_level *load(const clv_data *data, clv_finder *finder, const clv_game_file *file,
                       clv_error *error) {
    if (!file->entry) return clv_level_load(file->path, error);
    clv_span bytes = {0};
    const char *fault = clv_game_file_load(file, &finder->arena, &bytes);
    if (fault) clv_cannot_read(&finder->arena, file->path, fault, error);
    clv_level *level = fault ? NULL : clv_level_load_memory(bytes.data, bytes.size, file->path, error);
    if (!level) return NULL;
    const clv_span colours = read_beside(data, finder, file, ".lit");
    clv_lit_take(level, colours, read_beside(data, finder, file, ".lux"));
    if (!finder->arena.exhausted && !level->arena.exhausted) return level;
    clv_level_free(level);
    (void)CLV_OUT_OF_MEMORY(error, file->path);
    return NULL;
}

clv_level *clv_data_load_level(const char *path, const clv_data_options *options, clv_error *error) {
    clv_data data = {
        .path = path, .layout = clv_layout_of(NULL), .options = options ? *options : clv_data_defaults()};
    clv_finder finder = {0};
    const clv_archive_path place = clv_split_archive_path(&data.arena, path);
    clv_game_file file = {.path = path};
    if (place.archive)
        file = find_in_archive(&data, &finder, place, error);
    else if (data.options.game && !clv_is_file(path))
        file = find_in_game(&data, &finder, error);
    else
        clv_data_report_file(&data, path);
    if (data.arena.exhausted) (void)CLV_OUT_OF_MEMORY(error, path);
    clv_level *level = file.path && !data.arena.exhausted ? load(&data, &finder, &file, error) : NULL;
    clv_arena_free(&finder.arena);
    clv_arena_free(&data.arena);
    return level;
}
