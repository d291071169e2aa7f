/* How far two meshes overlap, by measures of their shapes that their triangles do not affect. */
#ifndef CLV_CLASH_DEPTH_H
#define CLV_CLASH_DEPTH_H

#include "collide/mesh/trimesh.h"

typedef struct {
    double depth; /* 0 where they at most touch */
    clv_vec point;
} clv_mesh_overlap;

/* The greatest of: the diameter of a ball inside both, where both are solid, and the depth of a point of
 * either's surface inside the other, where that is solid. Of two that are not, it is how far they
 * reach through each other's plane where they cross, on whichever side is least.
 *
 * The first two come from local searches, started all over the overlap: the point proves the depth,
 * which is never too great. Overlaps up to `least` may be reported as 0. `noise` is the rounding
 * of the vertices. */
clv_mesh_overlap clv_trimesh_depth(const clv_trimesh *a, const clv_trimesh *b, double least, double noise);

#endif
