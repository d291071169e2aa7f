/* What sweeps use to find things in a level. It is derived when a level is loaded or compiled. */
#ifndef CLV_LEVEL_COLLISION_INDEX_H
#define CLV_LEVEL_COLLISION_INDEX_H

#include "geometry/bvh.h"
#include "level/solid_map.h"

typedef struct {
    clv_bvh pieces; /* of its brushes, and of its triangles, which are numbered on from the level's brushes */
    uint32_t contents; /* CLV_SOLID, and all that any of those has */
    uint32_t entity;   /* that has the model, or CLV_NONE */
} clv_model_index;

/* Eight sides of a brush, as the normal's X, Y and Z and the distance. The last side fills its block. */
typedef struct {
    float at[4][CLV_LANES];
} clv_side_block;

typedef struct {
    clv_range blocks;
    uint32_t contents;
} clv_brush_blocks;

typedef struct {
    const clv_model_index *models;
    const clv_brush_blocks *brushes;
    const clv_side_block *blocks;
    clv_solid_map solid;
} clv_collision_index;

/* Sets the level's arena's `exhausted` where memory runs out. */
void clv_index_collision(clv_level *level);

#endif
