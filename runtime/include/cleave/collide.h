/* Rays and swept boxes. They allocate nothing and write nothing shared, so any thread may call them. */
#ifndef CLEAVE_COLLIDE_H
#define CLEAVE_COLLIDE_H

#include <cleave/level.h>

CLV_BEGIN_API

typedef struct {
    clv_vec3 from, to;
    clv_box box;    /* about the moving point; all zero for a ray */
    uint32_t mask;  /* the contents that stop it, such as CLV_BLOCKS_PLAYER */
    uint32_t model; /* 0 for the world, or a brush model where it was compiled */
} clv_sweep;

typedef struct {
    float fraction;    /* of the way that was free; 1 where nothing was hit */
    clv_vec3 end;      /* 1/32 unit short of the surface, so that the next sweep can start there */
    clv_vec3 normal;   /* of the surface; zero where nothing was hit, or the start was solid */
    uint32_t contents; /* of what was hit */
    bool start_solid;  /* it overlapped something at `from`, and has not moved */
} clv_hit;

/* Exact at edges and corners, for a box of any size. Merely touching is not overlapping. With a
 * value that is not finite, an inverted box or an unknown model, it hits nothing and ends at `from`.
 *
 * Another compiler's file keeps its clip brushes only in its two clip hulls, so there they stop
 * only boxes of 32 x 32 x 56 and 64 x 64 x 88 units. */
clv_hit clv_sweep_box(const clv_level *level, const clv_sweep *sweep);

/* A point swept through the world. */
clv_hit clv_cast_ray(const clv_level *level, clv_vec3 from, clv_vec3 to, uint32_t mask);

CLV_END_API

#endif
