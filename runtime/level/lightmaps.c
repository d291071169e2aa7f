#include "level/lightmaps.h"

#include "level/faces.h"

#include <string.h>

/* Engines work a lightmap's size out from its face's corners, so this must round exactly as they do. */
bool clv_fit_lightmap(const clv_level *level, uint32_t face, clv_lightmap *lightmap) {
    const clv_face *found = &level->faces.at[face];
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY}, size[2];
    for (uint32_t i = 0; i < found->corners.count; i++) {
        const clv_vec3 corner = clv_face_vertex(level, found, i);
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
    lightmap->width = (uint16_t)(fits ? size[0] : 0);
    lightmap->height = (uint16_t)(fits ? size[1] : 0);
    return fits;
}

bool clv_lay_out_lightmap(const clv_level *level, uint32_t face, uint32_t texels_per_luxel,
                          clv_lightmap *lightmap) {
    const float scale = 1.0f / (float)texels_per_luxel;
    const clv_mapping *mapping = &level->mappings.at[level->face_sources.at[face].light_mapping];
    for (uint32_t axis = 0; axis < 2; axis++)
        for (uint32_t i = 0; i < 4; i++) lightmap->axes[axis][i] = scale * mapping->axes[axis][i];
    return clv_fit_lightmap(level, face, lightmap);
}

void clv_lay_out_lightmaps(clv_level *level, uint32_t texels_per_luxel) {
    for (uint32_t face = 0; face < level->faces.count; face++) {
        clv_lightmap *lightmap = &level->lightmaps.at[face];
        if (level->plain_lightmaps.count)
            clv_lay_out_lightmap(level, face, texels_per_luxel, &level->plain_lightmaps.at[face]);
        if (level->luxel_shifts.count)
            clv_lay_out_lightmap(level, face, 1u << level->luxel_shifts.at[face], lightmap);
        else if (!level->plain_lightmaps.count || !lightmap->width)
            clv_lay_out_lightmap(level, face, texels_per_luxel, lightmap);
    }
}

const clv_lightmap *clv_plain_lightmap(const clv_level *level, uint32_t face) {
    return level->plain_lightmaps.count ? &level->plain_lightmaps.at[face] : &level->lightmaps.at[face];
}

void clv_remove_light(clv_level *level) {
    uint32_t kept = 0;
    CLV_EACH (const clv_extra_lump, lump, level->extra_lumps)
        if (!lump->describes_light) level->extra_lumps.at[kept++] = *lump;
    level->extra_lumps.count = kept;
    for (uint32_t face = 0; face < level->lightmaps.count; face++) {
        clv_lightmap *lightmap = &level->lightmaps.at[face];
        if (level->plain_lightmaps.count) *lightmap = level->plain_lightmaps.at[face];
        lightmap->first_sample = CLV_NONE;
        memset(lightmap->styles, CLV_NO_STYLE, sizeof lightmap->styles);
    }
    level->plain_lightmaps.count = level->light_storage = 0;
    level->light = level->rgb_light = level->light_directions = level->luxel_shifts = (clv_bytes){0};
    level->hdr_light = (clv_indices){0};
    level->light_grid = (clv_light_grid){0};
}

/* ---- samples ---- */

static bool take_triples(const clv_level *level, clv_span samples, clv_bytes *triples) {
    if (triples->count || samples.size != 3 * (size_t)level->light.count) return false;
    *triples = (clv_bytes){.count = (uint32_t)samples.size}; /* with no capacity, it moves to grow */
    memcpy(&triples->at, &samples.data, sizeof samples.data);
    return true;
}

bool clv_take_rgb_light(clv_level *level, clv_span samples) {
    return take_triples(level, samples, &level->rgb_light);
}

bool clv_take_light_directions(clv_level *level, clv_span samples) {
    return take_triples(level, samples, &level->light_directions);
}

bool clv_take_hdr_light(clv_level *level, clv_span samples) {
    if (level->hdr_light.count || samples.size != sizeof(uint32_t) * level->light.count) return false;
    clv_indices words = {.count = level->light.count};
    if ((uintptr_t)samples.data % _Alignof(uint32_t) == 0)
        memcpy(&words.at, &samples.data, sizeof samples.data);
    else
        words.at = clv_duplicate(&level->arena, samples.data, samples.size);
    if (words.at) level->hdr_light = words;
    return words.at != NULL;
}

/* A channel is its 9 bits times 2 ^ (the exponent's 5 bits - HDR_BIAS). */
enum { HDR_BITS = 9, HDR_MOST = (1 << HDR_BITS) - 1, HDR_BIAS = 24, HDR_TOP_EXPONENT = 31 };

uint32_t clv_pack_hdr(clv_vec3 colour) {
    const double limit = ldexp(HDR_MOST, HDR_TOP_EXPONENT - HDR_BIAS);
    double channels[] = {colour.x, colour.y, colour.z}, most = 0;
    for (uint32_t i = 0; i < 3; i++) {
        channels[i] = channels[i] > 0 ? clv_min(channels[i], limit) : 0;
        most = clv_max(most, channels[i]);
    }
    if (most == 0) return 0;
    int exponent = 0;
    frexp(most, &exponent);
    exponent = exponent - HDR_BITS + HDR_BIAS > 0 ? exponent - HDR_BITS + HDR_BIAS : 0;
    if (ldexp(most, HDR_BIAS - exponent) + 0.5 >= HDR_MOST + 1) exponent++;
    const double scale = ldexp(1, HDR_BIAS - exponent);
    uint32_t packed = (uint32_t)exponent;
    for (uint32_t i = 3; i--;) packed = packed << HDR_BITS | (uint32_t)floor(channels[i] * scale + 0.5);
    return packed;
}

clv_vec3 clv_unpack_hdr(uint32_t packed) {
    const float scale = (float)(1u << (packed >> 3 * HDR_BITS)) / (1 << HDR_BIAS);
    return (clv_vec3){scale * (float)(packed & HDR_MOST), scale * (float)(packed >> HDR_BITS & HDR_MOST),
                      scale * (float)(packed >> 2 * HDR_BITS & HDR_MOST)};
}

void clv_light_bytes(clv_vec3 colour, uint8_t rgb[3]) {
    const clv_vec wide = clv_scale(clv_widen(colour), CLV_FULL_LIGHT);
    const double most = clv_max(clv_max(wide.x, wide.y), clv_max(wide.z, UINT8_MAX));
    for (uint32_t i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(clv_max(wide.at[i], 0) * UINT8_MAX / most + CLV_BYTE_ROUNDING);
}

void clv_sample_bytes(const clv_level *level, size_t sample, uint8_t rgb[3]) {
    if (level->rgb_light.count)
        memcpy(rgb, level->rgb_light.at + 3 * sample, 3);
    else if (level->hdr_light.count)
        clv_light_bytes(clv_unpack_hdr(level->hdr_light.at[sample]), rgb);
    else
        memset(rgb, level->light.at[sample], 3);
}

clv_vec3 clv_sample_colour(const clv_level *level, size_t sample) {
    if (level->hdr_light.count) return clv_unpack_hdr(level->hdr_light.at[sample]);
    uint8_t rgb[3];
    clv_sample_bytes(level, sample, rgb);
    return clv_narrow(clv_scale(clv_xyz(rgb[0], rgb[1], rgb[2]), 1.0 / CLV_FULL_LIGHT));
}

/* ---- directions ---- */

void clv_direction_axes(const clv_level *level, uint32_t face, clv_vec axes[3]) {
    const clv_face *found = &level->faces.at[face];
    const float *s = level->mappings.at[found->mapping].axes[0],
                *t = level->mappings.at[found->mapping].axes[1];
    axes[0] = clv_unit(clv_xyz(s[0], s[1], s[2]));
    axes[1] = clv_unit(clv_xyz(-t[0], -t[1], -t[2]));
    axes[2] = clv_scale(clv_node_plane(level, found->plane).normal, found->flipped ? -1 : 1);
}

/* A byte is HALF_BYTE * (1 + a component), rounded down. */
#define HALF_BYTE 128.0

void clv_pack_direction(const clv_vec axes[3], clv_vec direction, uint8_t bytes[3]) {
    clv_vec local =
        clv_xyz(clv_dot(direction, axes[0]), clv_dot(direction, axes[1]), clv_dot(direction, axes[2]));
    local = clv_length(local) > 0 ? clv_unit(local) : clv_xyz(0, 0, 1);
    for (uint32_t i = 0; i < 3; i++)
        bytes[i] = (uint8_t)clv_clamp(HALF_BYTE * (1 + local.at[i]), 0, UINT8_MAX);
}

/* By Cramer's rule, less the division that only scales. */
clv_vec clv_unpack_direction(const clv_vec axes[3], const uint8_t bytes[3]) {
    const double volume = clv_dot(clv_cross(axes[0], axes[1]), axes[2]);
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < 3; i++)
        sum =
            clv_along(sum, clv_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]), volume * (bytes[i] - HALF_BYTE));
    return clv_length(sum) > 0 ? clv_unit(sum) : axes[2];
}
