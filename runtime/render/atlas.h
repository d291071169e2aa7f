/* Packs pictures of any sizes into the square pages of one array texture, so that any order of faces
 * is one draw call. */
#ifndef CLV_RENDER_ATLAS_H
#define CLV_RENDER_ATLAS_H

#include "base/arena.h"

typedef struct {
    uint32_t width, height;
    uint32_t x, y, page; /* filled in by packing */
} clv_atlas_rect;

typedef struct {
    uint32_t size, pages;
} clv_atlas;

/* At four to a texel. */
static inline uint64_t clv_atlas_bytes(clv_atlas atlas) {
    return UINT64_C(4) * atlas.size * atlas.size * atlas.pages;
}

/* False when memory runs out. */
bool clv_atlas_pack(clv_arena *arena, clv_atlas_rect *tiles, uint32_t count, clv_atlas *atlas);

#endif
