/* From a level to the bytes of a Quake .bsp. */
#ifndef CLV_QUAKE_WRITE_H
#define CLV_QUAKE_WRITE_H

#include "formats/common/file_writer.h"

/* A format's `complete`, given its code for the contents of a leaf. */
bool clv_quake_complete(clv_level *level, int32_t (*code_of)(uint32_t contents));

bool clv_bounds_fit_16_bits(const clv_level *level); /* of its nodes and leaves */
bool clv_quake_needs_bsp2(const clv_level *level);
bool clv_quake_write(const clv_level *level, clv_file_writer *out, clv_error *error);

/* For formats with the same lumps. The second puts the entities or the textures, and is false for others. */
bool clv_quake_can_hold(const clv_level *level, clv_error *error);
bool clv_quake_put_lump(clv_file_writer *out, const clv_level *level, const clv_table_layout *layout);

#endif
