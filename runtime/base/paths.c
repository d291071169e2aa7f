/* Names of files, and finding a file by a name that was typed on another system. */
#include "base/platform.h"
#include "base/system.h"
#include "base/text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *clv_with_extension(clv_arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return clv_text_format(arena, "%.*s%s", (int)stem, path, extension);
}

const char *clv_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *clv_folder_of(clv_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *folder = slash ? clv_text_copy(arena, path, (size_t)(slash - path) + (slash == path)) : ".";
    char *absolute = folder ? clv_full_path(folder) : NULL;
    if (absolute) folder = clv_text_format(arena, "%s", absolute);
    free(absolute);
    return folder;
}

static const clv_listing *known_listing(const clv_listings *listings, const char *folder) {
    CLV_EACH (const clv_listing, listing, *listings)
        if (strcmp(listing->folder, folder) == 0) return listing;
    return NULL;
}

static const clv_listing *add_listing(clv_arena *arena, clv_listings *listings, const char *folder) {
    DIR *entries = opendir(*folder ? folder : "/");
    clv_listing listing = {.folder = clv_text_copy(arena, folder, strlen(folder)), .whole = entries != NULL};
    for (const struct dirent *entry = NULL; entries && (entry = readdir(entries));)
        CLV_PUSH(arena, listing.names, clv_text_copy(arena, entry->d_name, strlen(entry->d_name)));
    if (entries) closedir(entries);
    return !arena->exhausted && CLV_PUSH(arena, *listings, listing) ? &listings->at[listings->count - 1]
                                                                    : NULL;
}

/* Of several entries that differ only in case, the exact one wins, and else the least. */
static const char *find_entry(clv_arena *arena, clv_listings *listings, const char *folder,
                              const char *name) {
    const clv_listing *listing = known_listing(listings, folder);
    if (!listing || !listing->whole) {
        const char *exact = clv_text_format(arena, "%s/%s", folder, name);
        if (!exact || access(exact, F_OK) == 0) return exact;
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
    const char *path = *name == '/' ? "" : folder;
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
