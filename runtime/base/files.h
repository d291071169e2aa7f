/* Reading files, and replacing them whole. */
#ifndef CLV_BASE_FILES_H
#define CLV_BASE_FILES_H

#include "base/array.h"
#include "base/span.h"
#include "platform/os.h"

#include <cleave/types.h>

/* Reads a whole file, of under 2 GiB. A zero byte follows the contents. */
bool clv_read_file(clv_arena *arena, const char *path, clv_span *contents, clv_error *error);

/* Reads `size` bytes from `offset` on. False where the file does not have them. */
bool clv_read_file_part(const char *path, uint32_t offset, size_t size, void *out);

/* Writes the pieces to a file beside `path`, then renames it: `path` is never half written. */
bool clv_write_file(const char *path, const clv_span *pieces, size_t count, clv_error *error);

/* The same for bytes that were made in an arena, unless that ran out. */
bool clv_save_bytes(const clv_arena *arena, clv_bytes bytes, const char *path, clv_error *error);

typedef struct {
    const char *path;
    const clv_span *pieces;
    size_t count;
} clv_new_file;

/* Replaces the first file and its companions, each of which is removed if it has no pieces. Whoever else
 * does the same, and wherever this is cut short, a companion never stands beside another's first file.
 * Unless `stamp` is 0, it fails and changes nothing where the first no longer has that stamp. */
bool clv_write_set(const clv_new_file *files, size_t count, uint64_t stamp, clv_error *error);

/* Makes a file whose name is free. Fails with errno set, to EEXIST where the name is taken. */
bool clv_create_file(const char *path, const clv_span *pieces, size_t count);

/* Fails where writing or removing `output` would hit one of the inputs, by any spelling or link. */
bool clv_spare_inputs(const char *output, const char *const *inputs, size_t count, clv_error *error);

/* A number that changes when the file is written or replaced; 0 where there is no file. */
uint64_t clv_file_stamp(const char *path);
uint64_t clv_stamp_of(const clv_os_file_status *status);

/* A file that is not there counts as removed. */
bool clv_remove_file(const char *path, clv_error *error);

#endif
