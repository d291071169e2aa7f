/* Lightmaps as a level holds them. */
#ifndef CLV_LIGHT_LUMPS_H
#define CLV_LIGHT_LUMPS_H

#include "light/bake/bake.h"

/* One for each face, into a level that has none. Colour is kept where there is any, or `coloured` is set.
 * False when memory runs out. */
bool clv_store_lightmaps(clv_level *level, const clv_baked_lightmap *lightmaps, bool coloured);

#endif
