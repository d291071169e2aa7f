/* Pictures on their way to a driver: mipmaps, and the faces of a sky's cube. */
#ifndef CLV_RENDER_BITMAPS_H
#define CLV_RENDER_BITMAPS_H

#include "base/arena.h"

#include <cleave/looks.h>

typedef struct {
    uint8_t *rgba;
    uint32_t width, height;
    size_t stride; /* bytes from row to row */
} clv_texel_block;

/* With no pixels where `looks` is NULL or lacks that image. */
clv_bitmap clv_looks_image(const clv_looks *looks, uint32_t image);

/* With no image and no shader where `looks` is NULL or lacks that texture. */
clv_look clv_looks_texture(const clv_looks *looks, uint32_t texture);

/* The last mipmap that has a texel along its shorter side. */
uint32_t clv_last_mip(uint32_t width, uint32_t height);

/* Each byte of `to` is the rounded mean of those of four texels. */
void clv_halve(const uint8_t *from, size_t stride, const clv_texel_block *to);

/* The longest side of any of a box's pictures, and at least 1. */
uint32_t clv_sky_box_size(const clv_looks *looks, const clv_sky_box *box);

/* Paints face 0 to 5 of an OpenGL cube map, to be looked up by a direction's x, z and y. */
void clv_paint_sky_face(const clv_looks *looks, const clv_sky_box *box, uint32_t face, uint32_t size,
                        uint8_t *rgba);

#endif
