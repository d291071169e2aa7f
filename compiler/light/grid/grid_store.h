/* Where a light grid's points lie, and from their light to the octree that a level holds. */
#ifndef CLV_GRID_GRID_STORE_H
#define CLV_GRID_GRID_STORE_H

#include "level/level.h"
#include "support/context.h"

/* A grid is baked in bricks, each on its own. With this many points along a side, every second and every
 * fourth point make lattices that reach both of its ends. */
enum { CLV_BRICK_SIDE = 13, CLV_BRICK_POINTS = CLV_BRICK_SIDE * CLV_BRICK_SIDE * CLV_BRICK_SIDE };

enum { CLV_SOLID_POINT = UINT16_MAX };

/* All zero is a dark point. */
typedef struct {
    uint8_t style_count;
    clv_grid_layer layers[CLV_FACE_STYLES]; /* at the scale of a lightmap's bytes */
    int8_t toward[CLV_FACE_STYLES][3];      /* as a clv_grid_direction's */
} clv_grid_sample;

typedef struct {
    /* For each point, along x, then y, then z: its sample, or CLV_SOLID_POINT. NULL where all are solid. */
    const uint16_t *slots;
    const clv_grid_sample *samples;
    uint32_t count; /* of samples */
} clv_grid_brick;

typedef struct clv_baked_grid {
    clv_grid_shape shape;
    uint32_t size[3]; /* in bricks, which run as their points do */
    clv_grid_brick *bricks;
} clv_baked_grid;

static inline uint32_t clv_brick_count(const clv_baked_grid *grid) {
    return grid->size[0] * grid->size[1] * grid->size[2];
}

static inline uint32_t clv_brick_index(uint32_t x, uint32_t y, uint32_t z) {
    return x + CLV_BRICK_SIDE * (y + CLV_BRICK_SIDE * z);
}

/* Covers the world with solid bricks, at the options' spacing or at a wider one with a warning. Points lie
 * halfway between multiples of it, and so off most floors and walls. NULL when memory runs out. */
clv_baked_grid *clv_plan_light_grid(clv_arena *arena, const clv_level *level, clv_context *context);

/* Replaces the level's grid. False when memory runs out. */
bool clv_store_light_grid(clv_level *level, const clv_baked_grid *baked);

#endif
