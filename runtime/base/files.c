/* Reading files, and replacing them whole. */
#include "base/platform.h"
#include "base/system.h"
#include "base/table.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Temporary names to try beside one file. Threads may save it at once, and killed runs leave theirs. */
enum { MAX_TEMPORARY_NAMES = 1000 };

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

static bool write_pieces(FILE *file, const clv_span *pieces, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (pieces[i].size && fwrite(pieces[i].data, 1, pieces[i].size, file) != pieces[i].size) return false;
    return fflush(file) == 0;
}

static bool write_and_close(FILE *file, const clv_span *pieces, size_t count) {
    if (!file) return false;
    const bool whole = write_pieces(file, pieces, count);
    return fclose(file) == 0 && whole;
}

static void remove_keeping_errno(const char *path) {
    const int cause = errno;
    remove(path);
    errno = cause;
}

/* Makes the file `path`, or fails with EEXIST. Where it can, it names the file only once that is whole, so
 * that a killed process leaves nothing behind. */
static bool write_new_file(const char *folder, const char *path, const clv_span *pieces, size_t count) {
    FILE *file = clv_open_nameless(folder);
    if (file) {
        const bool whole = write_pieces(file, pieces, count), named = whole && clv_give_name(file, path);
        const bool closed = fclose(file) == 0;
        if (named && !closed) remove_keeping_errno(path);
        if (named || !whole) return named && closed;
    }
    file = fopen(path, "wbx");
    if (!file) return false;
    if (write_and_close(file, pieces, count)) return true;
    remove_keeping_errno(path);
    return false;
}

/* Returns the name of the new file, or NULL. */
static const char *write_beside(clv_arena *scratch, const char *target, const clv_span *pieces,
                                size_t count) {
    const char *folder = clv_folder_of(scratch, target);
    for (uint32_t attempt = 0; folder && attempt < MAX_TEMPORARY_NAMES; attempt++) {
        const char *path = clv_text_format(scratch, "%s.%ld-%u.part", target, (long)getpid(), attempt);
        if (!path || write_new_file(folder, path, pieces, count)) return path;
        if (errno != EEXIST) break;
    }
    return NULL;
}

static bool replace_file(clv_arena *scratch, const char *path, const clv_span *pieces, size_t count) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) /* such as /dev/null */
        return write_and_close(fopen(path, "wb"), pieces, count);
    char *resolved = clv_full_path(path); /* a link keeps pointing at its file */
    const char *target = clv_text_format(scratch, "%s", resolved ? resolved : path);
    free(resolved);
    const char *written = target ? write_beside(scratch, target, pieces, count) : NULL;
    if (!written) return false;
    if (exists) chmod(written, status.st_mode & 0777);
    if (clv_move_over(written, target)) return true;
    remove_keeping_errno(written);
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

bool clv_save_bytes(const clv_arena *arena, clv_bytes bytes, const char *path, clv_error *error) {
    return arena->exhausted ? CLV_OUT_OF_MEMORY(error, path)
                            : clv_write_file(path, &(clv_span){bytes.at, bytes.count}, 1, error);
}

uint64_t clv_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const struct timespec written = clv_time_written(&status);
    const uint64_t parts[] = {(uint64_t)written.tv_sec, (uint64_t)written.tv_nsec, (uint64_t)status.st_size,
                              (uint64_t)status.st_ino};
    const uint64_t stamp = clv_hash_bytes(parts, sizeof parts);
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
