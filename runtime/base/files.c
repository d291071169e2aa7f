#include "base/files.h"

#include "base/paths.h"
#include "base/table.h"
#include "base/text.h"
#include "platform/os.h"

#include <errno.h>
#include <string.h>

/* Temporary names to try beside one file. Threads may save it at once, and killed runs leave theirs. */
enum { MAX_TEMPORARY_NAMES = 1000 };

static bool fail_with_errno(clv_error *error, const char *path, const char *action) {
    return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot %s the file: %s", action, clv_os_error_text());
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

bool clv_create_file(const char *path, const clv_span *pieces, size_t count) {
    FILE *file = clv_os_open(path, "wbx");
    if (!file) return false;
    if (write_and_close(file, pieces, count)) return true;
    remove_keeping_errno(path);
    return false;
}

/* A file on its way: it is begun, named as a .part beside its target, and placed. */
typedef struct {
    const clv_new_file *file;
    const char *target; /* NULL where there is nothing to place */
    FILE *nameless;
    const char *part;
    const char *old, *aside; /* what it replaces, and where that waits meanwhile */
} pending_file;

/* Where it can, it writes the file without a name, so that a killed process leaves nothing behind. */
static bool begin(clv_arena *scratch, pending_file *next) {
    const clv_new_file *file = next->file;
    clv_os_file_status status;
    if (clv_os_status(file->path, &status) && status.kind != CLV_OS_FILE) /* such as /dev/null */
        return write_and_close(clv_os_open(file->path, "wb"), file->pieces, file->count);
    next->target = clv_through_links(scratch, file->path); /* so that a link keeps pointing at it */
    const char *folder = next->target ? clv_folder_of(scratch, next->target) : NULL;
    if (!folder) return false;
    next->nameless = clv_os_open_nameless(folder);
    return !next->nameless || write_pieces(next->nameless, file->pieces, file->count);
}

static bool name_part(clv_arena *scratch, pending_file *next) {
    if (!next->target) return true;
    for (uint32_t attempt = 0; !next->part; attempt++) {
        const char *path =
            clv_text_format(scratch, "%s.%u-%u.part", next->target, clv_os_process_id(), attempt);
        if (!path) return false;
        if ((next->nameless && clv_os_give_name(next->nameless, path)) ||
            clv_create_file(path, next->file->pieces, next->file->count))
            next->part = path;
        else if (errno != EEXIST || attempt == MAX_TEMPORARY_NAMES)
            return false;
    }
    clv_os_file_status old;
    if (clv_os_status(next->target, &old)) clv_os_set_permissions(next->part, old.permissions);
    const bool closed = !next->nameless || fclose(next->nameless) == 0;
    next->nameless = NULL;
    return closed;
}

static bool place(pending_file *next) {
    if (next->part && !clv_os_move_over(next->part, next->target)) return false;
    next->part = NULL;
    return true;
}

static void discard(const pending_file *next) {
    if (next->nameless) fclose(next->nameless);
    if (next->part) clv_os_remove(next->part);
}

static bool cannot_write(const clv_arena *scratch, const char *path, clv_error *error) {
    return scratch->exhausted ? CLV_OUT_OF_MEMORY(error, path) : fail_with_errno(error, path, "write");
}

static bool cannot_remove(const char *path, clv_error *error) {
    return CLV_FAIL(error, CLV_ERROR_FILE, path, 0, "cannot remove it: %s", clv_os_error_text());
}

bool clv_write_file(const char *path, const clv_span *pieces, size_t count, clv_error *error) {
    clv_arena scratch = {0};
    pending_file next = {.file = &(clv_new_file){path, pieces, count}};
    const bool done = (begin(&scratch, &next) && name_part(&scratch, &next) && place(&next)) ||
                      cannot_write(&scratch, path, error);
    discard(&next);
    clv_arena_free(&scratch);
    return done;
}

static bool set_aside(clv_arena *scratch, pending_file *next, clv_error *error) {
    if (!clv_is_file(next->file->path)) return true;
    next->old = clv_through_links(scratch, next->file->path);
    const char *aside =
        next->old ? clv_text_format(scratch, "%s.%u-old.part", next->old, clv_os_process_id()) : NULL;
    if (aside && clv_os_move_over(next->old, aside)) next->aside = aside;
    if (next->aside) return true;
    return aside && !next->file->count ? cannot_remove(next->file->path, error)
                                       : cannot_write(scratch, next->file->path, error);
}

/* The old companions go before the new first file comes, and return if that fails. */
static bool swap_set(clv_arena *scratch, pending_file *set, size_t count, clv_error *error) {
    bool done = true;
    for (size_t i = 1; done && i < count; i++) done = set_aside(scratch, &set[i], error);
    const bool replaced = done && (place(set) || cannot_write(scratch, set->file->path, error));
    done = replaced;
    for (size_t i = 1; i < count; i++) {
        done = done && (place(&set[i]) || cannot_write(scratch, set[i].file->path, error));
        if (set[i].aside && replaced) clv_os_remove(set[i].aside);
        if (set[i].aside && !replaced) clv_os_move_over(set[i].aside, set[i].old);
    }
    return done;
}

static bool replace_set(clv_arena *scratch, pending_file *set, size_t count, uint64_t stamp,
                        clv_error *error) {
    const char *path = set->file->path;
    if (!begin(scratch, set)) return cannot_write(scratch, path, error);
    if (!set->target) return true; /* nothing stands beside a device */
    for (size_t i = 1; i < count; i++)
        if (set[i].file->count && !begin(scratch, &set[i]))
            return cannot_write(scratch, set[i].file->path, error);
    const char *lock_name = clv_text_format(scratch, "%s.cleave-lock", set->target);
    for (size_t i = 0; i < count; i++)
        if (!lock_name || !name_part(scratch, &set[i]))
            return cannot_write(scratch, set[i].file->path, error);
    const intptr_t lock = clv_os_lock(lock_name);
    const bool done =
        !stamp || clv_file_stamp(path) == stamp
            ? swap_set(scratch, set, count, error)
            : CLV_FAIL(error, CLV_ERROR_FILE, path, 0,
                       "the file changed while this ran, and the newer one is kept; run it again");
    clv_os_unlock(lock, lock_name);
    return done;
}

static bool are_distinct(clv_arena *scratch, const clv_new_file *files, size_t count, clv_error *error) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            if (clv_same_target(scratch, files[i].path, files[j].path))
                return CLV_FAIL(error, CLV_ERROR_FILE, files[i].path, 0,
                                "it is the same file as %s, which goes beside it", files[j].path);
    return true;
}

bool clv_write_set(const clv_new_file *files, size_t count, uint64_t stamp, clv_error *error) {
    clv_arena scratch = {0};
    pending_file *set = CLV_ZEROED(&scratch, pending_file, count);
    for (size_t i = 0; set && i < count; i++) set[i].file = &files[i];
    const bool done =
        set ? are_distinct(&scratch, files, count, error) && replace_set(&scratch, set, count, stamp, error)
            : CLV_OUT_OF_MEMORY(error, files->path);
    for (size_t i = 0; set && i < count; i++) discard(&set[i]);
    clv_arena_free(&scratch);
    return done;
}

bool clv_spare_inputs(const char *output, const char *const *inputs, size_t count, clv_error *error) {
    for (size_t i = 0; i < count; i++)
        if (clv_same_file(output, inputs[i]))
            return CLV_FAIL(error, CLV_ERROR_FILE, output, 0,
                            "writing it would destroy %s, which this run reads; give the output another name",
                            inputs[i]);
    return true;
}

bool clv_save_bytes(const clv_arena *arena, clv_bytes bytes, const char *path, clv_error *error) {
    return arena->exhausted ? CLV_OUT_OF_MEMORY(error, path)
                            : clv_write_file(path, &(clv_span){bytes.at, bytes.count}, 1, error);
}

uint64_t clv_stamp_of(const clv_os_file_status *status) {
    const uint64_t parts[] = {status->seconds, status->nanoseconds, status->size, status->identity};
    const uint64_t stamp = clv_hash_bytes(parts, sizeof parts);
    return stamp ? stamp : 1;
}

uint64_t clv_file_stamp(const char *path) {
    clv_os_file_status status;
    return clv_os_status(path, &status) ? clv_stamp_of(&status) : 0;
}

bool clv_remove_file(const char *path, clv_error *error) {
    return !clv_is_file(path) || clv_os_remove(path) || cannot_remove(path, error);
}
