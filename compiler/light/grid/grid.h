/* Bakes the light grid, a brick of points at a time:
 *
 *   open_points     finds the points that are not in solid
 *   refine          chooses which of them to sample for each kind of light, and blends the rest
 *   point_tiles     samples lamps and suns
 *   bounced_points  samples bounced light
 *   grid            mixes the kinds, and makes bytes of them
 *   grid_store      packs the bricks into the level's octree */
#ifndef CLV_GRID_GRID_H
#define CLV_GRID_GRID_H

#include "light/grid/bounced_points.h"

/* Fills in the job's grid, if it has one. `solved` is NULL where light does not bounce. False when memory
 * runs out or the compile is stopped. */
bool CLV_WIDE(clv_bake_grid)(clv_arena *arena, const clv_lighting *job, const clv_solved_bounce *solved);

#endif
