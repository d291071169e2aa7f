/* Adds bevelled brushes to a level, for sweeps. */
#ifndef CLV_BRUSHES_BEVELLED_H
#define CLV_BRUSHES_BEVELLED_H

#include "geometry/polyhedron.h"
#include "level/level.h"

/* Adds a brush, after any of earlier models. `brush` gives its contents, model and element. Its
 * first sides are the solid's that have a polygon, in order, and none has a face yet.
 *
 * Where a file has the brushes, the solid's other planes are its bevels. A compiler may have left one out,
 * and then an upright box stops as early as it does in the game. */
bool clv_collision_add(clv_level *level, clv_arena *scratch, const clv_polyhedron *solid, clv_brush brush);

#endif
