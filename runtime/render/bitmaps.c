#include "render/bitmaps.h"

#include <string.h>

clv_bitmap clv_looks_image(const clv_looks *looks, uint32_t image) {
    const clv_bitmap found = looks && image < looks->image_count ? looks->images[image] : (clv_bitmap){0};
    return found.rgba && found.width && found.height ? found : (clv_bitmap){0};
}

clv_look clv_looks_texture(const clv_looks *looks, uint32_t texture) {
    return looks && texture < looks->texture_count ? looks->textures[texture] : (clv_look){.image = CLV_NONE};
}

uint32_t clv_last_mip(uint32_t width, uint32_t height) {
    uint32_t last = 0;
    while ((width >>= 1) && (height >>= 1)) last++;
    return last;
}

/* Every other byte of a texel, with room for a sum above each. */
static uint64_t spread(const uint8_t *texel) {
    uint32_t bytes = 0;
    memcpy(&bytes, texel, sizeof bytes);
    return (bytes | (uint64_t)bytes << 24) & UINT64_C(0x00FF00FF00FF00FF);
}

void clv_halve(const uint8_t *from, size_t stride, const clv_texel_block *to) {
    for (size_t y = 0; y < to->height; y++) {
        const uint8_t *upper = from + 2 * y * stride, *lower = upper + stride;
        uint8_t *out = to->rgba + y * to->stride;
        for (size_t x = 0; x < to->width; x++, upper += 8, lower += 8, out += 4) {
            const uint64_t sums = spread(upper) + spread(upper + 4) + spread(lower) + spread(lower + 4);
            const uint64_t means = (sums + UINT64_C(0x0002000200020002)) >> 2 & UINT64_C(0x00FF00FF00FF00FF);
            const uint32_t bytes = (uint32_t)(means | means >> 24);
            memcpy(out, &bytes, sizeof bytes);
        }
    }
}

uint32_t clv_sky_box_size(const clv_looks *looks, const clv_sky_box *box) {
    uint32_t size = 1;
    for (uint32_t side = 0; side < CLV_SKY_SIDES; side++) {
        const clv_bitmap image = clv_looks_image(looks, box->sides[side]);
        if (size < image.width) size = image.width;
        if (size < image.height) size = image.height;
    }
    return size;
}

/* The four walls are as OpenGL wants them. The top and the bottom join `rt`, and so are a quarter turn off.
 */
void clv_paint_sky_face(const clv_looks *looks, const clv_sky_box *box, uint32_t face, uint32_t size,
                        uint8_t *rgba) {
    static const uint32_t sides[] = {CLV_SKY_RT, CLV_SKY_LF, CLV_SKY_UP, CLV_SKY_DN, CLV_SKY_BK, CLV_SKY_FT};
    static const uint8_t black[4] = {0, 0, 0, UINT8_MAX};
    const uint32_t side = sides[face];
    clv_bitmap image = clv_looks_image(looks, box->sides[side]);
    if (!image.rgba) image = (clv_bitmap){1, 1, black};
    const uint64_t across = ((uint64_t)image.width << 32) / size,
                   down = ((uint64_t)image.height << 32) / size;
    for (size_t y = 0; y < size; y++) {
        for (size_t x = 0; x < size; x++, rgba += 4) {
            const size_t s = side == CLV_SKY_UP ? size - 1 - y : side == CLV_SKY_DN ? y : x;
            const size_t t = side == CLV_SKY_UP ? x : side == CLV_SKY_DN ? size - 1 - x : y;
            const size_t column = (s * across + across / 2) >> 32, row = (t * down + down / 2) >> 32;
            memcpy(rgba, image.rgba + 4 * (row * image.width + column), 4);
        }
    }
}
