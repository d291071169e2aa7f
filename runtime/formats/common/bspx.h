/* BSPX: named lumps after a format's own, which an engine skips unless it knows them. */
#ifndef CLV_COMMON_BSPX_H
#define CLV_COMMON_BSPX_H

#include "formats/common/file_writer.h"

/* `start` is where the format's own lumps end. A file need not have any others. */
bool clv_bspx_read(clv_level *level, clv_span file, size_t start, clv_error *error);

/* `added` is one of the format's making. It is left out if it is empty. */
void clv_bspx_write(const clv_level *level, const clv_extra_lump *added, clv_file_writer *out);

#endif
