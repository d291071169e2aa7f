/* Which brushes and triangles reach into each leaf. Cleave's sweeps do not use these lists: they are in the
 * file for programs that walk its tree. */
#ifndef CLV_EMIT_LEAF_SOLIDS_H
#define CLV_EMIT_LEAF_SOLIDS_H

#include "geometry/cell.h"
#include "level/level.h"

typedef struct {
    const clv_cell *cell;
    uint32_t model;
} clv_brush_in_model;

typedef CLV_ARRAY(clv_brush_in_model) clv_brush_shapes;

/* Fills in the leaves and members of `lists`, from its triangles and these brushes. The caller checks the
 * level's arena. */
void clv_list_leaf_solids(clv_level *level, const clv_brush_shapes *shapes, clv_collision *lists);

#endif
