/* The portal graph that the outside fill floods, and what lies at a point or along a ray. */
#ifndef CLV_FILL_CELL_GRAPH_H
#define CLV_FILL_CELL_GRAPH_H

#include "tree/fill/outside_fill.h"

/* Fills in the cells, portals and half-portals of a fill that has its tree. False when memory runs out. */
bool clv_fill_build_graph(clv_arena *arena, clv_fill *fill);

/* The cells at the eight corners of a tiny box about a point; CLV_NONE for those in structure. */
void clv_fill_cells_beside(const clv_fill *fill, clv_vec point, uint32_t cells[8]);

/* The cell of an entity that stands clear of all structure, or CLV_NONE. */
uint32_t clv_fill_cell_of(const clv_fill *fill, clv_vec position);

/* Whether a cell reaches the edge of space. */
bool clv_fill_is_outermost(const clv_fill *fill, uint32_t cell);

/* How many times `step` a ray goes before it meets structure, or INFINITY. */
double clv_fill_distance_to_wall(const clv_fill *fill, clv_vec from, clv_vec step);

#endif
