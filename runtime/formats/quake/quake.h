/* Between a level and the bytes of a .bsp. docs/file-format.md describes them. */
#ifndef CLV_QUAKE_QUAKE_H
#define CLV_QUAKE_QUAKE_H

#include "level/level.h"

/* Fills in an empty level. `file` must last as long as the level. Indices are not checked yet. */
bool clv_bsp_decode(clv_level *level, clv_span file, clv_error *error);

bool clv_bsp_needs_bsp2(const clv_level *level);

/* Reads a texture as both .bsp and WAD files hold it. Its pixels stay in `bytes`. */
bool clv_texture_decode(clv_span bytes, clv_texture *texture);

#endif
