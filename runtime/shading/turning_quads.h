/* Quads that a script turns to the camera, as the vertex shader wants them.
 *
 * The corner of a sprite lies at its middle, and its normal says how far left and up it goes from there. That
 * of a beam lies on its axis, and its normal runs along that, with the corner's distance for its length. */
#ifndef CLV_SHADING_TURNING_QUADS_H
#define CLV_SHADING_TURNING_QUADS_H

#include "render/buffers.h"

/* Rewrites the vertices and indices of a draw surface that is in the buffers, if its shader asks for that. */
void clv_make_quads_turn(clv_buffer_store *store, const clv_level *level, uint32_t surface,
                         const clv_shader *shader);

#endif
