/* Makes ready the colours of the textures that tint light: those that bounce it, those of glass and of area
 * lights, and those that lamps project. */
#ifndef CLV_LIGHT_TINTS_H
#define CLV_LIGHT_TINTS_H

#include "light/bake/bake.h"
#include "light/light.h"

/* Starts job->pictures, with a palette if any tints light, and finds job->albedos. It comes before the
 * sources are read. */
bool clv_prepare_tints(clv_arena *arena, const clv_light_inputs *inputs, clv_lighting *job);

#endif
