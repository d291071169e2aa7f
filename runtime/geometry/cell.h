/* Convex volumes that are cheap to cut: the corners, and the planes that they lie behind. */
#ifndef CLV_GEOMETRY_CELL_H
#define CLV_GEOMETRY_CELL_H

#include "geometry/winding.h"

typedef struct {
    const clv_vec *corners;
    const clv_plane *planes;
    uint32_t corner_count, plane_count; /* no corners: an empty cell, or an exhausted arena */
    clv_bounds bounds;
} clv_cell;

clv_cell clv_cell_of_box(clv_arena *arena, clv_bounds box);
clv_cell clv_cell_copy(clv_arena *arena, const clv_cell *cell);

/* Cuts the cell into parts[CLV_FRONT] and parts[CLV_BACK], and returns the polygon between them.
 * Returns NULL where the cell is not thicker than `tolerance` on both sides: then the side that
 * holds more of it gets it whole, and the other is empty. */
const clv_winding *clv_cell_split(clv_arena *arena, const clv_cell *cell, const clv_plane *plane,
                                  double tolerance, clv_cell parts[2]);

/* A point well inside, but not where a symmetry would put it, such as on a seam between brushes. */
clv_vec clv_cell_sample(const clv_cell *cell);

/* The polygon of one of its planes; NULL where that only touches it. */
const clv_winding *clv_cell_side(clv_arena *arena, const clv_cell *cell, uint32_t plane);

#endif
