/* The space inside one solid mesh, or inside two at once. */
#ifndef CLV_CLASH_INTERIOR_H
#define CLV_CLASH_INTERIOR_H

#include "collide/mesh/trimesh.h"

typedef struct {
    const clv_trimesh *solids[2]; /* the second may be NULL */
    clv_bounds bounds;            /* of the part that is searched */
    double noise;                 /* a gain that does not count */
} clv_interior;

typedef struct {
    double at; /* a distance, or a fraction of a segment */
    clv_tri triangle;
} clv_wall;

/* The nearest wall that is nearer than `limit`, or else one at `limit` with no triangle. It settles for
 * any that is nearer than `least`. */
clv_wall clv_nearest_wall(const clv_interior *interior, clv_vec point, double least, double limit);

/* The first wall that a segment crosses, or else one at 1 with no triangle. */
clv_wall clv_first_wall(const clv_interior *interior, clv_vec from, clv_vec to);

bool clv_interior_holds(const clv_interior *interior, clv_vec point);

#endif
