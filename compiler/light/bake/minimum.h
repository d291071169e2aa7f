/* Minimum light: the plain kind, its mottle, and the kind that a brush entity takes from one point. */
#ifndef CLV_BAKE_MINIMUM_H
#define CLV_BAKE_MINIMUM_H

#include "light/bake/tile_work.h"

/* Black where the face's texture is excluded. */
clv_vec3 CLV_WIDE(clv_minimum_of)(const clv_lit_face *lit);

/* A minimum with a smooth noise added, in its colour. */
vec8 CLV_WIDE(clv_mottled)(clv_vec3 minimum, const vec8 *points);

/* For a face that takes _autominlight, once its samples are placed. It moves `work` from tile to tile. */
void CLV_WIDE(clv_add_auto_minimum)(clv_tile_work *work);

/* Raises the tile of an area light to its own minimum. */
void CLV_WIDE(clv_add_glow)(const clv_tile_work *work);

#endif
