/* Builds what sweeps need: bevelled brushes, and the list of them in each leaf. */
#ifndef CLV_LEVEL_COLLISION_H
#define CLV_LEVEL_COLLISION_H

#include "geometry/polyhedron.h"
#include "level/level.h"

/* Making a brush of a leaf takes time by the cube of its sides. Real leaves have a few dozen at most. */
enum { CLV_MAX_LEAF_SIDES = 1024 };

/* Adds a brush, after any of earlier models. `brush` gives its contents, model and element. Its
 * first sides are the solid's that have a polygon, in order, and none has a face yet. */
bool clv_collision_add(clv_level *level, clv_arena *scratch, const clv_polyhedron *solid, clv_brush brush);

/* Lists each brush, and each of the level's collision.triangles, in the leaves that it overlaps.
 * `shapes` has the volume of every brush. The level's entities, models and faces must be there. */
bool clv_list_leaf_solids(clv_level *level, const clv_cell *const *shapes);

/* Readies a loaded level for queries. Where it has no collision data, makes a brush of each leaf that is not
 * empty. */
bool clv_derive_collision(clv_level *level, clv_error *error);

#endif
