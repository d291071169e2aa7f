/* The portals of a finished level, from wherever they can be had. */
#ifndef CLV_MEASURE_LEVEL_PORTALS_H
#define CLV_MEASURE_LEVEL_PORTALS_H

#include "leaves/leaf_cells.h"
#include "level/level.h"

/* The world's open borders as portals between leaves, which it counts from 0 as the PVS does. */
bool clv_portals_of_borders(clv_arena *arena, const clv_level *level, const clv_leaf_cells *space,
                            clv_portal_graph *graph);

/* The level's own portals, or those of the .prt beside it; or none, which is no failure. */
bool clv_known_portals(clv_arena *arena, const clv_level *level, clv_portal_graph *graph, clv_error *error);

#endif
