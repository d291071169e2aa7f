#include "base/system.h"

#include "base/error.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static char *full_path(const char *path) {
    char *full = _fullpath(NULL, path, 0);
    for (char *at = full; at && *at; at++)
        if (*at == '\\') *at = '/';
    return full;
}

/* Its rename() refuses to replace a file. */
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static struct timespec time_written(const struct stat *status) {
    return (struct timespec){.tv_sec = status->st_mtime};
}

double clv_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}
#else
static char *full_path(const char *path) {
    return realpath(path, NULL);
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static struct timespec time_written(const struct stat *status) {
    return status->st_mtim;
}

double clv_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

static bool fail_with_errno(clv_error *error, const char *path, const char *action) {
    return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot %s the file: %s", action, strerror(errno));
}

bool clv_read_file_part(const char *path, uint32_t offset, size_t size, void *out) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    errno = EIO; /* the cause, should the file turn out to be short */
    const bool whole = fseek(file, (long)offset, SEEK_SET) == 0 && fread(out, 1, size, file) == size;
    fclose(file);
    return whole;
}

bool clv_read_file(clv_arena *arena, const char *path, clv_span *contents, clv_error *error) {
    struct stat status;
    if (stat(path, &status) != 0) return fail_with_errno(error, path, "open");
    if (!S_ISREG(status.st_mode))
        return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "this is a %s, not a file",
                        S_ISDIR(status.st_mode) ? "folder" : "device or pipe");
    if (status.st_size >= INT32_MAX)
        return CLV_BAD_INPUT(error, path, 0, "the file is over the limit of 2 GiB");
    const size_t size = (size_t)status.st_size;
    uint8_t *data = CLV_ALLOC(arena, uint8_t, size + 1);
    if (!data) return CLV_OUT_OF_MEMORY(error, path);
    if (!clv_read_file_part(path, 0, size, data)) return fail_with_errno(error, path, "read");
    data[size] = 0;
    *contents = (clv_span){data, size};
    return true;
}

static bool write_pieces(const char *path, const clv_span *pieces, size_t count) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool whole = true;
    for (size_t i = 0; i < count && whole; i++)
        whole = !pieces[i].size || fwrite(pieces[i].data, 1, pieces[i].size, file) == pieces[i].size;
    return fclose(file) == 0 && whole;
}

static bool replace_file(clv_arena *scratch, const char *path, const clv_span *pieces, size_t count) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) return write_pieces(path, pieces, count); /* such as /dev/null */
    char *resolved = full_path(path); /* a link keeps pointing at its file */
    const char *target = clv_text_format(scratch, "%s", resolved ? resolved : path);
    free(resolved);
    const char *partial = target ? clv_text_format(scratch, "%s.%ld.part", target, (long)getpid()) : NULL;
    if (!partial) return false;
    if (write_pieces(partial, pieces, count)) {
        if (exists) chmod(partial, status.st_mode & 0777);
        if (move_over(partial, target)) return true;
    }
    const int cause = errno;
    remove(partial);
    errno = cause;
    return false;
}

bool clv_write_file(const char *path, const clv_span *pieces, size_t count, clv_error *error) {
    clv_arena scratch = {0};
    const bool done =
        replace_file(&scratch, path, pieces, count) ||
        (scratch.exhausted ? CLV_OUT_OF_MEMORY(error, path) : fail_with_errno(error, path, "write"));
    clv_arena_free(&scratch);
    return done;
}

uint64_t clv_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const struct timespec written = time_written(&status);
    const uint64_t parts[] = {(uint64_t)written.tv_sec, (uint64_t)written.tv_nsec, (uint64_t)status.st_size,
                              (uint64_t)status.st_ino};
    uint64_t stamp = 0;
    for (size_t i = 0; i < CLV_COUNT_OF(parts); i++)
        stamp = (stamp + parts[i]) * UINT64_C(0x9E3779B97F4A7C15);
    return stamp ? stamp : 1;
}

bool clv_remove_file(const char *path, clv_error *error) {
    return !clv_is_file(path) || remove(path) == 0 ||
           CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot remove it: %s", strerror(errno));
}

bool clv_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

const char *clv_with_extension(clv_arena *arena, const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    const size_t stem = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return clv_text_format(arena, "%.*s%s", (int)stem, path, extension);
}

const char *clv_folder_of(clv_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *folder = slash ? clv_text_copy(arena, path, (size_t)(slash - path) + (slash == path)) : ".";
    char *absolute = folder ? full_path(folder) : NULL;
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
