#include "level/surface.h"

#include "base/text.h"

#include <string.h>

/* The size given to a texture that a file lacks, and of the squares that stand in for its pixels. */
enum { ABSENT_SIZE = 64, CHECKER_SIZE = 8 };

/* Colours of the palette: a clear part of the sky, and the first that is full-bright. */
enum { CLEAR_SKY = 0, FIRST_GLOWING = 224 };

clv_surface clv_surface_of_name(const char *name) {
    if (*name == '*') return CLV_SURFACE_LIQUID;
    if (*name == '{') return CLV_SURFACE_FENCE;
    return clv_name_starts(name, "sky") ? CLV_SURFACE_SKY : CLV_SURFACE_WALL;
}

clv_light_grid clv_face_light_grid(const clv_level *level, uint32_t face) {
    const clv_face *found = &level->faces.at[face];
    const clv_mapping *mapping = &level->mappings.at[level->face_sources.at[face].light_mapping];
    clv_light_grid grid = {0};
    clv_interval texels[2] = {{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < found->edges.count; i++) {
        const clv_vec3 corner = clv_face_vertex(level, found, i);
        for (uint32_t axis = 0; axis < 2; axis++) {
            const double texel = clv_texel(mapping->axes[axis], corner);
            texels[axis] =
                (clv_interval){clv_min(texels[axis].low, texel), clv_max(texels[axis].high, texel)};
        }
    }
    for (uint32_t axis = 0; axis < 2 && found->edges.count; axis++) {
        grid.first[axis] = floor(texels[axis].low / CLV_LUXEL);
        grid.size[axis] = ceil(texels[axis].high / CLV_LUXEL) - grid.first[axis] + 1;
    }
    return grid;
}

static uint32_t style_count(const clv_face *face) {
    uint32_t count = 0;
    while (count < CLV_FACE_STYLES && face->styles[count] != CLV_NO_STYLE) count++;
    return count;
}

/* In a lit level a wall that no light reaches has no samples stored, and is black. A face whose
 * samples do not fit the lump, as with lightmap scales that we do not read, has no lightmap. */
static bool has_lightmap(const clv_level *level, const clv_face *face, const clv_light_grid *grid) {
    const clv_mapping *mapping = &level->mappings.at[face->mapping];
    if (!level->light.count || mapping->flags & CLV_MAPPING_UNLIT) return false;
    if (!clv_light_grid_fits(grid)) return false;
    if (face->light == CLV_NONE)
        return clv_level_texture(level, mapping->texture).surface != CLV_SURFACE_LIQUID;
    return face->light + grid->size[0] * grid->size[1] * style_count(face) <= level->light.count;
}

clv_face_info clv_level_face(const clv_level *level, uint32_t face) {
    if (face >= level->faces.count) return (clv_face_info){0};
    const clv_face *found = &level->faces.at[face];
    const clv_light_grid grid = clv_face_light_grid(level, face);
    const bool lit = has_lightmap(level, found, &grid);
    const uint32_t element = level->face_sources.at[face].element;
    return (clv_face_info){
        .normal = clv_narrow(clv_scale(clv_node_plane(level, found->plane).normal, found->flipped ? -1 : 1)),
        .corner_count = found->edges.count,
        .texture = level->mappings.at[found->mapping].texture,
        .light_width = lit ? (uint32_t)grid.size[0] : 0,
        .light_height = lit ? (uint32_t)grid.size[1] : 0,
        .style_count = lit && found->light != CLV_NONE ? style_count(found) : 0,
        .styles = {found->styles[0], found->styles[1], found->styles[2], found->styles[3]},
        .source_line = element == CLV_NONE ? 0 : level->elements.at[element].line,
    };
}

void clv_face_corners(const clv_level *level, uint32_t face, clv_corner *corners) {
    if (face >= level->faces.count) return;
    const clv_face *found = &level->faces.at[face];
    const clv_mapping *texture = &level->mappings.at[found->mapping];
    const clv_mapping *light = &level->mappings.at[level->face_sources.at[face].light_mapping];
    const clv_light_grid grid = clv_face_light_grid(level, face);
    for (uint32_t i = 0; i < found->edges.count; i++) {
        const clv_vec3 position = clv_face_vertex(level, found, i);
        corners[i] = (clv_corner){position, clv_texel(texture->axes[0], position),
                                  clv_texel(texture->axes[1], position),
                                  clv_texel(light->axes[0], position) / CLV_LUXEL - (float)grid.first[0],
                                  clv_texel(light->axes[1], position) / CLV_LUXEL - (float)grid.first[1]};
    }
}

void clv_face_light(const clv_level *level, uint32_t face, uint8_t *rgb) {
    const clv_face_info info = clv_level_face(level, face);
    const size_t samples = (size_t)info.light_width * info.light_height;
    if (!samples) return;
    const clv_face *found = &level->faces.at[face];
    const uint32_t styles = found->light == CLV_NONE ? 0 : style_count(found);
    for (size_t i = 0; i < 3 * samples; i++) {
        uint32_t sum = 0;
        for (uint32_t style = 0; style < styles; style++) {
            const size_t first = found->light + style * samples;
            sum +=
                level->rgb_light.count ? level->rgb_light.at[3 * first + i] : level->light.at[first + i / 3];
        }
        rgb[i] = (uint8_t)(sum < UINT8_MAX ? sum : UINT8_MAX);
    }
}

void clv_face_light_layer(const clv_level *level, uint32_t face, uint32_t layer, uint8_t *rgb) {
    const clv_face_info info = clv_level_face(level, face);
    if (layer >= info.style_count) return;
    const size_t samples = (size_t)info.light_width * info.light_height;
    const size_t first = level->faces.at[face].light + layer * samples;
    if (level->rgb_light.count)
        memcpy(rgb, level->rgb_light.at + 3 * first, 3 * samples);
    else
        for (size_t i = 0; i < samples; i++) memset(rgb + 3 * i, level->light.at[first + i], 3);
}

clv_texture_info clv_level_texture(const clv_level *level, uint32_t texture) {
    if (texture >= level->textures.count)
        return (clv_texture_info){"", ABSENT_SIZE, ABSENT_SIZE, CLV_SURFACE_WALL};
    const clv_texture *found = &level->textures.at[texture];
    return (clv_texture_info){found->name, found->width ? found->width : ABSENT_SIZE,
                              found->height ? found->height : ABSENT_SIZE, clv_surface_of_name(found->name)};
}

clv_palette clv_own_palette(void) {
    static const uint8_t brightest[16][3] = {
        {240, 240, 240}, {150, 116, 80},  {140, 144, 196}, {112, 112, 32},  {140, 24, 20},   {170, 112, 44},
        {232, 150, 70},  {224, 176, 148}, {168, 136, 160}, {184, 124, 152}, {216, 196, 180}, {112, 136, 120},
        {250, 232, 48},  {48, 56, 240},   {250, 150, 64},  {255, 196, 150},
    };
    clv_palette palette;
    for (uint32_t i = 0; i < 256; i++) {
        const uint32_t shade = i >= 128 && i < 224 ? 16 - i % 16 : i % 16 + (i >= 224 ? 5u : i >= 16);
        for (uint32_t channel = 0; channel < 3; channel++)
            palette.rgb[i][channel] = (uint8_t)(brightest[i / 16][channel] * shade / (i >= 224 ? 20 : 16));
    }
    return palette;
}

static const uint32_t *true_colours(const clv_level *level, uint32_t texture) {
    CLV_EACH (const clv_true_colour, own, level->true_colours.textures)
        if (own->texture == texture) return level->true_colours.pixels.at + own->first;
    return NULL;
}

static const uint8_t *palette_colours(const clv_level *level, uint32_t texture) {
    return texture < level->textures.count ? level->textures.at[texture].mips[0] : NULL;
}

void clv_texture_pixels(const clv_level *level, uint32_t texture, const clv_palette *palette, uint8_t *rgba) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const uint32_t *exact = true_colours(level, texture);
    if (exact) {
        memcpy(rgba, exact, (size_t)4 * info.width * info.height);
        for (uint32_t i = 0; info.surface == CLV_SURFACE_SKY && i < info.width * info.height; i++, rgba += 4)
            if (i % info.width < info.width / 2 && !(rgba[0] | rgba[1] | rgba[2])) rgba[3] = 0;
        return;
    }
    const uint8_t *pixels = palette_colours(level, texture);
    const clv_palette own = clv_own_palette();
    if (!palette) palette = level->palette.count ? level->palette.at : &own;
    for (uint32_t i = 0; i < info.width * info.height; i++, rgba += 4) {
        if (pixels)
            memcpy(rgba, palette->rgb[pixels[i]], 3);
        else
            memset(rgba, (i % info.width / CHECKER_SIZE + i / info.width / CHECKER_SIZE) % 2 ? 150 : 110, 3);
        const bool clear = pixels && (info.surface == CLV_SURFACE_SKY
                                          ? pixels[i] == CLEAR_SKY && i % info.width < info.width / 2
                                          : pixels[i] == CLV_HOLE && info.surface == CLV_SURFACE_FENCE);
        rgba[3] = clear ? 0 : UINT8_MAX;
    }
}

void clv_texture_glow(const clv_level *level, uint32_t texture, bool *glows) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const uint8_t *pixels = true_colours(level, texture) ? NULL : palette_colours(level, texture);
    for (size_t i = 0; i < (size_t)info.width * info.height; i++)
        glows[i] = pixels && pixels[i] >= FIRST_GLOWING;
}
