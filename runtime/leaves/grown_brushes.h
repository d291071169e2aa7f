/* The surface of a union of brushes: as they are, or as a clip hull would be in a level that has none. */
#ifndef CLV_LEAVES_GROWN_BRUSHES_H
#define CLV_LEAVES_GROWN_BRUSHES_H

#include "leaves/outlines.h"

/* Adds the surface of each model's brushes and patches of some contents, grown by a box: where that box's
 * origin stops. It leaves out what is buried in another, or is outside the level. */
void clv_outline_grown_brushes(clv_arena *arena, const clv_level *level, clv_box box, uint32_t mask,
                               clv_outlines *outlines);

/* Adds the surface of one model's brushes of some contents, less what is buried in another of them. */
void clv_outline_brushes(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t mask,
                         clv_outlines *outlines);

#endif
