#include "render/face_textures.h"

#include "base/table.h"
#include "level/level.h"
#include "render/bitmaps.h"

#include <string.h>

/* In the level's texels. */
#define WARP_REACH 8.0f
#define WARP_PERIOD 128.0f
#define QUAKE2_LIQUID_SIZE 64.0f

/* In repeats a second. */
#define QUAKE2_FLOW 1.6f
#define QUAKE2_LIQUID_FLOW 0.5f

static void take_image(clv_face_texture *shown, const clv_looks *looks, uint32_t texture) {
    const clv_look look = clv_looks_texture(looks, texture);
    const clv_bitmap image = clv_looks_image(looks, look.image);
    if (!image.rgba || image.width > CLV_MAX_TEXTURE || image.height > CLV_MAX_TEXTURE) return;
    shown->rgba = image.rgba;
    shown->info.width = image.width;
    shown->info.height = image.height;
    if (look.texel_width) shown->scale[0] = (float)image.width / (float)look.texel_width;
    if (look.texel_height) shown->scale[1] = (float)image.height / (float)look.texel_height;
}

clv_face_texture clv_face_texture_of(const clv_level *level, const clv_looks *looks, uint32_t texture) {
    clv_face_texture shown = {clv_level_texture(level, texture), .scale = {1, 1}};
    take_image(&shown, looks, texture);
    const clv_texture_info *info = &shown.info;
    const bool is_quake2 = level->dialect == CLV_DIALECT_QUAKE2;
    const bool warps = info->surface == CLV_SURFACE_LIQUID || info->flags & CLV_TEXTURE_WARPED;
    if (warps && is_quake2) { /* whatever its size */
        shown.scale[0] = (float)info->width / QUAKE2_LIQUID_SIZE;
        shown.scale[1] = (float)info->height / QUAKE2_LIQUID_SIZE;
    }
    if (warps) {
        shown.warp = WARP_REACH * shown.scale[0];
        shown.warp_rate = (float)(2 * M_PI / WARP_PERIOD) / shown.scale[0];
    }
    /* Half-Life's speed is its model's, in the level's texels a second. */
    if (info->flags & CLV_TEXTURE_FLOWING)
        shown.flow =
            is_quake2 ? -(float)info->width * (warps ? QUAKE2_LIQUID_FLOW : QUAKE2_FLOW) : -shown.scale[0];
    shown.flow_period = (float)info->width * (warps ? WARP_PERIOD / QUAKE2_LIQUID_SIZE : 1);
    shown.is_unlit = level->dialect != CLV_DIALECT_QUAKE &&
                     (warps || (info->transparency > 0 && level->dialect != CLV_DIALECT_HALF_LIFE));
    return shown;
}

void clv_paint_face_texture(const clv_level *level, uint32_t texture, const clv_face_texture *shown,
                            const clv_palette *palette, uint8_t *rgba, bool *glows) {
    if (shown->rgba) {
        memcpy(rgba, shown->rgba, (size_t)4 * shown->info.width * shown->info.height);
        return;
    }
    clv_texture_pixels(level, texture, palette, rgba);
    if (shown->info.surface != CLV_SURFACE_SKY) clv_texture_glow(level, texture, glows);
}

uint32_t clv_tile_of_face(const clv_level *level, uint32_t face, uint32_t texture) {
    const clv_material *material = clv_material_at(level, texture);
    const clv_range tiles = material->frames[0];
    if (!(material->traits.texture_flags & CLV_TEXTURE_RANDOM_TILES) || !tiles.count) return texture;
    return level->frames.at[tiles.first + (clv_hash_mix(0, face) >> 8) % tiles.count];
}

float clv_frames_a_second(const clv_level *level) {
    if (level->dialect == CLV_DIALECT_QUAKE2) return 2;
    return level->dialect == CLV_DIALECT_HALF_LIFE ? 10 : 5;
}
