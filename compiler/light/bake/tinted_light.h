/* Light whose colour or style differs from ray to ray: behind veils, and from lamps with extras. */
#ifndef CLV_BAKE_TINTED_LIGHT_H
#define CLV_BAKE_TINTED_LIGHT_H

#include "light/bake/tile_work.h"

/* `light` has what each packet of the rays brings, whether open or not. Where an open ray meets a veil, this
 * adds `share` times all of it to the tile. Otherwise it returns false, and the caller adds it. */
bool CLV_WIDE(clv_add_veiled_light)(const clv_tile_work *work, const clv_emission *emission,
                                    const clv_shadow_rays *rays, const clv_f8 *light, float share);

/* The same for a lamp with extras, which it always adds. */
void CLV_WIDE(clv_add_light_with_extras)(const clv_tile_work *work, const clv_lamp *lamp,
                                         const clv_shadow_rays *rays, const clv_f8 *light, float share);

#endif
