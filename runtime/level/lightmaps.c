#include "level/lightmaps.h"

#include "level/faces.h"

#include <string.h>

/* Engines work a lightmap's size out from its face's corners, so this must round exactly as they do. */
static void fit_extents(const clv_level *level, const clv_face *face, clv_lightmap *lightmap) {
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, size[2];
    for (uint32_t i = 0; i < face->corners.count; i++) {
        const clv_vec3 corner = clv_face_vertex(level, face, i);
        for (uint32_t axis = 0; axis < 2; axis++) {
            const float place = clv_texel(lightmap->axes[axis], corner);
            low[axis] = place < low[axis] ? place : low[axis];
            high[axis] = place > high[axis] ? place : high[axis];
        }
    }
    bool fits = true;
    for (uint32_t axis = 0; axis < 2; axis++) {
        lightmap->first[axis] = floorf(low[axis]);
        size[axis] = ceilf(high[axis]) - lightmap->first[axis] + 1;
        fits &= size[axis] >= 1 && size[axis] <= CLV_MAX_LIGHTMAP;
    }
    lightmap->width = fits ? (uint16_t)size[0] : 0;
    lightmap->height = fits ? (uint16_t)size[1] : 0;
}

void clv_lay_out_lightmaps(clv_level *level, uint32_t texels_per_luxel) {
    const float scale = 1.0f / (float)texels_per_luxel;
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const clv_mapping *mapping = &level->mappings.at[level->face_sources.at[face].light_mapping];
        clv_lightmap *lightmap = &level->lightmaps.at[face];
        for (uint32_t axis = 0; axis < 2; axis++)
            for (uint32_t i = 0; i < 4; i++) lightmap->axes[axis][i] = scale * mapping->axes[axis][i];
        fit_extents(level, &level->faces.at[face], lightmap);
    }
}

bool clv_take_rgb_light(clv_level *level, clv_span samples) {
    if (level->rgb_light.count || samples.size != 3 * (size_t)level->light.count) return false;
    level->rgb_light = (clv_bytes){.count = (uint32_t)samples.size}; /* with no capacity, it moves to grow */
    memcpy(&level->rgb_light.at, &samples.data, sizeof samples.data);
    return true;
}

void clv_remove_light(clv_level *level) {
    uint32_t kept = 0;
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps)
        if (!lump->describes_light) level->extra_lumps.at[kept++] = *lump;
    level->extra_lumps.count = kept;
    level->light = level->rgb_light = (clv_bytes){0};
    CLV_EACH (clv_lightmap, lightmap, level->lightmaps) {
        lightmap->first_sample = CLV_NONE;
        memset(lightmap->styles, CLV_NO_STYLE, sizeof lightmap->styles);
    }
}
