/* Collision for a level that has no brushes, as another compiler's does not: one for each leaf. */
#ifndef CLV_LEVEL_LEAF_BRUSHES_H
#define CLV_LEVEL_LEAF_BRUSHES_H

#include "level/level.h"

/* Making a brush of a leaf takes time by the cube of its sides. Real leaves have a few dozen at most. */
enum { CLV_MAX_LEAF_SIDES = 1024 };

/* Readies a checked level for sweeps: makes a brush of each leaf that is not empty, unless it has collision
 * data of its own, and indexes the brushes. */
bool clv_derive_collision(clv_level *level, clv_error *error);

#endif
