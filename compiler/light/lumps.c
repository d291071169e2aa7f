#include "light/lumps.h"

#include <string.h>

bool clv_store_lightmaps(clv_level *level, const clv_baked_lightmap *lightmaps, bool coloured) {
    size_t total = 1;
    for (uint32_t i = 0; i < level->faces.count; i++)
        total += (size_t)lightmaps[i].luxels * lightmaps[i].style_count;
    if (!CLV_RESERVE(&level->arena, level->light, total) ||
        !CLV_RESERVE(&level->arena, level->rgb_light, 3 * total))
        return false;
    uint8_t *grey = level->light.at, *colour = level->rgb_light.at;
    for (uint32_t i = 0; i < level->faces.count; i++) {
        const clv_baked_lightmap *map = &lightmaps[i];
        const size_t size = (size_t)3 * map->luxels * map->style_count;
        if (!size) continue;
        level->lightmaps.at[i].first_sample = (uint32_t)(grey - level->light.at);
        memcpy(level->lightmaps.at[i].styles, map->styles, map->style_count);
        memcpy(colour, map->rgb, size);
        for (const uint8_t *end = colour + size; colour < end; colour += 3) {
            *grey++ = clv_grey(colour);
            coloured |= colour[0] != colour[1] || colour[0] != colour[2];
        }
    }
    if (grey == level->light.at) { /* the lights reach nothing, and the level is dark */
        *grey++ = 0;
        memset(colour, 0, 3);
    }
    level->light.count = (uint32_t)(grey - level->light.at);
    level->rgb_light.count = coloured ? 3 * level->light.count : 0;
    return true;
}
