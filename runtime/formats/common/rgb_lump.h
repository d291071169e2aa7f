/* A lighting lump of red, green and blue, as Half-Life and Quake 2 have. Their faces count into it in bytes,
 * where a level counts samples. */
#ifndef CLV_COMMON_RGB_LUMP_H
#define CLV_COMMON_RGB_LUMP_H

#include "formats/common/lump_table.h"

/* All zero for a level that was not read. */
typedef struct {
    clv_span bytes;
    const uint8_t *samples; /* the level's rgb_light, until it is lit again */
    /* Engines take any offset. Where one is no multiple of three, the level has the lump three times, each
     * starting a byte later and this many samples long. Else 0. */
    uint32_t stride;
} clv_rgb_lump;

/* Reads the samples and then the BSPX lumps, for a level whose lightmaps have the file's offsets. */
bool clv_rgb_lump_read(clv_level *level, clv_rgb_lump *lump, const clv_lump_table *table, uint32_t number,
                       clv_error *error);

/* The level as such a file's lumps have it, only for writing: `light` is the lump, and `lightmaps` count
 * bytes. The caller checks the arena. */
clv_level clv_with_rgb_lump(clv_arena *arena, const clv_level *level, const clv_rgb_lump *lump);

#endif
