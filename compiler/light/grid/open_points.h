/* Which points of a brick are in the open. */
#ifndef CLV_GRID_OPEN_POINTS_H
#define CLV_GRID_OPEN_POINTS_H

#include "light/bake/bake.h"
#include "light/grid/grid_store.h"

typedef struct {
    uint8_t at[3]; /* within the brick */
    uint32_t leaf; /* of the world */
} clv_open_point;

typedef struct {
    clv_vec3 origin, step;
    uint16_t slots[CLV_BRICK_POINTS]; /* each point's place in `at`, or CLV_SOLID_POINT */
    clv_open_point at[CLV_BRICK_POINTS];
    uint32_t count;
} clv_open_points;

/* A point is solid in or against a wall, the sky or a brush entity that shades the world, and past the grid's
 * end. The slots are unset where none is open. */
void clv_find_open_points(const clv_lighting *job, uint32_t brick, clv_open_points *points);

static inline clv_bounds clv_brick_bounds(const clv_open_points *points) {
    const clv_vec origin = clv_widen(points->origin);
    return (clv_bounds){origin, clv_along(origin, clv_widen(points->step), CLV_BRICK_SIDE - 1)};
}

static inline clv_vec3 clv_point_position(const clv_open_points *points, uint32_t slot) {
    const uint8_t *at = points->at[slot].at;
    return (clv_vec3){points->origin.x + (float)at[0] * points->step.x,
                      points->origin.y + (float)at[1] * points->step.y,
                      points->origin.z + (float)at[2] * points->step.z};
}

#endif
