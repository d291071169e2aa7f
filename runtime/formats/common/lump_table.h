/* What every format's file is: a signature, an offset and a size for each lump, the lumps, and BSPX. */
#ifndef CLV_COMMON_LUMP_TABLE_H
#define CLV_COMMON_LUMP_TABLE_H

#include "formats/common/file_writer.h"

enum { CLV_MAX_LUMPS = 19 };

/* One variant of a format. */
typedef struct {
    uint32_t signature[2]; /* the second is 0 where it has one word */
    uint32_t lump_count;
    bool extended;
    const clv_table_layout *(*layout)(uint32_t lump);
} clv_file_shape;

/* Where a file's lumps lie. All zero for a level that was not read. */
typedef struct {
    clv_span file;
    clv_extent extents[CLV_MAX_LUMPS];
    size_t start, end; /* of all the lumps together */
} clv_lump_table;

/* Checks that each lump is in the file, and is a whole number of records. Messages call the file `name`. */
bool clv_lump_table_read(clv_lump_table *table, const clv_file_shape *shape, clv_span file, const char *name,
                         clv_error *error);

static inline clv_span clv_lump_bytes(const clv_lump_table *table, uint32_t lump) {
    const clv_extent extent = table->extents[lump];
    return (clv_span){extent.size ? table->file.data + extent.offset : table->file.data, extent.size};
}

/* Reads a lump into the arrays that its layout names. False when memory runs out. */
bool clv_lump_decode(clv_level *level, const clv_lump_table *table, const clv_file_shape *shape,
                     uint32_t lump);

/* The entity text as the level's file had it, unless an entity has changed. */
void clv_put_entities(clv_file_writer *out, const clv_level *level);

/* Puts a lump and is true, or is false for one that its layout describes. */
typedef bool clv_lump_writer(clv_file_writer *out, const clv_level *level, uint32_t lump);

/* Writes a whole file to an empty writer, with `added` among its BSPX lumps unless that is empty. A level
 * that was read keeps the order of its lumps and the bytes before and after them. If no lump has changed, the
 * result is the very file that was read: engines and bot files go by its checksum. */
void clv_put_file(clv_file_writer *out, const clv_level *level, const clv_file_shape *shape,
                  const clv_lump_table *as_read, clv_lump_writer *put_special, const clv_extra_lump *added);

#endif
