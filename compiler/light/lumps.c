#include "light/lumps.h"

#include <string.h>

void clv_remove_lightmaps(clv_level *level) {
    static const char *const stale[] = {"RGBLIGHTING", "LIGHTINGDIR",  "LIGHTING_E5BGR9",
                                        "LMSHIFT",     "LMOFFSET",     "LMSTYLE",
                                        "LMSTYLE16",   "DECOUPLED_LM", "LIGHTGRID_OCTREE"};
    uint32_t kept = 0;
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps) {
        bool fits = true;
        for (size_t i = 0; i < CLV_COUNT_OF(stale); i++)
            fits &= strncmp(lump->name, stale[i], sizeof lump->name) != 0;
        if (fits) level->extra_lumps.at[kept++] = *lump;
    }
    level->extra_lumps.count = kept;
    level->light = level->rgb_light = (clv_bytes){0};
    CLV_EACH (clv_face, face, level->faces) {
        face->light = CLV_NONE;
        memset(face->styles, CLV_NO_STYLE, sizeof face->styles);
    }
}

bool clv_store_lightmaps(clv_level *level, const clv_baked_lightmap *lightmaps) {
    size_t total = 1;
    for (uint32_t i = 0; i < level->faces.count; i++)
        total += (size_t)lightmaps[i].luxels * lightmaps[i].style_count;
    if (!CLV_RESERVE(&level->arena, level->light, total) ||
        !CLV_RESERVE(&level->arena, level->rgb_light, 3 * total))
        return false;
    uint8_t *grey = level->light.at, *colour = level->rgb_light.at;
    bool coloured = false;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_baked_lightmap *map = &lightmaps[i];
        const size_t size = (size_t)3 * map->luxels * map->style_count;
        if (!size) continue;
        level->faces.at[i].light = (uint32_t)(grey - level->light.at);
        memcpy(level->faces.at[i].styles, map->styles, map->style_count);
        memcpy(colour, map->rgb, size);
        for (const uint8_t *end = colour + size; colour < end; colour += 3) {
            *grey++ = clv_grey(colour);
            coloured |= colour[0] != colour[1] || colour[0] != colour[2];
        }
    }
    if (grey == level->light.at) *grey++ = 0; /* the lights reach nothing, and the level is dark */
    level->light.count = (uint32_t)(grey - level->light.at);
    level->rgb_light.count = coloured ? 3 * level->light.count : 0;
    return true;
}
