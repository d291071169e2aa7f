/* Adds bevelled brushes to a level, for sweeps. */
#ifndef CLV_BRUSHES_BEVELLED_H
#define CLV_BRUSHES_BEVELLED_H

#include "geometry/polyhedron.h"
#include "level/level.h"

/* Adds a brush, after any of earlier models. `brush` gives its contents, model and element. Its
 * first sides are the solid's that have a polygon, in order, and none has a face yet. */
bool clv_collision_add(clv_level *level, clv_arena *scratch, const clv_polyhedron *solid, clv_brush brush);

#endif
