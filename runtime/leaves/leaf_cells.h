/* The cell of each leaf of a finished tree, and the borders between them, worked out from its planes alone.
 */
#ifndef CLV_LEAVES_LEAF_CELLS_H
#define CLV_LEAVES_LEAF_CELLS_H

#include "base/array.h"
#include "geometry/cell.h"

#include <cleave/level.h>

/* The space of one child of a node. Solid ones all have the same leaf number, but a cell each. */
typedef struct {
    clv_cell cell;
    uint32_t leaf;     /* in hull 0 only */
    uint32_t contents; /* in a clip hull, CLV_EMPTY or CLV_SOLID */
} clv_leaf_cell;

/* Where an open cell meets another cell. */
typedef struct {
    const clv_winding *winding;
    clv_plane plane; /* faces cells[CLV_FRONT], which is always open */
    uint32_t cells[2];
} clv_border;

typedef struct {
    CLV_ARRAY(clv_leaf_cell) cells;
    CLV_ARRAY(clv_border) borders;
} clv_leaf_cells;

static inline bool clv_is_open(uint32_t contents) {
    return !(contents & CLV_BLOCKS_SIGHT);
}

static inline const char *clv_contents_name(uint32_t contents) {
    if (!clv_is_open(contents)) return contents == CLV_SKY ? "sky" : "solid";
    if (contents & CLV_WINDOW) return "window";
    if (contents & CLV_LAVA) return "lava";
    if (contents & CLV_SLIME) return "slime";
    return contents & CLV_WATER ? "water" : "air";
}

/* A little beyond the model's bounds, so as to hold its clip hulls. */
clv_cell clv_cell_around_model(clv_arena *arena, const clv_level *level, uint32_t model);

/* Within that cell. False when memory runs out. */
bool clv_leaf_cells_build(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t hull,
                          clv_leaf_cells *space);

/* The same for the world's hull 0, but a Quake 3 leaf that stops only sight is open. */
bool clv_leaf_cells_for_bodies(clv_arena *arena, const clv_level *level, clv_leaf_cells *space);

uint32_t clv_hull_contents_at(const clv_level *level, uint32_t model, uint32_t hull, clv_vec point);

#endif
