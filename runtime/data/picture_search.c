#include "data/picture_search.h"

#include "data/wads.h"
#include "level/level.h"

#include <string.h>

static clv_game_file find_with(const clv_data *data, clv_finder *finder, const char *name, size_t length,
                               const char *extension) {
    return clv_data_find(data, finder,
                         clv_text_format(&finder->arena, "%.*s%s", (int)length, name, extension));
}

static clv_found_picture find_file(const clv_data *data, clv_finder *finder, const char *name) {
    clv_found_picture found = {.name = name};
    if (!name) return found;
    const char *const *extensions = data->layout->extensions;
    size_t length = strlen(name);
    bool has_wals = false;
    for (size_t i = 0; extensions[i]; i++) {
        has_wals |= clv_same_name(extensions[i], ".wal");
        if (!clv_name_ends(name, extensions[i])) continue;
        found.file = clv_data_find(data, finder, name);
        length -= strlen(extensions[i]);
    }
    for (size_t i = 0; !found.file.path && extensions[i]; i++)
        found.file = find_with(data, finder, name, length, extensions[i]);
    if (!found.file.path) return found;
    found.home = clv_name_ends(found.file.path, ".wal") ? CLV_IN_WAL : CLV_IN_FILE;
    if (has_wals && found.home == CLV_IN_FILE) found.replaced = find_with(data, finder, name, length, ".wal");
    return found;
}

static clv_found_picture find_texture(const clv_data *data, clv_finder *finder, uint32_t texture) {
    const clv_material *material = clv_material_at(data->level, texture);
    clv_found_picture found = {.name = material->name};
    if (material->texture.mips[0]) return (clv_found_picture){.home = CLV_IN_LEVEL, .name = material->name};
    if (!*material->name) return (clv_found_picture){0};
    const clv_archive_entry *entry = clv_find_in_wads(data, material->name, &found.wad);
    if (entry) {
        found.home = CLV_IN_WAD;
        found.file = (clv_game_file){.path = found.wad->path, .entry = entry, .size = entry->size};
        return found;
    }
    found = find_file(data, finder,
                      clv_text_format(&finder->arena, "%s%s", data->layout->texture_folder, material->name));
    if (data->layout->has_wads) found.name = material->name;
    return found;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

/* A level may lie below a game's maps, or outside any game with its own folder on the search path. */
static clv_found_picture find_lightmap(const clv_data *data, clv_finder *finder, uint32_t page) {
    const clv_light_page_info info = clv_level_light_page(data->level, page);
    const char *path = clv_with_extension(&finder->arena, data->path, "");
    if (!path || !*info.name) return (clv_found_picture){0};
    const char *stem = clv_file_name(path), *within = stem;
    for (const char *at = path; *at; at++)
        if ((at == path || is_slash(at[-1])) && clv_name_starts(at, "maps") && is_slash(at[strlen("maps")]))
            within = at + strlen("maps/");
    const clv_found_picture beside =
        find_file(data, finder, clv_text_format(&finder->arena, "%s/%s", stem, info.name));
    if (beside.home) return beside;
    return find_file(data, finder, clv_text_format(&finder->arena, "maps/%s/%s", within, info.name));
}

const char *clv_level_sky_name(const clv_level *level) {
    const clv_game_layout *game = clv_layout_of(level);
    for (size_t i = 0; game->sky_keys[i]; i++) {
        const char *name = clv_entity_value(level, 0, game->sky_keys[i]);
        if (name && *name) return name;
    }
    return game->default_sky;
}

static clv_found_picture find_sky(const clv_data *data, clv_finder *finder, const char *name, uint32_t side) {
    static const char *const sides[CLV_SKY_SIDES] = {"rt", "lf", "bk", "ft", "up", "dn"};
    const clv_game_layout *game = data->layout;
    clv_found_picture likeliest = {0};
    if (!name) name = clv_level_sky_name(data->level);
    for (size_t f = 0; name && side < CLV_SKY_SIDES && game->sky_folders[f]; f++) {
        for (size_t j = 0; game->sky_joints[j]; j++) {
            const clv_found_picture found =
                find_file(data, finder,
                          clv_text_format(&finder->arena, "%s%s%s%s", game->sky_folders[f], name,
                                          game->sky_joints[j], sides[side]));
            if (found.home) return found;
            if (!likeliest.name) likeliest = found;
        }
    }
    return likeliest;
}

clv_found_picture clv_find_picture(const clv_data *data, clv_finder *finder,
                                   const clv_picture_request *request) {
    switch (request->kind) {
    case CLV_PICTURE_FILE: return find_file(data, finder, request->name);
    case CLV_PICTURE_TEXTURE: return find_texture(data, finder, request->index);
    case CLV_PICTURE_LIGHTMAP: return find_lightmap(data, finder, request->index);
    case CLV_PICTURE_SKY: return find_sky(data, finder, request->name, request->index);
    }
    return (clv_found_picture){0};
}
