#include "assets/texture_search.h"

#include "assets/paks.h"
#include "base/files.h"
#include "base/text.h"
#include "data/pictures/indexed.h"
#include "formats/quake/miptex.h"
#include "platform/os.h"

#include <string.h>

static void add_folder(clv_texture_search *search, const char *folder) {
    CLV_EACH (const char *const, known, search->folders)
        if (folder && strcmp(*known, folder) == 0) return;
    if (folder) CLV_PUSH(search->arena, search->folders, folder);
}

/* A mod has few textures of its own, and the game's are in a folder beside it. */
static void add_base_folder(clv_texture_search *search, const char *mod) {
    const char *whole = mod ? clv_through_links(search->arena, mod) : NULL;
    const char *folders[] = {mod, whole ? clv_folder_above(search->arena, whole) : NULL};
    for (size_t i = 0; i < CLV_COUNT_OF(folders) && folders[i]; i++) {
        const char *base = clv_text_format(search->arena, "%s/%s", folders[i], search->game->base_folder);
        if (base && clv_os_status(base, &(clv_os_file_status){0})) add_folder(search, base);
    }
}

static void list_folders(clv_texture_search *search, const clv_context *context) {
    const clv_compile_options *options = context->options;
    const char *own = clv_folder_of(search->arena, context->file);
    for (uint32_t i = 0; i < options->wad_path_count; i++) add_folder(search, options->wad_paths[i]);
    add_folder(search, own);
    add_folder(search, options->game);
    const char *above = clv_game_folder_above(search->arena, own);
    add_folder(search, above);
    if (search->game->textures != CLV_TEXTURES_IN_LEVEL) {
        add_base_folder(search, options->game);
        add_base_folder(search, above);
    }
    add_folder(search, clv_folder_of(search->arena, "."));
    for (uint32_t i = search->folders.count; i--;)
        clv_open_paks(context, search->arena, search->folders.at[i], &search->paks);
}

static const char *seek(clv_texture_search *search, const char *folder, const char *name) {
    const char *path = clv_find_listed_file(search->arena, &search->listings, folder, name);
    if (path)
        clv_report_file(search->context, path);
    else
        clv_report_missing(search->context, folder, name);
    return path;
}

/* Tries the path as written, then ever shorter tails of it down to the file's name, in each folder;
 * then that name in the PAKs. */
static const char *find_wad(clv_texture_search *search, const char *written, uint32_t *start) {
    for (const char *tail = written; *tail; tail += strspn(tail, "/\\:")) {
        CLV_EACH (const char *const, folder, search->folders) {
            const char *path = seek(search, *folder, tail);
            if (path) return path;
        }
        tail += strcspn(tail, "/\\:");
    }
    for (uint32_t i = search->paks.count; i--;) {
        CLV_EACH (const clv_archive_entry, entry, search->paks.at[i].entries) {
            if (!clv_same_name(clv_foreign_file_name(entry->name), clv_foreign_file_name(written))) continue;
            *start = entry->offset;
            return search->paks.at[i].path;
        }
    }
    return NULL;
}

/* As clv_archive_open. A directory is read once, however often the map names its file. */
static const char *open_once(clv_texture_search *search, const char *path, uint32_t start,
                             clv_archive *archive) {
    const uint64_t stamp = clv_file_stamp(path);
    CLV_EACH (const clv_opened_archive, known, search->opened) {
        if (known->stamp != stamp || known->start != start ||
            !clv_same_name(clv_foreign_file_name(known->archive.path), clv_foreign_file_name(path)))
            continue;
        *archive = known->archive;
        return NULL;
    }
    const char *fault = clv_archive_open(search->arena, path, start, archive);
    if (!fault) CLV_PUSH(search->arena, search->opened, (clv_opened_archive){stamp, start, *archive});
    return fault;
}

/* False where there is no such file. */
static bool open_wad(clv_texture_search *search, const char *written, clv_place place, clv_context *context) {
    uint32_t start = 0;
    const char *path = written ? find_wad(search, written, &start) : NULL;
    clv_archive archive;
    const char *fault = path ? open_once(search, path, start, &archive) : NULL;
    if (!path || search->arena->exhausted) return false;
    if (fault)
        clv_warn(context, place, "replace the file, or take it out of the wad key", "cannot use %s: %s", path,
                 fault);
    else if (clv_name_ends(written, ".pak"))
        CLV_PUSH(search->arena, search->paks, archive);
    else
        CLV_PUSH(search->arena, search->wads, archive);
    return true;
}

size_t clv_next_listed_wad(const char **at) {
    *at += strspn(*at, "; \t");
    size_t length = strcspn(*at, ";");
    while (length > 1 && clv_is_space((*at)[length - 1])) length--;
    return length;
}

void clv_texture_search_open(clv_texture_search *search, const clv_entity *world, clv_place place,
                             clv_context *context) {
    search->context = context;
    search->absent.ignores_case = true;
    list_folders(search, context);
    if (search->game->textures == CLV_TEXTURES_IN_WALS) return;
    const clv_key *key = clv_find_key(world, "_wad");
    if (!key) key = clv_find_key(world, "wad");
    if (key) place.line = key->line;
    const char *at = key ? key->value : "";
    for (size_t length = 0; (length = clv_next_listed_wad(&at)); at += length) {
        if (!open_wad(search, clv_text_copy(search->arena, at, length), place, context))
            clv_text_append(search->arena, &search->missing_wads, "%s%.*s",
                            search->missing_wads.count ? ", " : "", (int)length, at);
    }
    if (!search->wads.count)
        open_wad(search, clv_with_extension(search->arena, clv_foreign_file_name(context->file), ".wad"),
                 place, context);
}

/* A place that has something of the wanted name: a WAD's entry, a PAK's, or a file of its own. */
typedef struct {
    const char *path;
    const clv_archive *archive; /* NULL for a file of its own */
    const clv_archive_entry *entry;
    bool in_wad, is_wal;
} texture_source;

/* One walk over a name's candidates, best first, until `accept` takes one. */
typedef struct walk {
    clv_texture_search *search;
    const char *name;
    bool (*accept)(struct walk *, const texture_source *);
    clv_arena scratch, *lasting;
    clv_found_texture found;
    uint64_t bytes;
} walk;

static bool walk_wads(walk *at) {
    const char *name = clv_bare_texture_name(at->name);
    char stored[CLV_MIPTEX_NAME_SIZE] = ""; /* a WAD cuts longer names short */
    memcpy(stored, name, strnlen(name, sizeof stored - 1));
    const clv_archives *wads = &at->search->wads;
    const bool first_wins = at->search->game->textures == CLV_TEXTURES_OWN_PALETTE;
    for (uint32_t i = 0; i < wads->count; i++) {
        const clv_archive *wad = &wads->at[first_wins ? i : wads->count - 1 - i];
        const clv_archive_entry *entry = clv_archive_find(wad, name);
        if (!entry) entry = clv_archive_find(wad, stored);
        if (entry && at->accept(at, &(texture_source){wad->path, wad, entry, .in_wad = true})) return true;
    }
    return false;
}

static bool walk_folders_and_paks(walk *at, const char *relative, bool is_wal) {
    clv_texture_search *search = at->search;
    CLV_EACH (const char *const, folder, search->folders) {
        const char *path = seek(search, *folder, relative);
        if (path && at->accept(at, &(texture_source){.path = path, .is_wal = is_wal})) return true;
    }
    for (uint32_t i = search->paks.count; i--;) {
        const clv_archive *pak = &search->paks.at[i];
        const clv_archive_entry *entry = clv_archive_find(pak, relative);
        if (entry && at->accept(at, &(texture_source){pak->path, pak, entry, .is_wal = is_wal})) return true;
    }
    return false;
}

static bool walk_wals(walk *at) {
    if (at->search->game->textures != CLV_TEXTURES_IN_WALS) return false;
    const char *name = at->search->game->picture_name(&at->scratch, at->name),
               *relative = name ? clv_text_format(&at->scratch, "textures/%s.wal", name) : NULL;
    return relative && walk_folders_and_paks(at, relative, true);
}

static bool walk_pictures(walk *at) {
    static const char *const folders[] = {"textures/", ""};
    static const char *const extensions[] = {".png", ".tga", ".jpg", ".jpeg"};
    const char *name = at->search->game->picture_name(&at->scratch, at->name);
    if (!name) return false;
    bool has_extension = false;
    for (size_t e = 0; e < CLV_COUNT_OF(extensions); e++) has_extension |= clv_name_ends(name, extensions[e]);
    for (size_t f = 0; f < CLV_COUNT_OF(folders); f++) {
        for (size_t e = 0; e < (has_extension ? 1 : CLV_COUNT_OF(extensions)); e++) {
            const char *relative =
                clv_text_format(&at->scratch, "%s%s%s", folders[f], name, has_extension ? "" : extensions[e]);
            if (relative && walk_folders_and_paks(at, relative, false)) return true;
        }
    }
    return false;
}

static bool walk_all(walk *at) {
    const bool accepted = walk_wads(at) || walk_wals(at) || walk_pictures(at);
    clv_arena_retire(&at->scratch, at->search->arena);
    return accepted;
}

static clv_span read_candidate(clv_arena *arena, const texture_source *place) {
    if (place->archive) return clv_archive_read(arena, place->archive, place->entry);
    clv_span bytes = {0};
    clv_read_file(arena, place->path, &bytes, NULL);
    return bytes;
}

static void decode_wal(walk *at, const texture_source *place) {
    const clv_wal wal = clv_wal_decode(read_candidate(at->lasting, place));
    at->found.indexed = wal.texture;
    at->found.flags = (clv_side_flags){wal.contents, wal.flags, wal.value};
    if (*wal.next_frame)
        at->found.next_frame = clv_text_copy(at->lasting, wal.next_frame, strlen(wal.next_frame));
}

static void decode_wad_entry(walk *at, const texture_source *place) {
    const clv_game *game = at->search->game;
    clv_found_texture *found = &at->found;
    const bool is_coloured = place->entry->kind == CLV_ENTRY_COLOURED_TEXTURE;
    if (is_coloured && game->textures != CLV_TEXTURES_OWN_PALETTE) {
        const bool has_holes = game->traits(at->name, (clv_side_flags){0}).surface == CLV_SURFACE_FENCE;
        found->picture =
            clv_image_from_wad3(at->search->arena, read_candidate(&at->scratch, place), has_holes);
    } else if (is_coloured || place->entry->kind == CLV_ENTRY_TEXTURE) {
        if (!clv_miptex_read(at->lasting, read_candidate(at->lasting, place), is_coloured, &found->indexed))
            found->indexed = (clv_texture){0};
    }
}

static bool accept_if_it_decodes(walk *at, const texture_source *place) {
    clv_found_texture *found = &at->found;
    if (place->is_wal)
        decode_wal(at, place);
    else if (place->in_wad)
        decode_wad_entry(at, place);
    else
        found->picture = clv_picture_decode(at->search->arena, read_candidate(&at->scratch, place));
    if (!found->picture.rgba && !found->indexed.mips[0]) {
        found->damaged = place->path;
        return false;
    }
    found->wad = place->in_wad ? place->archive : NULL;
    return true;
}

clv_found_texture clv_texture_search_find(clv_texture_search *search, clv_arena *lasting, const char *name) {
    if (clv_name_table_find(&search->absent, name) != CLV_NONE) return (clv_found_texture){0};
    walk at = {search, name, accept_if_it_decodes, .lasting = lasting};
    walk_all(&at);
    return at.found;
}

static bool accept_if_it_has_a_size(walk *at, const texture_source *place) {
    at->found.damaged = place->path;
    if (!place->in_wad) {
        const clv_span file = read_candidate(&at->scratch, place);
        const clv_image header = place->is_wal ? clv_wal_measure(file) : clv_picture_measure(file);
        at->bytes = clv_image_bytes_in_level(header.width, header.height);
    } else if (clv_archive_size_is_credible(place->archive, place->entry)) {
        const uint64_t size = place->entry->size;
        if (place->entry->kind == CLV_ENTRY_TEXTURE) at->bytes = size;
        /* Its true colours are three times the size of its four mipmaps. */
        if (place->entry->kind == CLV_ENTRY_COLOURED_TEXTURE)
            at->bytes = at->search->game->textures == CLV_TEXTURES_OWN_PALETTE ? size : 4 * size;
    }
    return at->bytes > 0;
}

uint64_t clv_texture_search_measure(clv_texture_search *search, const char *name) {
    walk at = {search, name, .accept = accept_if_it_has_a_size};
    if (!walk_all(&at) && !at.found.damaged) clv_name_table_add(search->arena, &search->absent, name, 0);
    return at.bytes;
}

const char *clv_texture_search_describe(const clv_texture_search *search) {
    clv_arena *arena = search->arena;
    clv_bytes text = {0};
    CLV_EACH (const clv_archive, wad, search->wads)
        clv_text_append(arena, &text, "%s, ", clv_foreign_file_name(wad->path));
    CLV_EACH (const clv_archive, pak, search->paks) clv_text_append(arena, &text, "%s, ", pak->path);
    if (search->missing_wads.count)
        clv_text_append(arena, &text, "%s (not found), ", (const char *)search->missing_wads.at);
    clv_text_append(arena, &text, "%sthe folders", text.count ? "and " : "");
    CLV_EACH (const char *const, folder, search->folders)
        clv_text_append(arena, &text, "%s %s", folder == search->folders.at ? "" : ",", *folder);
    clv_text_append(arena, &text, " and their textures/");
    return arena->exhausted ? NULL : (const char *)text.at;
}
