#include "base/paths.h"

#include "base/text.h"
#include "platform/os.h"

#include <stdlib.h>
#include <string.h>

bool clv_is_file(const char *path) {
    clv_os_file_status status;
    return clv_os_status(path, &status) && status.kind == CLV_OS_FILE;
}

const char *clv_file_on_path(clv_arena *arena, const char *path) {
    char *start = clv_text_format(arena, "%s", path);
    while (start && *start && !clv_is_file(start)) {
        const size_t name_at = (size_t)(clv_file_name(start) - start);
        start[name_at ? name_at - 1 : 0] = '\0';
    }
    return start && *start ? start : NULL;
}

bool clv_leads_into_file(const char *path) {
    clv_arena scratch = {0};
    const char *file = clv_file_on_path(&scratch, path);
    const bool goes_on = file && path[strlen(file)];
    clv_arena_free(&scratch);
    return goes_on;
}

const char *clv_through_links(clv_arena *arena, const char *path) {
    char *resolved = clv_os_full_path(path);
    const char *copy = clv_text_format(arena, "%s", resolved ? resolved : path);
    free(resolved);
    return copy;
}

bool clv_same_file(const char *a, const char *b) {
    clv_os_file_status status;
    return clv_os_status(a, &status) && status.kind != CLV_OS_DEVICE && clv_os_same_file(a, b);
}

bool clv_same_target(clv_arena *arena, const char *a, const char *b) {
    if (clv_os_status(a, &(clv_os_file_status){0})) return clv_same_file(a, b);
    if (!clv_os_same_name(clv_file_name(a), clv_file_name(b))) return false;
    const char *folder_a = clv_folder_of(arena, a), *folder_b = clv_folder_of(arena, b);
    return folder_a && folder_b && clv_same_file(folder_a, folder_b);
}

const char *clv_with_extension(clv_arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(clv_file_name(path), '.');
    const size_t stem = dot ? (size_t)(dot - path) : strlen(path);
    return clv_text_format(arena, "%.*s%s", (int)stem, path, extension);
}

static const char *last_part(const char *path, const char *separators) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(separators, name[-1])) name--;
    return name;
}

const char *clv_file_name(const char *path) {
    return last_part(path, CLV_OS_SEPARATORS);
}

const char *clv_foreign_file_name(const char *path) {
    return last_part(path, "/\\:");
}

const char *clv_bare_texture_name(const char *texture) {
    const char *name = last_part(texture, "/");
    return *name ? name : texture;
}

const char *clv_folder_of(clv_arena *arena, const char *path) {
    const size_t name_at = (size_t)(clv_file_name(path) - path), root = clv_os_root_length(path);
    const char *folder = name_at ? clv_text_copy(arena, path, name_at > root ? name_at - 1 : root) : ".";
    return folder ? clv_through_links(arena, folder) : NULL;
}

const char *clv_folder_above(clv_arena *arena, const char *folder) {
    const char *above = clv_folder_of(arena, folder);
    return above && strlen(above) < strlen(folder) && strlen(above) > clv_os_root_length(above) ? above
                                                                                                : NULL;
}

const char *clv_game_folder_above(clv_arena *arena, const char *folder) {
    while (folder && !clv_name_ends(folder, "/maps")) folder = clv_folder_above(arena, folder);
    return folder ? clv_folder_of(arena, folder) : NULL;
}

static const clv_listing *known_listing(const clv_listings *listings, const char *folder) {
    CLV_EACH (const clv_listing, listing, *listings)
        if (strcmp(listing->folder, folder) == 0) return listing;
    return NULL;
}

typedef struct {
    clv_arena *arena;
    clv_names *names;
} folder_reader;

static void add_name(void *user, const char *name) {
    const folder_reader *read = user;
    const char *copy = clv_text_copy(read->arena, name, strlen(name));
    if (copy) CLV_PUSH(read->arena, *read->names, copy);
}

bool clv_list_folder(clv_arena *arena, const char *folder, clv_names *names) {
    return clv_os_list_folder(folder, add_name, &(folder_reader){arena, names});
}

static const clv_listing *add_listing(clv_arena *arena, clv_listings *listings, const char *folder) {
    clv_listing listing = {.folder = clv_text_copy(arena, folder, strlen(folder))};
    const char *with_slash = clv_text_format(arena, "%s/", folder);
    listing.whole = with_slash && clv_list_folder(arena, with_slash, &listing.names);
    if (arena->exhausted || !CLV_PUSH(arena, *listings, listing)) return NULL;
    return &listings->at[listings->count - 1];
}

/* Of several entries that differ only in case, the exact one wins, and else the least. */
static const char *find_entry(clv_arena *arena, clv_listings *listings, const char *folder,
                              const char *name) {
    const clv_listing *listing = known_listing(listings, folder);
    if (!listing || !listing->whole) {
        const char *exact = clv_text_format(arena, "%s/%s", folder, name);
        if (!exact || clv_os_status(exact, &(clv_os_file_status){0})) return exact;
    }
    if (!listing && !(listing = add_listing(arena, listings, folder))) return NULL;
    const char *best = NULL;
    CLV_EACH (const char *const, entry, listing->names) {
        if (!clv_same_name(*entry, name) || (best && strcmp(best, name) == 0)) continue;
        if (!best || strcmp(*entry, name) == 0 || strcmp(*entry, best) < 0) best = *entry;
    }
    return best ? clv_text_format(arena, "%s/%s", folder, best) : NULL;
}

const char *clv_find_listed_file(clv_arena *arena, clv_listings *listings, const char *folder,
                                 const char *name) {
    const size_t root = clv_os_root_length(name); /* whose last slash comes back with the next part */
    const char *path =
        root ? clv_text_copy(arena, name, root - (strspn(name + root - 1, "/\\") > 0)) : folder;
    name += root;
    while (path && *name) {
        const size_t length = strcspn(name, "/\\");
        if (length) {
            const char *part = clv_text_copy(arena, name, length);
            path = part ? find_entry(arena, listings, path, part) : NULL;
        }
        name += length + (name[length] != '\0');
    }
    return path && clv_is_file(path) ? path : NULL;
}

const char *clv_find_file(clv_arena *arena, const char *folder, const char *name) {
    return clv_find_listed_file(arena, &(clv_listings){0}, folder, name);
}
