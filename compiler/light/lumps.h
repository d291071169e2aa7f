/* Lightmaps as a level holds them. */
#ifndef CLV_LIGHT_LUMPS_H
#define CLV_LIGHT_LUMPS_H

#include "light/bake/bake.h"

/* One for each face, into the job's level, which has its layout and no light. The options say what is stored.
 * Colour is kept where there is any, or `coloured` is set. False when memory runs out. */
bool clv_store_lightmaps(clv_level *level, const clv_lighting *job, const clv_baked_lightmap *lightmaps,
                         bool coloured);

#endif
