/* Veils change light without stopping it. Glass tints it, and a switchable shadow moves it to a style. */
#ifndef CLV_RAYS_VEILS_H
#define CLV_RAYS_VEILS_H

#include "light/rays/rays.h"

/* What became of a packet of rays. */
typedef struct {
    vec8 tint;
    clv_i8 styles; /* of the switchable shadow nearest to the light, or 0 */
} clv_veiled;

/* Fills in `veiled` for each packet, if any open ray meets a veil, and says whether one does. */
bool CLV_WIDE(clv_cross_veils)(clv_arena *scratch, const clv_casters *casters, const clv_lit_faces *lit_faces,
                               const clv_shadow_rays *rays, clv_veiled *veiled);

#endif
