/* What a clip hull would be, for a level that collides by brushes and has none. */
#ifndef CLV_LEAVES_GROWN_BRUSHES_H
#define CLV_LEAVES_GROWN_BRUSHES_H

#include "leaves/outlines.h"

/* Adds the surface of each model's brushes and patches of some contents, grown by a box: where that box's
 * origin stops. It leaves out what is buried in another, or is outside the level. */
void clv_outline_grown_brushes(clv_arena *arena, const clv_level *level, clv_box box, uint32_t mask,
                               clv_outlines *outlines);

#endif
