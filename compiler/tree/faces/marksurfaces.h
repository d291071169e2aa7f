/* Marksurfaces: each leaf's list of the faces that are drawn when it is seen. */
#ifndef CLV_FACES_MARKSURFACES_H
#define CLV_FACES_MARKSURFACES_H

#include "tree/faces/surface_mesh.h"

/* A leaf's number above a face's. */
static inline uint64_t clv_listing(uint32_t leaf, uint32_t face) {
    return (uint64_t)leaf << 32 | face;
}

/* Gives each open leaf its range of the mesh's marksurfaces: the faces that border it, and those that the
 * `count` listings in `more` add. Those must all differ. False when memory runs out. */
bool clv_list_marksurfaces(clv_arena *arena, clv_surface_mesh *mesh, const uint64_t *more, uint32_t count);

#endif
