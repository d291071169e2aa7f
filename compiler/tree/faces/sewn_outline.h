/* Makes the outline of a face fit for engines again, once welding has moved its corners and added to them. */
#ifndef CLV_FACES_SEWN_OUTLINE_H
#define CLV_FACES_SEWN_OUTLINE_H

#include "support/batches.h"
#include "tree/faces/surface_mesh.h"

typedef struct {
    const clv_vec3 *vertices;
    clv_vec normal;
    uint32_t *corners, count;
} clv_sewn_outline;

/* Welding can turn the tip of a sliver inside out. The faces beside it then overlap, and it is not needed.
 * Returns whether there was any. */
bool clv_trim_inverted_tips(clv_sewn_outline *outline);

/* Yields `face` with this outline; or several, where it has a dent or more corners than engines take. */
void clv_yield_convex_faces(clv_batch *batch, clv_model_face face, clv_sewn_outline outline);

#endif
