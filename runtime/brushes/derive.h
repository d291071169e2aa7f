/* Collision for a file that has none of Cleave's: from the planes of its brushes, or else from its leaves. */
#ifndef CLV_BRUSHES_DERIVE_H
#define CLV_BRUSHES_DERIVE_H

#include "level/level.h"

/* Making a brush of a leaf takes time by the cube of its sides. Real leaves have a few dozen at most. */
enum { CLV_MAX_LEAF_SIDES = 1024 };

/* Readies a checked level for sweeps: unless it has collision data of its own, makes a brush of each of its
 * plane_brushes or of each leaf that is not empty. Then it indexes them. */
bool clv_derive_brushes(clv_level *level, clv_error *error);

/* The same, and then what only makes many sweeps quicker. */
bool clv_derive_collision(clv_level *level, clv_error *error);

#endif
