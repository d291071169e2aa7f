/* From a level to the bytes of a Quake .bsp. */
#ifndef CLV_QUAKE_WRITE_H
#define CLV_QUAKE_WRITE_H

#include "formats/common/file_writer.h"

bool clv_quake_needs_bsp2(const clv_level *level);
bool clv_quake_write(const clv_level *level, clv_file_writer *out, clv_error *error);

/* For formats with the same lumps. The second puts the entities or the textures, and is false for others. */
bool clv_quake_can_hold(const clv_level *level, clv_error *error);
bool clv_quake_put_lump(clv_file_writer *out, const clv_level *level, const clv_table_layout *layout);

#endif
