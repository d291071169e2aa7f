#include "source/shelves.h"

#include "base/text.h"
#include "level/bsp.h"

#include <string.h>

static void add_folder(clv_shelves *shelves, const char *folder) {
    CLV_EACH (const char *const, known, shelves->folders)
        if (folder && strcmp(*known, folder) == 0) return;
    if (folder) CLV_PUSH(shelves->arena, shelves->folders, folder);
}

/* Maps live in GAME/maps or a folder below it, so that names a game folder too. */
static const char *game_above(clv_arena *arena, const char *folder) {
    while (folder && strchr(folder + 1, '/')) {
        const bool is_maps = clv_name_ends(folder, "/maps");
        folder = clv_folder_of(arena, folder);
        if (is_maps) return folder;
    }
    return NULL;
}

static void list_folders(clv_shelves *shelves, const clv_reporter *reporter) {
    const clv_compile_options *options = reporter->options;
    const char *own = clv_folder_of(shelves->arena, reporter->file);
    for (uint32_t i = 0; i < options->wad_path_count; i++) add_folder(shelves, options->wad_paths[i]);
    add_folder(shelves, own);
    add_folder(shelves, options->game);
    add_folder(shelves, game_above(shelves->arena, own));
    add_folder(shelves, clv_folder_of(shelves->arena, "."));
    for (uint32_t i = shelves->folders.count; i--;)
        clv_open_paks(shelves->arena, shelves->folders.at[i], &shelves->paks);
}

static const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr("/\\:", name[-1])) name--;
    return name;
}

/* Tries the path as written, then ever shorter tails of it down to the file's name, in each folder;
 * then that name in the PAKs. */
static const char *find_wad(clv_shelves *shelves, const char *written, uint32_t *start) {
    for (const char *tail = written; *tail; tail += strspn(tail, "/\\:")) {
        CLV_EACH (const char *const, folder, shelves->folders) {
            const char *path = clv_find_listed_file(shelves->arena, &shelves->listings, *folder, tail);
            if (path) return path;
        }
        tail += strcspn(tail, "/\\:");
    }
    for (uint32_t i = shelves->paks.count; i--;) {
        CLV_EACH (const clv_archive_entry, entry, shelves->paks.at[i].entries) {
            if (!clv_same_name(file_name_of(entry->name), file_name_of(written))) continue;
            *start = entry->offset;
            return shelves->paks.at[i].path;
        }
    }
    return NULL;
}

/* False where there is no such file. */
static bool open_wad(clv_shelves *shelves, const char *written, clv_place place, clv_reporter *reporter) {
    uint32_t start = 0;
    const char *path = written ? find_wad(shelves, written, &start) : NULL;
    clv_archive archive;
    const char *fault = path ? clv_archive_open(shelves->arena, path, start, &archive) : NULL;
    if (!path || shelves->arena->exhausted) return false;
    clv_report_file(reporter, path);
    if (fault)
        clv_warn(reporter, place, "replace the file, or take it out of the wad key", "cannot use %s: %s",
                 path, fault);
    else if (clv_name_ends(written, ".pak"))
        CLV_PUSH(shelves->arena, shelves->paks, archive);
    else
        CLV_PUSH(shelves->arena, shelves->wads, archive);
    return true;
}

void clv_shelves_open(clv_shelves *shelves, const clv_map_entity *world, clv_reporter *reporter) {
    shelves->reporter = reporter;
    list_folders(shelves, reporter);
    const clv_key *key = clv_find_key(&world->entity, "_wad");
    if (!key) key = clv_find_key(&world->entity, "wad");
    const clv_place place = {key ? key->line : world->line, &world->point};
    for (const char *at = key ? key->value : ""; *(at += strspn(at, "; \t"));) {
        size_t length = strcspn(at, ";");
        while (clv_is_space(at[length - 1]) && length > 1) length--;
        if (!open_wad(shelves, clv_text_copy(shelves->arena, at, length), place, reporter))
            clv_text_append(shelves->arena, &shelves->lost_wads, "%s%.*s",
                            shelves->lost_wads.count ? ", " : "", (int)length, at);
        at += length;
    }
    if (!shelves->wads.count)
        open_wad(shelves, clv_with_extension(shelves->arena, file_name_of(reporter->file), ".wad"), place,
                 reporter);
}

static bool find_in_wads(clv_shelves *shelves, clv_arena *lasting, const char *name,
                         clv_found_texture *found) {
    char stored[CLV_NAME_SIZE] = ""; /* a WAD cuts longer names short */
    memcpy(stored, name, strnlen(name, sizeof stored - 1));
    for (uint32_t i = shelves->wads.count; i--;) {
        const clv_archive *wad = &shelves->wads.at[i];
        const clv_archive_entry *entry = clv_archive_find(wad, name);
        if (!entry) entry = clv_archive_find(wad, stored);
        if (!entry) continue;
        if (entry->kind == CLV_ENTRY_COLOURED_TEXTURE)
            found->picture = clv_image_from_wad3(shelves->arena, clv_archive_read(shelves->arena, wad, entry),
                                                 *name == '{');
        if (entry->kind == CLV_ENTRY_TEXTURE &&
            !clv_texture_decode(clv_archive_read(lasting, wad, entry), &found->indexed))
            found->indexed = (clv_texture){0};
        if (found->picture.rgba || found->indexed.mips[0]) return true;
        found->damaged = wad->path;
    }
    return false;
}

static bool decode(clv_shelves *shelves, clv_span bytes, const char *path, clv_found_texture *found) {
    found->picture = clv_image_decode(shelves->arena, bytes);
    if (!found->picture.rgba) found->damaged = path;
    return found->picture.rgba != NULL;
}

static bool find_picture(clv_shelves *shelves, const char *relative, clv_found_texture *found) {
    CLV_EACH (const char *const, folder, shelves->folders) {
        const char *path = clv_find_listed_file(shelves->arena, &shelves->listings, *folder, relative);
        clv_span bytes;
        if (path && clv_use_file(shelves->reporter, shelves->arena, path, &bytes, NULL) &&
            decode(shelves, bytes, path, found))
            return true;
    }
    for (uint32_t i = shelves->paks.count; i--;) {
        const clv_archive *pak = &shelves->paks.at[i];
        const clv_archive_entry *entry = clv_archive_find(pak, relative);
        if (entry) clv_report_file(shelves->reporter, pak->path);
        if (entry && decode(shelves, clv_archive_read(shelves->arena, pak, entry), pak->path, found))
            return true;
    }
    return false;
}

clv_found_texture clv_shelves_find(clv_shelves *shelves, clv_arena *lasting, const char *name) {
    static const char *const folders[] = {"textures/", ""}, *const extensions[] = {".png", ".tga", ".jpg",
                                                                                   ".jpeg"};
    clv_found_texture found = {0};
    if (find_in_wads(shelves, lasting, clv_bare_texture_name(name), &found)) return found;
    bool has_extension = false;
    for (size_t e = 0; e < CLV_COUNT_OF(extensions); e++) has_extension |= clv_name_ends(name, extensions[e]);
    for (size_t f = 0; f < CLV_COUNT_OF(folders); f++) {
        for (size_t e = 0; e < (has_extension ? 1 : CLV_COUNT_OF(extensions)); e++) {
            char *relative = clv_text_format(shelves->arena, "%s%s%s", folders[f], name,
                                             has_extension ? "" : extensions[e]);
            char *star = relative ? strchr(relative, '*') : NULL;
            if (star) *star = '#'; /* as engines spell a liquid's file */
            if (relative && find_picture(shelves, relative, &found)) return found;
        }
    }
    return found;
}

const char *clv_shelves_describe(const clv_shelves *shelves) {
    clv_arena *arena = shelves->arena;
    clv_bytes text = {0};
    CLV_EACH (const clv_archive, wad, shelves->wads)
        clv_text_append(arena, &text, "%s, ", file_name_of(wad->path));
    CLV_EACH (const clv_archive, pak, shelves->paks) clv_text_append(arena, &text, "%s, ", pak->path);
    if (shelves->lost_wads.count)
        clv_text_append(arena, &text, "%s (not found), ", (const char *)shelves->lost_wads.at);
    clv_text_append(arena, &text, "%sthe folders", text.count ? "and " : "");
    CLV_EACH (const char *const, folder, shelves->folders)
        clv_text_append(arena, &text, "%s %s", folder == shelves->folders.at ? "" : ",", *folder);
    clv_text_append(arena, &text, " and their textures/");
    return arena->exhausted ? NULL : (const char *)text.at;
}
