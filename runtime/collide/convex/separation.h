/* How far the core of a sphere or a capsule is from a convex thing. */
#ifndef CLV_CONVEX_SEPARATION_H
#define CLV_CONVEX_SEPARATION_H

#include "collide/convex/swept_shape.h"
#include "collide/convex/triangle.h"

/* The segment from centre - arm to centre + arm. A sphere's is a point. */
typedef struct {
    clv_vec centre, arm;
} clv_core;

typedef struct {
    double distance; /* negative where they overlap, by the shortest way out */
    clv_vec normal;  /* the way that the core must go for it to grow fastest */
    double along;    /* where they are apart: the core's nearest point, in arms from its centre */
} clv_separation;

clv_separation clv_convex_separation(const clv_convex *convex, const clv_core *core);
clv_separation clv_triangle_separation(const clv_tri *triangle, const clv_core *core);
clv_separation clv_shape_separation(const clv_swept_shape *shape, const clv_core *core);

#endif
