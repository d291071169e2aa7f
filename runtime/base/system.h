/* What Cleave asks of the operating system: files (files.c), their names (paths.c) and the time. */
#ifndef CLV_BASE_SYSTEM_H
#define CLV_BASE_SYSTEM_H

#include "base/array.h"

#include <cleave/types.h>

/* Bytes that someone else owns. */
typedef struct {
    const uint8_t *data;
    size_t size;
} clv_span;

/* Reads a whole file, of under 2 GiB. A zero byte follows the contents. */
bool clv_read_file(clv_arena *arena, const char *path, clv_span *contents, clv_error *error);

/* Reads `size` bytes from `offset` on. False where the file does not have them. */
bool clv_read_file_part(const char *path, uint32_t offset, size_t size, void *out);

/* Writes the pieces to a file beside `path`, then renames it: `path` is never half written. */
bool clv_write_file(const char *path, const clv_span *pieces, size_t count, clv_error *error);

/* The same for bytes that were made in an arena, unless that ran out. */
bool clv_save_bytes(const clv_arena *arena, clv_bytes bytes, const char *path, clv_error *error);

bool clv_is_file(const char *path);

/* A number that changes when the file is written or replaced; 0 where there is no file. */
uint64_t clv_file_stamp(const char *path);

/* A file that is not there counts as removed. */
bool clv_remove_file(const char *path, clv_error *error);

/* `path` with another extension, which includes its dot. NULL when memory runs out. */
const char *clv_with_extension(clv_arena *arena, const char *path, const char *extension);

/* The part of `path` after its last slash. */
const char *clv_file_name(const char *path);

/* The folder that holds `path`, absolute where it exists. NULL when memory runs out. */
const char *clv_folder_of(clv_arena *arena, const char *path);

/* Finds a file as Windows would: with either slash, and in any letter case. NULL where there is none. */
const char *clv_find_file(clv_arena *arena, const char *folder, const char *name);

typedef struct {
    const char *folder;
    CLV_ARRAY(const char *) names;
    bool whole; /* false where the folder cannot be read */
} clv_listing;

typedef CLV_ARRAY(clv_listing) clv_listings;

/* The same for many searches: each folder is read once, into `listings`, which start as all zero. */
const char *clv_find_listed_file(clv_arena *arena, clv_listings *listings, const char *folder,
                                 const char *name);

/* Seconds on a clock that never goes back. */
double clv_seconds(void);

/* Lets other threads have this core: for about that long, or with 0 only if one is waiting for it. */
void clv_pause(uint32_t microseconds);

#endif
