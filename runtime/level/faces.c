#include "level/faces.h"

#include <string.h>

bool clv_mappings_align(const clv_mapping *a, const clv_mapping *b, const clv_texture *texture,
                        const clv_winding *polygon, double tolerance) {
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double size = clv_max(axis ? texture->height : texture->width, 1);
        double whole_repeats = 0;
        for (uint32_t i = 0; i < polygon->count; i++) {
            const clv_vec3 corner = clv_narrow(polygon->points[i]);
            const double shift = (double)clv_texel(a->axes[axis], corner) - clv_texel(b->axes[axis], corner);
            if (!i) whole_repeats = size * round(shift / size);
            if (fabs(shift - whole_repeats) > tolerance) return false;
        }
    }
    return true;
}

/* In a lit level a wall that no light reaches has no samples stored, and is black. A face whose
 * samples do not fit the lump has no lightmap. */
static bool is_lit(const clv_level *level, const clv_face *face, const clv_lightmap *lightmap) {
    if (!level->light.count || !lightmap->width ||
        level->mappings.at[face->mapping].flags & CLV_MAPPING_UNLIT)
        return false;
    if (lightmap->first_sample == CLV_NONE)
        return clv_face_material(level, face)->traits.surface != CLV_SURFACE_LIQUID;
    const uint64_t samples = (uint64_t)lightmap->width * lightmap->height * clv_style_count(lightmap);
    return lightmap->first_sample + samples <= level->light.count;
}

clv_face_info clv_level_face(const clv_level *level, uint32_t face) {
    if (face >= level->faces.count) return (clv_face_info){0};
    const clv_face *found = &level->faces.at[face];
    const clv_lightmap *lightmap = &level->lightmaps.at[face];
    const bool lit = is_lit(level, found, lightmap);
    const uint32_t element = level->face_sources.at[face].element;
    return (clv_face_info){
        .normal = clv_narrow(clv_scale(clv_node_plane(level, found->plane).normal, found->flipped ? -1 : 1)),
        .corner_count = found->corners.count,
        .texture = level->mappings.at[found->mapping].material,
        .light_width = lit ? lightmap->width : 0,
        .light_height = lit ? lightmap->height : 0,
        .style_count = lit && lightmap->first_sample != CLV_NONE ? clv_style_count(lightmap) : 0,
        .styles = {lightmap->styles[0], lightmap->styles[1], lightmap->styles[2], lightmap->styles[3]},
        .source_line = element == CLV_NONE ? 0 : level->elements.at[element].line,
    };
}

void clv_face_corners(const clv_level *level, uint32_t face, clv_corner *corners) {
    if (face >= level->faces.count) return;
    const clv_face *found = &level->faces.at[face];
    const clv_mapping *texture = &level->mappings.at[found->mapping];
    const clv_lightmap *light = &level->lightmaps.at[face];
    for (uint32_t i = 0; i < found->corners.count; i++) {
        const clv_vec3 position = clv_face_vertex(level, found, i);
        corners[i] = (clv_corner){position, clv_texel(texture->axes[0], position),
                                  clv_texel(texture->axes[1], position),
                                  clv_texel(light->axes[0], position) - light->first[0],
                                  clv_texel(light->axes[1], position) - light->first[1]};
    }
}

void clv_face_light(const clv_level *level, uint32_t face, uint8_t *rgb) {
    const clv_face_info info = clv_level_face(level, face);
    const size_t samples = (size_t)info.light_width * info.light_height;
    for (size_t i = 0; i < samples; i++) {
        uint32_t sums[3] = {0};
        for (uint32_t layer = 0; layer < info.style_count; layer++) {
            uint8_t own[3];
            clv_sample_bytes(level, level->lightmaps.at[face].first_sample + layer * samples + i, own);
            for (uint32_t j = 0; j < 3; j++) sums[j] += own[j];
        }
        for (uint32_t j = 0; j < 3; j++)
            rgb[3 * i + j] = (uint8_t)(sums[j] < UINT8_MAX ? sums[j] : UINT8_MAX);
    }
}

/* Empty where the face has no such layer. */
static clv_range samples_of(const clv_level *level, uint32_t face, uint32_t layer) {
    const clv_face_info info = clv_level_face(level, face);
    if (layer >= info.style_count) return (clv_range){0};
    const uint32_t count = info.light_width * info.light_height;
    return (clv_range){level->lightmaps.at[face].first_sample + layer * count, count};
}

void clv_face_light_layer(const clv_level *level, uint32_t face, uint32_t layer, uint8_t *rgb) {
    const clv_range samples = samples_of(level, face, layer);
    for (size_t i = 0; i < samples.count; i++) clv_sample_bytes(level, samples.first + i, rgb + 3 * i);
}

void clv_face_light_colours(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *colours) {
    const clv_range samples = samples_of(level, face, layer);
    for (size_t i = 0; i < samples.count; i++) colours[i] = clv_sample_colour(level, samples.first + i);
}

void clv_face_light_directions(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *directions) {
    const clv_range samples = samples_of(level, face, layer);
    const clv_bytes *stored = &level->light_directions;
    if (!samples.count) return;
    clv_vec axes[3];
    clv_direction_axes(level, face, axes);
    for (size_t i = 0; i < samples.count; i++)
        directions[i] = clv_narrow(
            stored->count ? clv_unpack_direction(axes, stored->at + 3 * (samples.first + i)) : axes[2]);
}
