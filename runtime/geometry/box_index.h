/* Finds the boxes that meet a box: a binary hierarchy in doubles, quick to build and searched with no
 * stack. Any thread may search a built one. For rays and sweeps, geometry/bvh.h is faster. */
#ifndef CLV_GEOMETRY_BOX_INDEX_H
#define CLV_GEOMETRY_BOX_INDEX_H

#include "base/array.h"
#include "geometry/vec.h"

typedef struct clv_box_node clv_box_node;

typedef struct {
    clv_box_node *nodes; /* in depth-first order */
    uint32_t count;
} clv_box_index;

bool clv_box_index_build(clv_arena *arena, const clv_bounds *boxes, uint32_t count, clv_box_index *index);

/* The next box that meets `area`, or CLV_NONE. `cursor` starts at 0 and keeps the place. */
uint32_t clv_box_index_next(const clv_box_index *index, const clv_bounds *area, uint32_t *cursor);

#endif
