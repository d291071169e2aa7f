#include "base/files.h"

#include "base/paths.h"
#include "base/table.h"
#include "base/text.h"
#include "platform/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Temporary names to try beside one file. Threads may save it at once, and killed runs leave theirs. */
enum { MAX_TEMPORARY_NAMES = 1000 };

static bool fail_with_errno(clv_error *error, const char *path, const char *action) {
    return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot %s the file: %s", action, strerror(errno));
}

bool clv_read_file_part(const char *path, uint32_t offset, size_t size, void *out) {
    FILE *file = clv_os_open(path, "rb");
    if (!file) return false;
    errno = EIO; /* the cause, should the file turn out to be short */
    const bool whole = fseek(file, (long)offset, SEEK_SET) == 0 && fread(out, 1, size, file) == size;
    fclose(file);
    return whole;
}

bool clv_read_file(clv_arena *arena, const char *path, clv_span *contents, clv_error *error) {
    clv_os_file_status status;
    if (!clv_os_status(path, &status)) return fail_with_errno(error, path, "open");
    if (status.kind != CLV_OS_FILE)
        return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "this is a %s, not a file",
                        status.kind == CLV_OS_FOLDER ? "folder" : "device or pipe");
    if (status.size >= INT32_MAX) return CLV_BAD_INPUT(error, path, 0, "the file is over the limit of 2 GiB");
    const size_t size = (size_t)status.size;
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
    clv_os_remove(path);
    errno = cause;
}

/* Makes the file `path`, or fails with EEXIST. Where it can, it names the file only once that is whole, so
 * that a killed process leaves nothing behind. */
static bool write_new_file(const char *folder, const char *path, const clv_span *pieces, size_t count) {
    FILE *file = clv_os_open_nameless(folder);
    if (file) {
        const bool whole = write_pieces(file, pieces, count), named = whole && clv_os_give_name(file, path);
        const bool closed = fclose(file) == 0;
        if (named && !closed) remove_keeping_errno(path);
        if (named || !whole) return named && closed;
    }
    file = clv_os_open(path, "wbx");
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
        const char *path = clv_text_format(scratch, "%s.%u-%u.part", target, clv_os_process_id(), attempt);
        if (!path || write_new_file(folder, path, pieces, count)) return path;
        if (errno != EEXIST) break;
    }
    return NULL;
}

static bool replace_file(clv_arena *scratch, const char *path, const clv_span *pieces, size_t count) {
    clv_os_file_status status;
    const bool exists = clv_os_status(path, &status);
    if (exists && status.kind != CLV_OS_FILE) /* such as /dev/null */
        return write_and_close(clv_os_open(path, "wb"), pieces, count);
    char *resolved = clv_os_full_path(path); /* a link keeps pointing at its file */
    const char *target = clv_text_format(scratch, "%s", resolved ? resolved : path);
    free(resolved);
    const char *written = target ? write_beside(scratch, target, pieces, count) : NULL;
    if (!written) return false;
    if (exists) clv_os_set_permissions(written, status.permissions);
    if (clv_os_move_over(written, target)) return true;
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
    clv_os_file_status status;
    if (!clv_os_status(path, &status)) return 0;
    const uint64_t parts[] = {status.seconds, status.nanoseconds, status.size, status.identity};
    const uint64_t stamp = clv_hash_bytes(parts, sizeof parts);
    return stamp ? stamp : 1;
}

bool clv_remove_file(const char *path, clv_error *error) {
    return !clv_is_file(path) || clv_os_remove(path) ||
           CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot remove it: %s", strerror(errno));
}
