/* LIGHTGRID_OCTREE, whose records have no alignment and no fixed size. */
#ifndef CLV_COMMON_GRID_LUMP_H
#define CLV_COMMON_GRID_LUMP_H

#include "level/level.h"

#define CLV_GRID_LUMP "LIGHTGRID_OCTREE"

/* Into a level that has no grid. It leaves the links to clv_level_check. */
bool clv_grid_lump_read(clv_level *level, clv_span lump, clv_error *error);

/* For a level that has a grid. The caller checks the arena. */
clv_span clv_grid_lump_of(clv_arena *arena, const clv_level *level);

#endif
