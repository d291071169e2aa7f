/* The public table of materials. */
#ifndef CLV_RENDER_MATERIAL_TABLE_H
#define CLV_RENDER_MATERIAL_TABLE_H

#include "base/arena.h"

#include <cleave/buffers.h>

/* One for each texture and one more, whose pictures have their sizes and no pixels. NULL when memory runs
 * out. */
clv_buffer_material *clv_material_table(clv_arena *arena, const clv_level *level, const clv_looks *looks);

/* Gives those their pixels. */
bool clv_paint_materials(clv_arena *arena, const clv_level *level, const clv_buffer_options *options,
                         clv_buffer_material *materials, clv_error *error);

#endif
