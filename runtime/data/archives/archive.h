/* WAD and PAK files: a directory of named lumps, each read only when it is wanted. */
#ifndef CLV_ARCHIVES_ARCHIVE_H
#define CLV_ARCHIVES_ARCHIVE_H

#include "base/name_table.h"
#include "base/span.h"

enum { CLV_MAX_ARCHIVE_ENTRIES = 1 << 20 };

typedef enum {
    CLV_ENTRY_OTHER,
    CLV_ENTRY_TEXTURE,
    CLV_ENTRY_COLOURED_TEXTURE, /* WAD3's */
    CLV_ENTRY_PALETTE,
} clv_entry_kind;

typedef struct {
    const char *name;
    clv_entry_kind kind;
    uint32_t offset, size;
} clv_archive_entry;

typedef struct {
    const char *path;
    clv_span held; /* the whole file, where it is in memory */
    CLV_ARRAY(clv_archive_entry) entries;
    clv_name_table names;
} clv_archive;

/* `start` is 0, or where a WAD begins inside a PAK. Returns NULL, or else what is wrong with the file. */
const char *clv_archive_open(clv_arena *arena, const char *path, uint32_t start, clv_archive *archive);

/* The same for bytes that outlive it. `path` is only for messages. */
const char *clv_archive_open_memory(clv_arena *arena, const char *path, clv_span bytes, clv_archive *archive);

/* For a reader: gives a path forward slashes, and returns it without any / or ./ at its start. It may be
 * NULL. */
const char *clv_tidy_entry_name(char *name);

/* For a reader, once it has all the entries. */
void clv_archive_index(clv_arena *arena, clv_archive *archive);

typedef CLV_ARRAY(clv_archive) clv_archives;

/* The last entry of that name, in any letter case, or NULL. */
const clv_archive_entry *clv_archive_find(const clv_archive *archive, const char *name);

/* False where a large entry runs past the end of the file. Small ones are not looked at. */
bool clv_archive_size_is_credible(const clv_archive *archive, const clv_archive_entry *entry);

/* No data where the file does not have the bytes. */
clv_span clv_archive_read(clv_arena *arena, const clv_archive *archive, const clv_archive_entry *entry);

#endif
