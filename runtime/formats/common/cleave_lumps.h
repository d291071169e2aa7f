/* Cleave's own BSPX lumps, the same in every format: a version, then each table as a count and records. */
#ifndef CLV_COMMON_CLEAVE_LUMPS_H
#define CLV_COMMON_CLEAVE_LUMPS_H

#include "formats/common/file_writer.h"

typedef struct clv_own_lump clv_own_lump;

/* NULL past the last. */
const clv_own_lump *clv_own_lump_at(uint32_t index);

const char *clv_own_lump_name(const clv_own_lump *lump);
bool clv_has_own_lump(const clv_level *level, const clv_own_lump *lump);

bool clv_own_lump_read(clv_level *level, const clv_own_lump *lump, clv_span bytes, clv_error *error);
void clv_own_lump_write(const clv_level *level, const clv_own_lump *lump, clv_file_writer *out);

#endif
