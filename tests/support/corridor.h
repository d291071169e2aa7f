/* One small level in the formats of Half-Life, Quake 2 and Quake 3, written byte by byte with none of the
 * product's tables. It is a winding corridor of cubes, each a leaf, whose steps count from 0:
 *
 *     10 11 12 13 14      0 and 1 are one cluster
 *      9                  1 has a ladder, mist and monster clip, in Quake 2
 *      8  7  6  5         2 has a door on an area portal, in Quake 2
 *               4         12 is player clip, and 13 a window in Quake 2
 *      0  1  2  3         14 is water with a current to the east
 *
 * As written, a cluster sees the next one each way and hears the next two, whatever the walls say. */
#ifndef TEST_CORRIDOR_H
#define TEST_CORRIDOR_H

#include "support/files.h"

enum {
    CUBE = 128, /* units along a side; the floor is at height 0 */
    DOOR_STEP = 2,
    CLIP_STEP = 12,
    WINDOW_STEP = 13,
    WATER_STEP = 14,
    CORRIDOR_STEPS = 15,
    CORRIDOR_LUXELS = 3, /* along a side of each lightmap */
    DOOR_ENTITY = 2, /* and the next is a second door on the same portal, and the next its func_areaportal */
};

typedef struct {
    clv_dialect dialect;
    bool extended; /* QBSP */
    bool swapped;  /* Blue Shift */
    bool no_pvs;
    bool decoupled;         /* a BSPX lump gives each face one luxel, the fourth of its own */
    uint32_t light_padding; /* bytes before the first sample */
} corridor_form;

file_bytes corridor_file(corridor_form form);

/* As that game's own tools write them. */
const char *corridor_portals(clv_dialect dialect);

/* The middle of a cube. */
clv_vec3 corridor_place(uint32_t step);

static inline uint32_t corridor_cluster(uint32_t step) {
    return step ? step - 1 : 0;
}

/* A channel of a luxel. Every face has the styles 0 and 5, but in Quake 3. */
static inline uint8_t corridor_light(uint32_t face, uint32_t layer, uint32_t luxel, uint32_t channel) {
    return (uint8_t)(face + 40 * layer + 7 * luxel + 50 * channel);
}

/* Where the header has a lump's offset and size. */
uint32_t *lump_entry(file_bytes file, uint32_t lump);

#endif
