/* Which brushes and triangles reach into each leaf. Cleave's sweeps do not use these lists: they are in the
 * file for programs that walk its tree. */
#ifndef CLV_EMIT_LEAF_SOLIDS_H
#define CLV_EMIT_LEAF_SOLIDS_H

#include "geometry/cell.h"
#include "level/level.h"

/* `shapes` has the volume of every brush. Check the level's arena. */
void clv_list_leaf_solids(clv_level *level, const clv_cell *const *shapes);

#endif
