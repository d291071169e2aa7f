/* BSPX: named lumps after a format's own, which an engine skips unless it knows them. */
#ifndef CLV_COMMON_BSPX_H
#define CLV_COMMON_BSPX_H

#include "formats/common/file_writer.h"

typedef struct {
    char name[24];
    clv_extent extent;
} clv_bspx_entry;

typedef struct {
    const clv_bspx_entry *at;
    uint32_t count;
} clv_bspx_list;

/* `start` is where the format's own lumps end. A file need not have any others. */
bool clv_bspx_read(clv_level *level, clv_span file, size_t start, clv_error *error);

/* The same for a format that the lumps which Cleave knows do not fit: all are kept, and none is read. */
bool clv_bspx_keep(clv_level *level, clv_span file, size_t start, clv_error *error);

/* `added` is one of the format's making. It is left out if it is empty. */
clv_bspx_list clv_bspx_write(const clv_level *level, const clv_extra_lump *added, clv_file_writer *out);

/* These two are for a file that clv_bspx_read has passed. Whether it has just the lumps that were written, in
 * any order; and where the last of them ends, with its padding. */
bool clv_bspx_matches(const clv_file_writer *out, clv_bspx_list written, clv_span file, size_t start);
size_t clv_bspx_end(clv_span file, size_t start);

#endif
