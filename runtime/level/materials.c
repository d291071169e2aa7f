#include "level/materials.h"

#include "level/level.h"

#include <string.h>

/* What stands in for a texture that a file lacks: its size, and its squares and their two greys. */
enum { ABSENT_SIZE = 64, CHECKER_SIZE = 8, CHECKER_DARK = 110, CHECKER_LIGHT = 150 };

/* Places in the palette: a clear part of the sky, and where ramps start to run from light to dark. */
enum { CLEAR_SKY = 0, FIRST_FALLING = 128, RAMP = 16 };

const clv_material *clv_material_at(const clv_level *level, uint32_t material) {
    static const clv_material absent = {.name = ""};
    return material < level->materials.count ? &level->materials.at[material] : &absent;
}

clv_texture_info clv_level_texture(const clv_level *level, uint32_t texture) {
    const clv_material *material = clv_material_at(level, texture);
    const uint32_t width = material->texture.width, height = material->texture.height;
    return (clv_texture_info){
        material->name,           width ? width : ABSENT_SIZE,    height ? height : ABSENT_SIZE,
        material->traits.surface, material->traits.texture_flags, material->traits.transparency};
}

/* The first ramp starts at black, and no full-bright colour is dark. */
static uint8_t shade_of(uint32_t brightest, uint32_t colour) {
    const uint32_t step = colour % RAMP;
    if (colour >= CLV_FIRST_FULLBRIGHT) return (uint8_t)(brightest * (step + 5) / (RAMP + 4));
    if (colour >= FIRST_FALLING) return (uint8_t)(brightest * (RAMP - step) / RAMP);
    return (uint8_t)(brightest * (step + (colour >= RAMP)) / RAMP);
}

clv_palette clv_own_palette(void) {
    static const uint8_t brightest[16][3] = {
        {240, 240, 240}, {150, 116, 80},  {140, 144, 196}, {112, 112, 32},  {140, 24, 20},   {170, 112, 44},
        {232, 150, 70},  {224, 176, 148}, {168, 136, 160}, {184, 124, 152}, {216, 196, 180}, {112, 136, 120},
        {250, 232, 48},  {48, 56, 240},   {250, 150, 64},  {255, 196, 150},
    };
    clv_palette palette;
    for (uint32_t colour = 0; colour < CLV_COUNT_OF(palette.rgb); colour++)
        for (uint32_t channel = 0; channel < 3; channel++)
            palette.rgb[colour][channel] = shade_of(brightest[colour / RAMP][channel], colour);
    return palette;
}

static const uint32_t *true_colours(const clv_level *level, uint32_t texture) {
    CLV_EACH (const clv_true_colour, own, level->true_colours.textures)
        if (own->material == texture) return level->true_colours.pixels.at + own->first;
    return NULL;
}

static const uint8_t *palette_colours(const clv_level *level, uint32_t texture) {
    return clv_material_at(level, texture)->texture.mips[0];
}

static const clv_palette *texture_palette(const clv_level *level, uint32_t texture) {
    return clv_material_at(level, texture)->texture.palette;
}

static bool is_near_sky(const clv_texture_info *info, uint32_t texel) {
    return info->surface == CLV_SURFACE_SKY && !(info->flags & CLV_TEXTURE_SKY_BOX) &&
           texel % info->width < info->width / 2;
}

static void copy_true_colours(const clv_texture_info *info, const uint32_t *pixels, uint8_t *rgba) {
    memcpy(rgba, pixels, (size_t)4 * info->width * info->height);
    for (uint32_t i = 0; i < info->width * info->height; i++, rgba += 4) {
        if (is_near_sky(info, i) && !(rgba[0] | rgba[1] | rgba[2])) rgba[3] = 0;
        if (info->transparency > 0) rgba[3] = UINT8_MAX;
    }
}

static void look_up_colours(const clv_texture_info *info, const uint8_t *pixels, const clv_palette *palette,
                            uint8_t *rgba) {
    for (uint32_t i = 0; i < info->width * info->height; i++, rgba += 4) {
        const bool clear = (pixels[i] == CLEAR_SKY && is_near_sky(info, i)) ||
                           (pixels[i] == CLV_HOLE && info->surface == CLV_SURFACE_FENCE);
        memcpy(rgba, palette->rgb[pixels[i]], 3);
        rgba[3] = clear ? 0 : UINT8_MAX;
    }
}

static void draw_checker(const clv_texture_info *info, uint8_t *rgba) {
    for (uint32_t y = 0; y < info->height; y++) {
        for (uint32_t x = 0; x < info->width; x++, rgba += 4) {
            memset(rgba, (x / CHECKER_SIZE + y / CHECKER_SIZE) % 2 ? CHECKER_LIGHT : CHECKER_DARK, 3);
            rgba[3] = UINT8_MAX;
        }
    }
}

void clv_texture_pixels(const clv_level *level, uint32_t texture, const clv_palette *palette, uint8_t *rgba) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const uint32_t *exact = true_colours(level, texture);
    const uint8_t *indexed = palette_colours(level, texture);
    if (exact) {
        copy_true_colours(&info, exact, rgba);
    } else if (indexed && texture_palette(level, texture)) {
        look_up_colours(&info, indexed, texture_palette(level, texture), rgba);
    } else if (indexed) {
        const clv_palette fallback = level->palette.count ? level->palette.at[0] : clv_own_palette();
        look_up_colours(&info, indexed, palette ? palette : &fallback, rgba);
    } else {
        draw_checker(&info, rgba);
    }
}

void clv_texture_glow(const clv_level *level, uint32_t texture, bool *glows) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const uint8_t *pixels = true_colours(level, texture) || texture_palette(level, texture)
                                ? NULL
                                : palette_colours(level, texture);
    for (size_t i = 0; i < (size_t)info.width * info.height; i++)
        glows[i] = pixels && pixels[i] >= CLV_FIRST_FULLBRIGHT;
    CLV_EACH (const clv_finish, finish, level->true_colours.finishes) {
        if (finish->material != texture || finish->first_glow == CLV_NONE) continue;
        for (size_t i = 0; i < (size_t)info.width * info.height; i++)
            glows[i] = level->true_colours.glows.at[finish->first_glow + i];
    }
}

void clv_apply_finishes(clv_level *level) {
    CLV_EACH (const clv_finish, finish, level->true_colours.finishes) {
        if (finish->material >= level->materials.count || !(finish->transparency > 0)) continue;
        clv_material_traits *traits = &level->materials.at[finish->material].traits;
        traits->surface = CLV_SURFACE_WALL;
        traits->transparency = finish->transparency;
    }
}
