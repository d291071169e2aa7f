#include "data/wads.h"

#include "level/level.h"

#include <string.h>

typedef struct {
    clv_data *data;
    clv_finder finder;
    clv_name_table tried; /* by their files' names */
} wad_search;

const clv_archive_entry *clv_find_in_wads(const clv_data *data, const char *name, const clv_archive **wad) {
    for (uint32_t i = 0; i < data->wads.count; i++) {
        *wad = &data->wads.at[i];
        const clv_archive_entry *entry = clv_archive_find(*wad, name);
        if (entry && entry->kind == CLV_ENTRY_COLOURED_TEXTURE) return entry;
    }
    return NULL;
}

static bool lacks_a_texture(const clv_data *data) {
    const clv_archive *wad = NULL;
    CLV_EACH (const clv_material, material, data->level->materials)
        if (*material->name && !material->texture.mips[0] && !clv_find_in_wads(data, material->name, &wad))
            return true;
    return false;
}

/* One in a zip cannot be read in parts, and so is unpacked whole, within one limit for them all. */
static const char *read_directory(clv_data *data, const clv_game_file *file, clv_archive *wad) {
    const char *path = clv_text_format(&data->arena, "%s", file->path);
    if (!path) return "there is no memory for it";
    if (!file->entry) return clv_archive_open(&data->arena, path, 0, wad);
    if (file->mount->kind == CLV_MOUNT_PAK)
        return clv_archive_open(&data->arena, file->mount->path, file->entry->offset, wad);
    uint64_t held = file->size;
    CLV_EACH (const clv_archive, other, data->wads) held += other->held.size;
    if (held > CLV_MAX_GAME_FILE) return "with it, the zipped WADs are over the limit of 512 MiB in all";
    const clv_mark mark = clv_arena_mark(&data->arena);
    clv_span bytes = {0};
    const char *fault = clv_game_file_load(file, &data->arena, &bytes);
    if (!fault) fault = clv_archive_open_memory(&data->arena, path, bytes, wad);
    if (fault) clv_arena_rewind(&data->arena, mark);
    return fault;
}

static void open_wad(clv_data *data, const clv_game_file *file) {
    clv_archive wad;
    const char *fault = read_directory(data, file, &wad);
    if (!fault)
        CLV_PUSH(&data->arena, data->wads, wad);
    else if (!data->arena.exhausted)
        clv_data_warn(data, file->path, 0, "cannot use this WAD: %s; replace it", fault);
}

static clv_game_file find_in_folder(wad_search *search, const char *folder, const char *name) {
    const char *path =
        folder ? clv_find_listed_file(&search->finder.arena, &search->finder.listings, folder, name) : NULL;
    if (path) clv_data_report_file(search->data, path);
    return (clv_game_file){.path = path};
}

/* The engine takes only the file's name from the mapper's path. Failing that, the path is tried as written,
 * from the level's folder, and then ever shorter tails of it. */
static clv_game_file find_wad(wad_search *search, const char *written) {
    const clv_data *data = search->data;
    clv_game_file file = clv_data_find(data, &search->finder, clv_foreign_file_name(written));
    if (!file.path) file = find_in_folder(search, clv_folder_of(&search->finder.arena, data->path), written);
    for (const char *tail = written; !file.path && *(tail += strspn(tail, "/\\:"));
         tail += strcspn(tail, "/\\:")) {
        for (uint32_t i = 0; !file.path && i < data->options.wad_path_count; i++)
            file = find_in_folder(search, data->options.wad_paths[i], tail);
        if (!file.path) file = clv_data_find(data, &search->finder, tail);
    }
    return file;
}

static bool is_first_try(wad_search *search, const char *path) {
    const char *name = clv_foreign_file_name(path);
    return *name && clv_name_table_find(&search->tried, name) == CLV_NONE &&
           clv_name_table_add(&search->finder.arena, &search->tried, name, 0);
}

static void open_named(wad_search *search) {
    enum { MAX_PATH = 1024, MAX_LISTED = 400 };
    clv_data *data = search->data;
    const char *key = clv_entity_value(data->level, 0, "wad");
    if (!key) key = clv_entity_value(data->level, 0, "_wad");
    for (const char *at = key ? key : ""; *(at += strspn(at, "; \t")); at += strcspn(at, ";")) {
        size_t length = strcspn(at, ";");
        while (length > 1 && clv_is_space(at[length - 1])) length--;
        const char *written = length < MAX_PATH ? clv_text_copy(&search->finder.arena, at, length) : NULL;
        if (!written || !is_first_try(search, written)) continue;
        const clv_game_file file = find_wad(search, written);
        if (file.path)
            open_wad(data, &file);
        else if (data->missing_wads.count < MAX_LISTED)
            clv_text_append(&data->arena, &data->missing_wads, "%s%s", data->missing_wads.count ? ", " : "",
                            clv_foreign_file_name(written));
    }
}

static void open_others(wad_search *search, const clv_mount *mount) {
    clv_names names = {0};
    clv_mount_list(mount, &search->finder.arena, "", &names);
    CLV_EACH (const char *const, name, names) {
        if (!clv_name_ends(*name, ".wad") || !is_first_try(search, *name)) continue;
        const clv_game_file file = clv_mount_find(mount, &search->finder, *name);
        if (file.path && !file.entry) clv_data_report_file(search->data, file.path);
        if (file.path) open_wad(search->data, &file);
    }
}

bool clv_game_is_wad(const clv_data *data) {
    const char *game = data->options.game;
    return data->layout->has_wads && game && clv_name_ends(game, ".wad") && clv_is_file(game);
}

void clv_open_wads(clv_data *data) {
    if (!data->layout->has_wads || !lacks_a_texture(data)) return;
    wad_search search = {data, .tried.ignores_case = true};
    if (clv_game_is_wad(data) && is_first_try(&search, data->options.game)) {
        clv_data_report_file(data, data->options.game);
        open_wad(data, &(clv_game_file){.path = data->options.game});
    }
    open_named(&search);
    for (uint32_t i = 0; i < data->options.wad_path_count && lacks_a_texture(data); i++)
        open_others(&search, &(clv_mount){CLV_MOUNT_FOLDER, data->options.wad_paths[i], .root = ""});
    for (uint32_t i = 0; i < data->mounts.count && lacks_a_texture(data); i++)
        open_others(&search, &data->mounts.at[i]);
    clv_arena_retire(&search.finder.arena, &data->arena);
}
