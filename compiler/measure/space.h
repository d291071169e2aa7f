/* The shapes that a finished tree implies, worked out from its planes alone. */
#ifndef CLV_MEASURE_SPACE_H
#define CLV_MEASURE_SPACE_H

#include "geometry/cell.h"
#include "level/level.h"

/* The volume of one child of a node. Solid ones all have the same leaf number, but a volume each. */
typedef struct {
    clv_cell cell;
    uint32_t leaf;     /* in hull 0 only */
    uint32_t contents; /* in a clip hull, CLV_EMPTY or CLV_SOLID */
} clv_leaf_cell;

/* Where an open volume meets another volume. */
typedef struct {
    const clv_winding *winding;
    clv_plane plane; /* faces volumes[CLV_FRONT], which is always open */
    uint32_t volumes[2];
} clv_border;

typedef struct {
    CLV_ARRAY(clv_leaf_cell) volumes;
    CLV_ARRAY(clv_border) borders;
} clv_space;

static inline bool clv_is_open(uint32_t contents) {
    return !(contents & CLV_BLOCKS_SIGHT);
}

static inline const char *clv_contents_name(uint32_t contents) {
    if (!clv_is_open(contents)) return contents == CLV_SKY ? "sky" : "solid";
    if (contents & CLV_LAVA) return "lava";
    if (contents & CLV_SLIME) return "slime";
    return contents & CLV_WATER ? "water" : "air";
}

/* It reaches a little beyond the model's bounds. False when memory runs out. */
bool clv_space_build(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t hull,
                     clv_space *space);

uint32_t clv_hull_contents_at(const clv_level *level, uint32_t model, uint32_t hull, clv_vec point);

/* The world's open borders as portals between leaves, which it counts from 0 as the PVS does. */
bool clv_space_portals(clv_arena *arena, const clv_level *level, const clv_space *space,
                       clv_portal_graph *graph);

/* The level's own portals, or those of the .prt beside it; or none, which is no failure. */
bool clv_known_portals(clv_arena *arena, const clv_level *level, clv_portal_graph *graph, clv_error *error);

#endif
