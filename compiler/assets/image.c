#include "assets/image.h"

#include "geometry/elementary.h"

#include <math.h>

/* Compiled here and kept private, so that a game may have its own stb. */
#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define pow(base, exponent) clv_power(base, exponent) /* for its sRGB curves */
#include <stb/stb_image_resize.h>

enum { SIZE_STEP = 16 };

static uint32_t fitted_size(uint32_t size) {
    return (size + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
}

uint64_t clv_image_bytes_in_level(uint32_t width, uint32_t height) {
    const uint64_t texels = (uint64_t)fitted_size(width) * fitted_size(height);
    return 4 * texels + texels * 4 / 3;
}

clv_image clv_image_fit(clv_arena *arena, clv_image image) {
    return clv_image_resized(arena, image, fitted_size(image.width), fitted_size(image.height));
}

clv_image clv_image_resized(clv_arena *arena, clv_image image, uint32_t width, uint32_t height) {
    if (width == image.width && height == image.height) return image;
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * width * height);
    if (rgba && !stbir_resize_uint8_generic(image.rgba, (int)image.width, (int)image.height, 0, rgba,
                                            (int)width, (int)height, 0, 4, 3, 0, STBIR_EDGE_WRAP,
                                            STBIR_FILTER_TRIANGLE, STBIR_COLORSPACE_LINEAR, NULL))
        arena->exhausted = true;
    return (clv_image){width, height, arena->exhausted ? NULL : rgba};
}

clv_palette clv_image_palette(clv_image image) {
    enum { SHADES = 1 << 12 }; /* by the high four bits of each channel */
    struct {
        float sum[3];
        uint32_t count;
    } shades[SHADES] = {0};
    for (const uint8_t *pixel = image.rgba; pixel < image.rgba + (size_t)4 * image.width * image.height;
         pixel += 4) {
        const uint32_t shade = (uint32_t)(pixel[0] >> 4 << 8 | pixel[1] >> 4 << 4 | pixel[2] >> 4);
        if (shades[shade].count++ >= UINT16_MAX) continue; /* a float counts that many exactly */
        for (uint32_t channel = 0; channel < 3; channel++)
            shades[shade].sum[channel] += (float)pixel[channel];
    }
    clv_palette palette = {0};
    for (uint32_t colour = 0; colour < CLV_FIRST_FULLBRIGHT; colour++) {
        uint32_t best = 0;
        for (uint32_t shade = 1; shade < SHADES; shade++)
            if (shades[shade].count > shades[best].count) best = shade;
        const uint32_t count = shades[best].count < UINT16_MAX ? shades[best].count : UINT16_MAX;
        for (uint32_t channel = 0; count && channel < 3; channel++)
            palette.rgb[colour][channel] = (uint8_t)(shades[best].sum[channel] / (float)count);
        shades[best].count = 0;
    }
    return palette;
}

/* Channels are weighted roughly as the eye does. Fullbright colours are left out, as they would glow. */
static uint8_t nearest_colour(const clv_palette *palette, const uint32_t rgb[3]) {
    uint8_t best = 0;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < CLV_FIRST_FULLBRIGHT; i++) {
        const int32_t r = palette->rgb[i][0] - (int32_t)rgb[0], g = palette->rgb[i][1] - (int32_t)rgb[1],
                      b = palette->rgb[i][2] - (int32_t)rgb[2];
        const int32_t distance = 3 * r * r + 4 * g * g + 2 * b * b;
        if (distance >= least) continue;
        least = distance;
        best = (uint8_t)i;
    }
    return best;
}

enum { CACHE_BITS = 12 };

/* Pictures repeat their colours, so matches are kept in a direct-mapped cache. */
typedef struct {
    const clv_palette *palette;
    bool has_holes;
    struct {
        uint32_t key; /* 0 for none */
        uint8_t index;
    } cache[1 << CACHE_BITS];
} matcher;

/* The palette index for the mean of a square of pixels, or a hole where most of them are. */
static uint8_t match_block(matcher *match, const clv_image *image, size_t left, size_t top, uint32_t size) {
    uint32_t sum[3] = {0}, solid = 0;
    for (uint32_t i = 0; i < size * size; i++) {
        const uint8_t *pixel = image->rgba + 4 * ((top + i / size) * image->width + left + i % size);
        if (match->has_holes && pixel[3] < CLV_SOLID_ALPHA) continue;
        for (uint32_t channel = 0; channel < 3; channel++) sum[channel] += pixel[channel];
        solid++;
    }
    if (!solid || 2 * solid < size * size) return CLV_HOLE;
    for (uint32_t channel = 0; channel < 3; channel++) sum[channel] /= solid;
    const uint32_t key = 1u << 24 | sum[0] << 16 | sum[1] << 8 | sum[2];
    const uint32_t slot = key * 2654435761u >> (32 - CACHE_BITS); /* Knuth's multiplicative hash */
    if (match->cache[slot].key != key) match->cache[slot].index = nearest_colour(match->palette, sum);
    match->cache[slot].key = key;
    return match->cache[slot].index;
}

clv_texture clv_image_to_texture(clv_arena *arena, clv_image image, const clv_palette *palette,
                                 bool has_holes) {
    matcher match = {.palette = palette, .has_holes = has_holes};
    clv_texture texture = {.width = image.width, .height = image.height};
    for (uint32_t mip = 0; mip < CLV_MIP_LEVELS; mip++) {
        const size_t width = image.width >> mip, count = width * (image.height >> mip);
        uint8_t *pixels = CLV_ALLOC(arena, uint8_t, count);
        for (size_t i = 0; pixels && i < count; i++)
            pixels[i] = match_block(&match, &image, i % width << mip, i / width << mip, 1u << mip);
        texture.mips[mip] = pixels;
    }
    return texture;
}
