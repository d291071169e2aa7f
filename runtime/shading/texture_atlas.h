/* A level's textures as the shaders read them: an atlas, and a table that says where each one is.
 *
 * A picture's tile holds its whole chain of mipmaps: the first on the left, and the rest in a column to
 * its right. Each has a border of one texel that repeats it, so the shader can wrap any of them.
 * Alpha is 0 in a hole, where the colour is black too; 128 where light counts; and 255 where it glows. */
#ifndef CLV_SHADING_TEXTURE_ATLAS_H
#define CLV_SHADING_TEXTURE_ATLAS_H

#include "render/atlas.h"

#include <cleave/level.h>
#include <cleave/looks.h>

/* Four texels of a buffer texture. */
typedef struct {
    float x, y, width, height; /* the tile's corner, and the size of the first mipmap */
    float page, last_mip;
    float liquid; /* 0, or 1 + its clv_liquid */
    float alpha;
    /* The first row and the number of rows of its frames, then of its alternate ones. A sky's are its far
     * layer and its near one. */
    float frames[2][2];
    float flow, flow_period; /* texels a second along s, and so many texels that it looks the same again */
    float warp, warp_rate;   /* texels each way, and radians for each texel along the other axis */
} clv_atlas_row;

typedef struct {
    clv_atlas atlas;
    clv_atlas_row
        *rows; /* one for each texture, one for faces that name none, the frames, then layers of skies */
    uint32_t row_count;
    clv_atlas_rect *tiles; /* two for each texture: the second is empty, but for a sky's near layer */
    uint32_t tile_count;
} clv_texture_atlas;

/* In all of these, `looks` may be NULL. */

/* Lays the atlas out and fills in the table. False when memory runs out. */
bool clv_texture_atlas_plan(clv_arena *arena, const clv_level *level, const clv_looks *looks,
                            clv_texture_atlas *materials);

/* The texels of one tile that is not empty, row by row. NULL when memory runs out. */
const uint8_t *clv_texture_atlas_paint(clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                                       const clv_palette *palette, uint32_t tile);

/* Of all that the plan and the tiles depend on. It is never 0. */
uint64_t clv_texture_atlas_hash(const clv_level *level, const clv_looks *looks, const clv_palette *palette);

#endif
