/* The BSPX lumps that hold light: colours, HDR, directions, densities and the grid. */
#ifndef CLV_COMMON_LIGHT_LUMPS_H
#define CLV_COMMON_LIGHT_LUMPS_H

#include "level/level.h"

/* Whether a lump would not fit new lightmaps. */
bool clv_describes_light(const clv_extra_lump *lump);

/* Reads them from the level's extra lumps, once it has its faces. Those of densities and the grid stay there
 * too, since they may say more than a level can. */
bool clv_light_lumps_read(clv_level *level, clv_error *error);

/* For a checked level that is not laid out yet. Some files say their density only by the world's
 * _lightmap_scale, and others have that key and ignore it. False when memory runs out. */
bool clv_read_scale_key(clv_level *level, uint32_t usual_texels);

/* Those to write besides the extra lumps. The caller checks the arena. */
clv_extra_lumps clv_light_lumps_of(clv_arena *arena, const clv_level *level);

/* The name of a lump of samples that was ignored for its size, or NULL. */
const char *clv_misfit_light_lump(const clv_level *level);

/* For clv_level_info. */
uint32_t clv_light_kinds(const clv_level *level);

#endif
