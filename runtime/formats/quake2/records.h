/* From a level that was compiled to the records that only a Quake 2 file has. */
#ifndef CLV_QUAKE2_RECORDS_H
#define CLV_QUAKE2_RECORDS_H

#include "formats/quake2/layout.h"

/* Fills in all of `data` but its `quake`. It has the level's leaves, and then one for each solid leaf that
 * has brushes; likewise the level's mappings, and then those that frames and undrawn sides need. False when
 * memory runs out. */
bool clv_quake2_make_records(clv_arena *arena, const clv_level *level, clv_quake2_data *data);

/* Whether those and the level's own fit the 16 bits that IBSP has for most of them. */
bool clv_quake2_fits_ibsp(const clv_level *level, const clv_quake2_data *data);

#endif
