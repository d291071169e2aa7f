/* From lightmaps at a density of their own to those at the format's, for engines that know no other. */
#ifndef CLV_LIGHT_RESAMPLE_H
#define CLV_LIGHT_RESAMPLE_H

#include "light/bake/bake.h"

/* One face's plain lightmap, in the styles of its own. `lightmaps` has every face's, since a coarse luxel
 * reaches over the face's edge. Check the arena's `exhausted`. */
clv_baked_lightmap clv_resample_lightmap(clv_arena *arena, const clv_lit_faces *lit_faces,
                                         const clv_baked_lightmap *lightmaps, uint32_t face);

/* Of one luxel of one style, in the units of a byte. */
static inline clv_vec clv_baked_colour(const clv_baked_lightmap *map, size_t sample) {
    const uint8_t *rgb = map->rgb + 3 * sample;
    return map->colours ? clv_widen(map->colours[sample]) : clv_xyz(rgb[0], rgb[1], rgb[2]);
}

/* Where a style's luxels start; CLV_NONE where it has none. */
static inline uint32_t clv_baked_layer(const clv_baked_lightmap *map, uint8_t style) {
    for (uint32_t i = 0; i < map->style_count; i++)
        if (map->styles[i] == style) return i * map->luxels;
    return CLV_NONE;
}

#endif
