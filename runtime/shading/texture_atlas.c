#include "shading/texture_atlas.h"

#include "base/table.h"
#include "level/level.h"
#include "level/materials.h"
#include "render/bitmaps.h"
#include "render/face_textures.h"

#include <string.h>

enum { LIT_ALPHA = 128 };

typedef struct {
    const clv_level *level;
    const clv_looks *looks;
    uint32_t texture_count;
    clv_atlas_row *rows;
    uint32_t row_count;
} row_builder;

static bool has_two_layers(const clv_texture_info *info) {
    return info->surface == CLV_SURFACE_SKY && !(info->flags & CLV_TEXTURE_SKY_BOX) &&
           info->width == 2 * info->height;
}

static uint32_t layer_width(const clv_texture_info *info) {
    return has_two_layers(info) ? info->width / 2 : info->width;
}

static clv_atlas_rect tile_for(const clv_texture_info *info) {
    const uint32_t width = layer_width(info);
    return (clv_atlas_rect){.width = width + width / 2 + 4,
                            .height = info->height + 2 + 2 * clv_last_mip(width, info->height)};
}

/* The shader's `mipmap` finds the same place. */
static clv_texel_block mipmap_in(const clv_texel_block *tile, const clv_texel_block *whole, uint32_t mip) {
    const size_t x = mip ? whole->width + 2 : 0;
    const size_t y = mip ? whole->height - (whole->height >> (mip - 1)) + 2 * (mip - 1) : 0;
    return (clv_texel_block){tile->rgba + (y + 1) * tile->stride + 4 * (x + 1), whole->width >> mip,
                             whole->height >> mip, tile->stride};
}

static void repeat_into_border(const clv_texel_block *image) {
    const size_t row = (size_t)4 * image->width;
    for (uint32_t y = 0; y < image->height; y++) {
        uint8_t *start = image->rgba + y * image->stride;
        memcpy(start - 4, start + row - 4, 4);
        memcpy(start + row, start, 4);
    }
    uint8_t *first = image->rgba - 4, *last = first + (image->height - 1) * image->stride;
    memcpy(first - image->stride, last, row + 8);
    memcpy(last + image->stride, first, row + 8);
}

static void paint_mipmaps(const clv_texel_block *tile, const clv_texel_block *whole) {
    clv_texel_block larger = mipmap_in(tile, whole, 0);
    for (uint32_t y = 0; y < whole->height; y++)
        memcpy(larger.rgba + y * larger.stride, whole->rgba + y * whole->stride, (size_t)4 * whole->width);
    repeat_into_border(&larger);
    for (uint32_t mip = 1; mip <= clv_last_mip(whole->width, whole->height); mip++) {
        const clv_texel_block smaller = mipmap_in(tile, whole, mip);
        clv_halve(larger.rgba, larger.stride, &smaller);
        repeat_into_border(&smaller);
        larger = smaller;
    }
}

static void encode_alpha(uint8_t *rgba, const bool *glows, size_t count, bool has_holes) {
    for (size_t i = 0; i < count; i++, rgba += 4) {
        if (has_holes && rgba[3] < LIT_ALPHA)
            memset(rgba, 0, 4);
        else
            rgba[3] = glows[i] ? UINT8_MAX : LIT_ALPHA;
    }
}

const uint8_t *clv_texture_atlas_paint(clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                                       const clv_palette *palette, uint32_t tile) {
    const uint32_t texture = tile / 2;
    const bool is_near_layer = tile % 2;
    const clv_face_texture shown = clv_face_texture_of(level, looks, texture);
    const clv_texture_info info = shown.info;
    const clv_atlas_rect size = tile_for(&info);
    const size_t count = (size_t)info.width * info.height;
    uint8_t *pixels = CLV_ALLOC(scratch, uint8_t, 4 * count);
    uint8_t *painted = CLV_ZEROED(scratch, uint8_t, (size_t)4 * size.width * size.height);
    bool *glows = CLV_ZEROED(scratch, bool, count);
    if (!pixels || !painted || !glows) return NULL;
    clv_paint_face_texture(level, texture, &shown, palette, pixels, glows);
    encode_alpha(pixels, glows, count, info.surface == CLV_SURFACE_FENCE || is_near_layer);
    const size_t left = is_near_layer ? 0 : info.width - layer_width(&info);
    paint_mipmaps(
        &(clv_texel_block){painted, size.width, size.height, (size_t)4 * size.width},
        &(clv_texel_block){pixels + 4 * left, layer_width(&info), info.height, (size_t)4 * info.width});
    return painted;
}

static void set_frames(float frames[2], clv_range rows) {
    frames[0] = (float)rows.first;
    frames[1] = (float)rows.count;
}

static clv_atlas_row row_for(const clv_face_texture *shown, const clv_material_traits *traits,
                             const clv_atlas_rect *tile) {
    const clv_texture_info *info = &shown->info;
    const uint32_t width = layer_width(info);
    return (clv_atlas_row){(float)tile->x,
                           (float)tile->y,
                           (float)width,
                           (float)info->height,
                           (float)tile->page,
                           (float)clv_last_mip(width, info->height),
                           .liquid = traits->surface == CLV_SURFACE_LIQUID ? 1 + (float)traits->liquid : 0,
                           .alpha = 1 - info->transparency,
                           .flow = shown->flow,
                           .flow_period = shown->flow_period,
                           .warp = shown->warp,
                           .warp_rate = shown->warp_rate};
}

/* The rows of the level's frames come right after those of its textures. */
static void add_rows(row_builder *build, uint32_t texture, const clv_atlas_rect tiles[2]) {
    const clv_face_texture shown = clv_face_texture_of(build->level, build->looks, texture);
    const clv_texture_info info = shown.info;
    const clv_material *material = clv_material_at(build->level, texture);
    const clv_range still =
        has_two_layers(&info) ? (clv_range){build->row_count, 2} : (clv_range){texture, 1};
    for (uint32_t layer = 0; has_two_layers(&info) && layer < 2; layer++)
        build->rows[build->row_count++] = row_for(&shown, &material->traits, &tiles[layer]);
    build->rows[texture] = row_for(&shown, &material->traits, &tiles[0]);
    for (uint32_t i = 0; i < 2; i++) {
        const clv_range frames = material->frames[i];
        set_frames(build->rows[texture].frames[i],
                   frames.count && !(info.flags & CLV_TEXTURE_RANDOM_TILES)
                       ? (clv_range){build->texture_count + frames.first, frames.count}
                       : still);
    }
}

bool clv_texture_atlas_plan(clv_arena *arena, const clv_level *level, const clv_looks *looks,
                            clv_texture_atlas *materials) {
    const uint32_t count = level->materials.count + 1, frames = level->frames.count;
    clv_atlas_rect *tiles = CLV_ZEROED(arena, clv_atlas_rect, 2 * (size_t)count);
    /* Each texture has a row of its own, and two more if it is a sky with layers. */
    clv_atlas_row *rows = CLV_ZEROED(arena, clv_atlas_row, 3 * (size_t)count + frames);
    if (!tiles || !rows) return false;
    row_builder build = {level, looks, count, rows, .row_count = count + frames};
    for (size_t i = 0; i < count; i++) {
        const clv_texture_info info = clv_face_texture_of(level, looks, (uint32_t)i).info;
        tiles[2 * i] = tile_for(&info);
        if (has_two_layers(&info)) tiles[2 * i + 1] = tiles[2 * i];
    }
    clv_atlas atlas;
    if (!clv_atlas_pack(arena, tiles, 2 * count, &atlas)) return false;
    for (uint32_t i = 0; i < count; i++) add_rows(&build, i, &tiles[2 * (size_t)i]);
    for (uint32_t i = 0; i < frames; i++) rows[count + i] = rows[level->frames.at[i]];
    *materials = (clv_texture_atlas){atlas, rows, build.row_count, tiles, 2 * count};
    return true;
}

#define HASH_ARRAY(hash, array)                                                                              \
    clv_hash_mix(hash, clv_hash_bytes((array).at, (array).count * sizeof *(array).at))

uint64_t clv_texture_atlas_hash(const clv_level *level, const clv_looks *looks, const clv_palette *palette) {
    uint64_t hash = clv_hash_bytes(palette, palette ? sizeof *palette : 0);
    hash = clv_hash_mix(hash, level->dialect);
    hash = HASH_ARRAY(hash, level->palette);
    hash = HASH_ARRAY(hash, level->frames);
    hash = HASH_ARRAY(hash, level->true_colours.textures);
    hash = HASH_ARRAY(hash, level->true_colours.pixels);
    hash = HASH_ARRAY(hash, level->true_colours.finishes);
    hash = HASH_ARRAY(hash, level->true_colours.glows);
    CLV_EACH (const clv_material, material, level->materials) {
        const clv_texture *texture = &material->texture;
        const size_t texels = texture->mips[0] ? (size_t)texture->width * texture->height : 0;
        hash = clv_hash_mix(hash, (uint64_t)texture->width << 32 | texture->height);
        hash = clv_hash_mix(hash, clv_hash_bytes(&material->traits, sizeof material->traits));
        hash = clv_hash_mix(hash, clv_hash_bytes(material->frames, sizeof material->frames));
        hash = clv_hash_mix(hash, clv_hash_bytes(texture->mips[0], texels));
        hash = clv_hash_mix(
            hash, clv_hash_bytes(texture->palette, texture->palette ? sizeof *texture->palette : 0));
    }
    for (uint32_t i = 0; looks && i < level->materials.count; i++) {
        const clv_face_texture shown = clv_face_texture_of(level, looks, i);
        if (!shown.rgba) continue;
        hash = clv_hash_mix(hash, (uint64_t)i << 32 | shown.info.width);
        hash = clv_hash_mix(hash, clv_hash_bytes(shown.scale, sizeof shown.scale));
        hash =
            clv_hash_mix(hash, clv_hash_bytes(shown.rgba, (size_t)4 * shown.info.width * shown.info.height));
    }
    return hash | 1;
}
