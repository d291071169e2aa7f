/* Packs pictures of any sizes into the square pages of one array texture, so that any order of faces
 * is one draw call. */
#ifndef CLV_ATLAS_H
#define CLV_ATLAS_H

#include "base/arena.h"

typedef struct {
    uint32_t width, height;
    uint32_t x, y, page; /* filled in by packing */
} clv_tile;

typedef struct {
    uint32_t size, pages;
    uint32_t border; /* around each tile, whose corner is at a multiple of it too */
    uint8_t *rgba;   /* black at first */
} clv_atlas;

/* `border` is a power of two, or 0. False when memory runs out. */
bool clv_atlas_pack(clv_arena *arena, clv_tile *tiles, uint32_t count, uint32_t border, clv_atlas *atlas);

/* Copies a picture of 3 or 4 bytes a pixel to its tile, and repeats it into the border. */
void clv_atlas_fill(const clv_atlas *atlas, const clv_tile *tile, const uint8_t *pixels, size_t pixel_size);

#endif
