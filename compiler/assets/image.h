/* True-colour pictures, and the 8-bit textures that a .bsp needs them as. */
#ifndef CLV_ASSETS_IMAGE_H
#define CLV_ASSETS_IMAGE_H

#include "data/pictures/picture_file.h"

/* A pixel whose alpha is lower is a hole. */
enum { CLV_SOLID_ALPHA = 128 };

/* What a picture of this size takes in a .bsp: its true colours, and its 8-bit mipmaps. */
uint64_t clv_image_bytes_in_level(uint32_t width, uint32_t height);

clv_image clv_image_resized(clv_arena *arena, clv_image image, uint32_t width, uint32_t height);

/* Stretches a picture to multiples of 16, which engines want. */
clv_image clv_image_fit(clv_arena *arena, clv_image image);

/* A palette for one picture, from its most common shades. The colours that would glow stay black. */
clv_palette clv_image_palette(clv_image image);

/* In the palette's nearest colours. The picture must be fitted. */
clv_texture clv_image_to_texture(clv_arena *arena, clv_image image, const clv_palette *palette,
                                 bool has_holes);

#endif
