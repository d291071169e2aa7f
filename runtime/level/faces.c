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
    clv_face_info info = {
        .normal = clv_narrow(clv_scale(clv_node_plane(level, found->plane).normal, found->flipped ? -1 : 1)),
        .corner_count = found->corners.count,
        .texture = level->mappings.at[found->mapping].material,
        .light_width = lit ? lightmap->width : 0,
        .light_height = lit ? lightmap->height : 0,
        .style_count = lit && lightmap->first_sample != CLV_NONE ? clv_style_count(lightmap) : 0,
        .styles = {lightmap->styles[0], lightmap->styles[1], lightmap->styles[2], lightmap->styles[3]},
        .source_line = element == CLV_NONE ? 0 : level->elements.at[element].line,
        .draw_surface = clv_surface_of_face(level, face),
    };
    if (info.draw_surface == CLV_NONE) return info;
    const clv_page_rect rect = clv_face_page_rect(level, face);
    info.light_width = rect.size[0];
    info.light_height = rect.size[1];
    info.style_count = rect.size[0] > 0;
    return info;
}

static void write_triangle_corners(const clv_level *level, uint32_t face, clv_corner *corners) {
    const clv_face *found = &level->faces.at[face];
    const clv_texture_info texture = clv_level_texture(level, level->mappings.at[found->mapping].material);
    const clv_page_rect rect = clv_face_page_rect(level, face);
    for (uint32_t i = 0; i < found->corners.count; i++) {
        const clv_vertex_attributes *own = &level->surfaces.attributes.at[clv_corner_vertex(level, found, i)];
        float luxel[2] = {0};
        for (uint32_t axis = 0; axis < 2 && rect.size[0]; axis++)
            luxel[axis] =
                (float)clv_clamp((double)own->light[axis] * level->light_pages.size - 0.5 - rect.first[axis],
                                 0, rect.size[axis] - 1);
        corners[i] = (clv_corner){clv_face_vertex(level, found, i), own->texture[0] * (float)texture.width,
                                  own->texture[1] * (float)texture.height, luxel[0], luxel[1]};
    }
}

void clv_face_corners(const clv_level *level, uint32_t face, clv_corner *corners) {
    if (face >= level->faces.count) return;
    if (level->surfaces.all.count) {
        write_triangle_corners(level, face, corners);
        return;
    }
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

/* One layer of a face's lightmap: some of the level's samples, or a part of a page. */
typedef struct {
    clv_range samples; /* empty where the face has no such layer */
    clv_page_rect rect;
} light_layer;

static light_layer layer_of(const clv_level *level, uint32_t face, uint32_t layer) {
    const clv_face_info info = clv_level_face(level, face);
    if (layer >= info.style_count) return (light_layer){0};
    const uint32_t count = info.light_width * info.light_height;
    return (light_layer){{level->lightmaps.at[face].first_sample + layer * count, count},
                         clv_face_page_rect(level, face)};
}

static clv_vec3 luxel_colour(const clv_level *level, const light_layer *layer, size_t luxel) {
    if (!layer->rect.size[0]) return clv_sample_colour(level, layer->samples.first + luxel);
    const uint8_t *rgb = clv_page_luxel(level, &layer->rect, luxel);
    return clv_narrow(
        clv_scale(clv_xyz(rgb[0], rgb[1], rgb[2]), 1.0 / clv_level_conventions(level).full_light));
}

static void luxel_bytes(const clv_level *level, const light_layer *layer, size_t luxel, uint8_t rgb[3]) {
    if (layer->rect.size[0])
        clv_light_bytes(luxel_colour(level, layer, luxel), rgb);
    else
        clv_sample_bytes(level, layer->samples.first + luxel, rgb);
}

void clv_face_light(const clv_level *level, uint32_t face, uint8_t *rgb) {
    const clv_face_info info = clv_level_face(level, face);
    const light_layer first = layer_of(level, face, 0);
    const size_t samples = (size_t)info.light_width * info.light_height;
    for (size_t i = 0; i < samples; i++) {
        uint32_t sums[3] = {0};
        for (uint32_t layer = 0; layer < info.style_count; layer++) {
            uint8_t own[3];
            luxel_bytes(level, &first, layer * samples + i, own);
            for (uint32_t j = 0; j < 3; j++) sums[j] += own[j];
        }
        for (uint32_t j = 0; j < 3; j++)
            rgb[3 * i + j] = (uint8_t)(sums[j] < UINT8_MAX ? sums[j] : UINT8_MAX);
    }
}

void clv_face_light_layer(const clv_level *level, uint32_t face, uint32_t layer, uint8_t *rgb) {
    const light_layer own = layer_of(level, face, layer);
    for (size_t i = 0; i < own.samples.count; i++) luxel_bytes(level, &own, i, rgb + 3 * i);
}

void clv_face_light_colours(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *colours) {
    const light_layer own = layer_of(level, face, layer);
    for (size_t i = 0; i < own.samples.count; i++) colours[i] = luxel_colour(level, &own, i);
}

void clv_face_light_directions(const clv_level *level, uint32_t face, uint32_t layer, clv_vec3 *directions) {
    light_layer own = layer_of(level, face, layer);
    if (!own.samples.count) return;
    clv_vec axes[3];
    clv_direction_axes(level, face, axes);
    const clv_vec normal = axes[2];
    const bool in_page = own.rect.size[0] && level->light_pages.deluxe;
    for (uint32_t axis = 0; in_page && axis < 3; axis++) axes[axis] = clv_axis(axis);
    own.rect.page |= 1; /* the next has the directions */
    const clv_bytes *stored = &level->light_directions;
    for (size_t i = 0; i < own.samples.count; i++) {
        const uint8_t *bytes = in_page         ? clv_page_luxel(level, &own.rect, i)
                               : stored->count ? stored->at + 3 * (own.samples.first + i)
                                               : NULL;
        directions[i] = clv_narrow(bytes ? clv_unpack_direction(axes, bytes) : normal);
    }
}
