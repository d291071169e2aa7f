/* Where each face's lightmap lies on it and in the level's samples, and what a sample holds. */
#ifndef CLV_LEVEL_LIGHTMAPS_H
#define CLV_LEVEL_LIGHTMAPS_H

#include "base/span.h"
#include "geometry/vec.h"

#include <cleave/level.h>

enum {
    CLV_FACE_STYLES = 4,    /* layers of one lightmap */
    CLV_NO_STYLE = 255,     /* ends a lightmap's styles */
    CLV_MAX_LIGHTMAP = 256, /* luxels along a side; no engine takes more */
    CLV_FULL_LIGHT = 128,   /* the byte that shows a texture as it is */
    CLV_MAX_LUXEL_SHIFT = 15,
};

/* Bits of a level's light_storage. */
enum {
    CLV_OMITS_GREY = 1 << 0, /* from the file, which then has only colours */
    CLV_OMITS_LIT = 1 << 1,  /* these three are about the files beside it */
    CLV_HAS_HDR_LIT = 1 << 2,
    CLV_HAS_LUX = 1 << 3,
    CLV_DENSITY_AS_READ = 1 << 4, /* the extra lumps or a key say it already */
};

/* A point's place in luxels is s = dot(axes[0], position) + axes[0][3] - first[0], and t likewise. */
typedef struct {
    float axes[2][4], first[2];
    uint16_t width, height; /* its extents, or 0 where they would be too large */
    uint32_t first_sample;  /* or CLV_NONE; a layer for each style follows */
    uint8_t styles[CLV_FACE_STYLES];
} clv_lightmap;

static inline uint32_t clv_style_count(const clv_lightmap *lightmap) {
    uint32_t count = 0;
    while (count < CLV_FACE_STYLES && lightmap->styles[count] != CLV_NO_STYLE) count++;
    return count;
}

/* The log2 of so many texels to a luxel, rounded down and within its limits. */
static inline uint8_t clv_luxel_shift(double texels) {
    uint8_t shift = 0;
    while (shift < CLV_MAX_LUXEL_SHIFT && (2u << shift) <= texels) shift++;
    return shift;
}

/* Sets a lightmap's extents, for a luxel at each whole number along its axes. False where it is too large. */
bool clv_fit_lightmap(const clv_level *level, uint32_t face, clv_lightmap *lightmap);

/* The same, with axes that put a luxel at each multiple of so many texels. */
bool clv_lay_out_lightmap(const clv_level *level, uint32_t face, uint32_t texels_per_luxel,
                          clv_lightmap *lightmap);

/* Lays out every lightmap that its file did not, for a format whose own have that many texels to a luxel. */
void clv_lay_out_lightmaps(clv_level *level, uint32_t texels_per_luxel);

/* The lightmap that an engine draws if it knows only the format's own density. */
const clv_lightmap *clv_plain_lightmap(const clv_level *level, uint32_t face);

/* Leaves the format's own layout, and drops all else. */
void clv_remove_light(clv_level *level);

/* ---- samples ---- */

/* These use a file's bytes in place where they can, so those must last as long as the level. False, and no
 * change, where the level has that kind already, the size does not fit its samples or memory runs out. */
bool clv_take_rgb_light(clv_level *level, clv_span samples);
bool clv_take_hdr_light(clv_level *level, clv_span samples);
bool clv_take_light_directions(clv_level *level, clv_span samples);

/* Three numbers of 9 bits, red lowest, under an exponent of 5: OpenGL's RGB9_E5. */
uint32_t clv_pack_hdr(clv_vec3 colour);
clv_vec3 clv_unpack_hdr(uint32_t packed);

/* A colour whose full light is 1, as bytes. Past 255 the channels are scaled down together. */
void clv_light_bytes(clv_vec3 colour, uint8_t rgb[3]);

/* The grey lump has each sample's brightest channel. */
static inline uint8_t clv_brightest(const uint8_t rgb[3]) {
    const uint8_t most = rgb[0] > rgb[1] ? rgb[0] : rgb[1];
    return most > rgb[2] ? most : rgb[2];
}

/* One sample, from the best that the level has. Full light is 1. */
clv_vec3 clv_sample_colour(const clv_level *level, size_t sample);
void clv_sample_bytes(const clv_level *level, size_t sample, uint8_t rgb[3]);

/* The axes that a face's directions are stored along: its texture's s, its texture's -t, and its normal. Each
 * is a unit vector or zero. They need not be square to each other. */
void clv_direction_axes(const clv_level *level, uint32_t face, clv_vec axes[3]);

/* Between a vector in the world and three bytes. Unpacking gives a unit vector. */
void clv_pack_direction(const clv_vec axes[3], clv_vec direction, uint8_t bytes[3]);
clv_vec clv_unpack_direction(const clv_vec axes[3], const uint8_t bytes[3]);

#endif
