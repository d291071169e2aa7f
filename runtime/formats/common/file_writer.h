/* A file as a list of pieces, most of them the level's own memory. Errors wait in the arena. */
#ifndef CLV_COMMON_FILE_WRITER_H
#define CLV_COMMON_FILE_WRITER_H

#include "base/array.h"
#include "base/span.h"
#include "formats/common/records.h"

/* All zero is an empty file. */
typedef struct {
    clv_arena arena;
    CLV_ARRAY(clv_span) pieces;
    size_t size;
} clv_file_writer;

/* The bytes are not copied, so they may still be filled in. */
void clv_put(clv_file_writer *out, const void *data, size_t size);

void clv_put_word(clv_file_writer *out, uint32_t word);
void clv_put_table(clv_file_writer *out, const clv_level *level, const clv_table_layout *table,
                   bool extended);

/* Closes the lump that began at `start`, and pads the file to a multiple of four. */
clv_extent clv_end_lump(clv_file_writer *out, size_t start);

/* Whether a part of what has been put is just those bytes. */
bool clv_has_put(const clv_file_writer *out, clv_extent part, clv_span bytes);

#endif
