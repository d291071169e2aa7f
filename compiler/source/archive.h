/* WAD and PAK files: a directory of named lumps, each read only when it is wanted. */
#ifndef CLV_ARCHIVE_H
#define CLV_ARCHIVE_H

#include "base/system.h"

typedef enum { CLV_ENTRY_OTHER, CLV_ENTRY_TEXTURE, CLV_ENTRY_PALETTE } clv_entry_kind;

typedef struct {
    const char *name;
    clv_entry_kind kind;
    uint32_t offset, size;
} clv_archive_entry;

typedef struct {
    const char *path;
    CLV_ARRAY(clv_archive_entry) entries;
} clv_archive;

/* Returns NULL, or else what is wrong with the file. */
const char *clv_archive_open(clv_arena *arena, const char *path, clv_archive *archive);

/* The last entry of that name, in any letter case, or NULL. */
const clv_archive_entry *clv_archive_find(const clv_archive *archive, const char *name);

/* No data where the file does not have the bytes. */
clv_span clv_archive_read(clv_arena *arena, const clv_archive *archive, const clv_archive_entry *entry);

#endif
