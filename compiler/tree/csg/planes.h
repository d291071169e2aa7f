/* The plane table. Planes are stored once each, beside their opposites: the opposite of plane `id` is `id ^
 * 1`, and the even one of a pair is the one whose normal's largest component is positive. */
#ifndef CLV_CSG_PLANES_H
#define CLV_CSG_PLANES_H

#include "base/table.h"
#include "geometry/polyhedron.h"

typedef struct {
    clv_arena *arena;
    clv_planes list;
    clv_table by_place;
} clv_plane_set;

/* The plane for a polygon: an axial one, or one in the set, where the polygon lies within `snap` of
 * it; else its own. CLV_NONE when memory runs out. */
uint32_t clv_plane_id(clv_plane_set *set, clv_plane plane, const clv_winding *polygon, double snap);

/* Adds a plane that no polygon will share, and that faces as an even one must. CLV_NONE as above. */
uint32_t clv_plane_add(clv_plane_set *set, clv_plane plane);

/* A plane as a file has it, in floats. */
static inline clv_plane clv_stored_plane(const clv_plane *plane) {
    return (clv_plane){clv_widen(clv_narrow(plane->normal)), (float)plane->dist};
}

/* The same of the whole set. Where two planes cross at a very shallow angle, rounding slides that line a long
 * way, so a tree's leaves on these can differ from those that were built by much more than the rounding. */
const clv_plane *clv_stored_planes(clv_arena *arena, const clv_plane_set *set);

/* A plane that parts the points of plane `on` as `knife` does, but squarely, so that a tolerance
 * means the same however nearly parallel the two are. */
static inline clv_plane clv_plane_crossing(const clv_plane *knife, const clv_plane *on) {
    const double cosine = clv_dot(knife->normal, on->normal);
    if (fabs(cosine) < CLV_SHALLOW_COSINE) return *knife;
    const clv_vec tilt = clv_along(knife->normal, on->normal, cosine > 0 ? -1 : 1);
    const double scale = 1 / clv_max(clv_length(tilt), CLV_ROUNDING * CLV_ROUNDING);
    return (clv_plane){clv_scale(tilt, scale), scale * (knife->dist + (cosine > 0 ? -on->dist : on->dist))};
}

#endif
