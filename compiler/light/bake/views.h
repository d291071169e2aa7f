/* What the views for studying a level's light put in its lightmaps. */
#ifndef CLV_BAKE_VIEWS_H
#define CLV_BAKE_VIEWS_H

#include "light/bake/buffer.h"

/* What a face gives off of the light that it takes. */
vec8 CLV_WIDE(clv_emitted_light)(const clv_lighting *job, uint32_t face, vec8 light);

/* For a view that does not show light: a packet's luxels, in the units of a byte. */
vec8 CLV_WIDE(clv_surface_view)(const clv_lighting *job, const clv_light_buffer *buffer, uint32_t packet);

#endif
