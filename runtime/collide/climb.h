/* Moves a point inside solid meshes to where it is locally farthest from their surfaces. */
#ifndef CLV_CLIMB_H
#define CLV_CLIMB_H

#include "collide/trimesh.h"

typedef struct {
    const clv_trimesh *solids[2]; /* the second may be NULL */
    clv_bounds bounds;            /* that the point stays in */
    double noise;                 /* a gain that does not count */
} clv_hollow;

typedef struct {
    clv_vec point;
    double clearance; /* from the nearest surface */
} clv_foothold;

/* The distance to the nearest surface; any figure below `least` once it is known to be less. */
double clv_hollow_clearance(const clv_hollow *hollow, clv_vec point, double least);

bool clv_hollow_holds(const clv_hollow *hollow, clv_vec point);

/* How far along a segment it first meets a surface, as a fraction; 1 where it meets none. */
double clv_hollow_reach(const clv_hollow *hollow, clv_vec from, clv_vec to);

/* The start must be inside. With a `track`, the point starts on that triangle and stays on it. */
clv_foothold clv_climb(const clv_hollow *hollow, clv_foothold start, const clv_tri *track);

#endif
