/* Zip files, which Quake 3 calls PK3, through minizip. */
#ifndef CLV_ARCHIVES_ZIP_H
#define CLV_ARCHIVES_ZIP_H

#include "data/archives/archive.h"

/* As clv_archive_open. An entry's offset is that of its record in the directory, and its size is unpacked. */
const char *clv_zip_open(clv_arena *arena, const char *path, clv_archive *archive);

/* Unpacks an entry into its size of bytes, and never more. Returns NULL, or else what is wrong with it. Any
 * number of threads may do so at once. */
const char *clv_zip_read(const clv_archive *archive, const clv_archive_entry *entry, uint8_t *out);

#endif
