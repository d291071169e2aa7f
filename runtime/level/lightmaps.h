/* Where each face's lightmap lies on it, and in the level's samples. */
#ifndef CLV_LEVEL_LIGHTMAPS_H
#define CLV_LEVEL_LIGHTMAPS_H

#include "base/span.h"

#include <cleave/level.h>

enum {
    CLV_FACE_STYLES = 4,    /* layers of one lightmap */
    CLV_NO_STYLE = 255,     /* ends a lightmap's styles */
    CLV_MAX_LIGHTMAP = 256, /* luxels along a side; no engine takes more */
};

/* A point's place in luxels is s = dot(axes[0], position) + axes[0][3] - first[0], and t likewise. */
typedef struct {
    float axes[2][4], first[2];
    uint16_t width, height; /* its extents, or 0 where they would be too large */
    uint32_t first_sample;  /* or CLV_NONE; a layer for each style follows */
    uint8_t styles[CLV_FACE_STYLES];
} clv_lightmap;

/* Sets every lightmap's axes and extents, for a format that has a luxel at each multiple of so many texels.
 */
void clv_lay_out_lightmaps(clv_level *level, uint32_t texels_per_luxel);

/* Uses a file's bytes in place, so they must last as long as the level. False, and no change, where the level
 * has colours already or these are not three for each sample. */
bool clv_take_rgb_light(clv_level *level, clv_span samples);

/* Leaves the layout, and drops all that depends on the samples. */
void clv_remove_light(clv_level *level);

#endif
