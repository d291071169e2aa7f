#include "formats/common/rgb_lump.h"

#include "base/error.h"
#include "formats/common/bspx.h"
#include "level/check.h"

#include <string.h>

static bool has_odd_offset(const clv_level *level) {
    CLV_EACH (const clv_lightmap, lightmap, level->lightmaps)
        if (lightmap->first_sample != CLV_NONE && lightmap->first_sample % 3) return true;
    return false;
}

static clv_span three_shifts(clv_arena *arena, clv_rgb_lump *lump) {
    lump->stride = (uint32_t)(lump->bytes.size / 3 + 1);
    uint8_t *copies = clv_alloc_zeroed(arena, lump->stride, 9, 1);
    for (size_t shift = 0; copies && shift < 3; shift++)
        memcpy(copies + shift * 3 * lump->stride, lump->bytes.data + shift, lump->bytes.size - shift);
    return (clv_span){copies, 9 * (size_t)lump->stride};
}

/* False when memory runs out. */
static bool take_samples(clv_level *level, clv_rgb_lump *lump) {
    if (lump->bytes.size < 3) return true;
    const clv_span samples = has_odd_offset(level) && lump->bytes.size < UINT32_MAX / 4
                                 ? three_shifts(&level->arena, lump)
                                 : (clv_span){lump->bytes.data, lump->bytes.size / 3 * 3};
    const uint32_t count = (uint32_t)(samples.size / 3);
    level->light = (clv_bytes){CLV_ALLOC(&level->arena, uint8_t, count), count, count};
    if (!samples.data || !level->light.at) return false;
    for (size_t i = 0; i < count; i++) level->light.at[i] = clv_brightest(samples.data + 3 * i);
    lump->samples = samples.data;
    return clv_take_rgb_light(level, samples);
}

static bool count_in_samples(const clv_level *level, const clv_rgb_lump *lump, clv_lightmap *lightmaps,
                             uint32_t count, clv_error *error) {
    for (uint32_t face = 0; level->light.count && face < count; face++) {
        const uint32_t offset = lightmaps[face].first_sample;
        if (offset == CLV_NONE) continue;
        if (lump->stride ? offset > lump->bytes.size : offset % 3)
            return clv_report_damage(level, "face", face, "has a lightmap that is not there", error);
        lightmaps[face].first_sample = offset % 3 * lump->stride + offset / 3;
    }
    return true;
}

bool clv_rgb_lump_read(clv_level *level, clv_rgb_lump *lump, const clv_lump_table *table, uint32_t number,
                       clv_error *error) {
    lump->bytes = clv_lump_bytes(table, number);
    level->light = (clv_bytes){0};
    if (!take_samples(level, lump)) return CLV_OUT_OF_MEMORY(error, level->name);
    return clv_bspx_read(level, table->file, table->end, error) &&
           count_in_samples(level, lump, level->lightmaps.at, level->lightmaps.count, error) &&
           count_in_samples(level, lump, level->plain_lightmaps.at, level->plain_lightmaps.count, error);
}

static clv_bytes as_colours(clv_arena *arena, clv_bytes grey) {
    uint8_t *rgb = CLV_ALLOC(arena, uint8_t, 3 * (size_t)grey.count);
    for (size_t i = 0; rgb && i < grey.count; i++) memset(rgb + 3 * i, grey.at[i], 3);
    return rgb ? (clv_bytes){rgb, 3 * grey.count, 3 * grey.count} : (clv_bytes){0};
}

clv_level clv_with_rgb_lump(clv_arena *arena, const clv_level *level, const clv_rgb_lump *lump) {
    clv_level stored = *level;
    const bool as_read =
        lump->bytes.data && (level->rgb_light.at == lump->samples || level->light_storage & CLV_OMITS_GREY);
    const uint32_t stride = as_read && lump->stride ? lump->stride : UINT32_MAX;
    stored.lightmaps.at = CLV_ALLOC(arena, clv_lightmap, level->faces.count);
    if (!stored.lightmaps.at) return *level;
    for (uint32_t face = 0; face < level->faces.count; face++) {
        const uint32_t first = (stored.lightmaps.at[face] = *clv_plain_lightmap(level, face)).first_sample;
        if (level->light.count && first != CLV_NONE)
            stored.lightmaps.at[face].first_sample = first % stride * 3 + first / stride;
    }
    stored.light = level->rgb_light.count ? level->rgb_light : as_colours(arena, level->light);
    if (as_read) {
        memcpy(&stored.light.at, &lump->bytes.data, sizeof lump->bytes.data);
        stored.light.count = (uint32_t)lump->bytes.size;
    }
    if (!(level->light_storage & CLV_OMITS_GREY)) stored.rgb_light.count = 0; /* or BSPX would have it too */
    return stored;
}
