/* Tessellates Bézier patches together, so that no crack opens where they join. */
#ifndef CLV_QUAKE3_PATCHES_H
#define CLV_QUAKE3_PATCHES_H

#include "base/array.h"

#include <cleave/level.h>

/* Each 3 by 3 block of control points is a biquadratic piece, and shares its border with the next. */
typedef struct {
    uint32_t size[2];          /* both odd, and at least 3 */
    const clv_vertex *control; /* row by row, and all finite */

    CLV_ARRAY(clv_vertex) vertices;
    clv_indices indices; /* three for each triangle, clockwise from the front */
} clv_bezier_patch;

typedef enum {
    CLV_CUT_TO_DRAW,
    CLV_CUT_AS_FACETS, /* where the game cuts a patch for collision, so that players go where they do there */
} clv_patch_cut;

/* A level's patches may come to this many triangles. Past it, they are made coarser. */
enum { CLV_PATCH_TRIANGLES = 1 << 19 };

/* Fills in the vertices and indices of each. False where the arena runs out, or where so many borders lie on
 * each other that joining them would take more than linear time. */
bool clv_tessellate_patches(clv_arena *arena, clv_bezier_patch *patches, uint32_t count, clv_patch_cut cut);

#endif
