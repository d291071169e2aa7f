/* Planes stored once each, beside their opposites: the opposite of plane `id` is `id ^ 1`, and the
 * even one of a pair is the one whose normal's largest component is positive. */
#ifndef CLV_PLANES_H
#define CLV_PLANES_H

#include "base/table.h"
#include "geometry/polyhedron.h"

typedef struct {
    clv_planes list;
    clv_table by_place;
} clv_plane_set;

/* The plane for a polygon: an axial one, or one in the set, where the polygon lies within CLV_SNAP of
 * it; else its own. CLV_NONE when memory runs out. */
uint32_t clv_plane_id(clv_arena *arena, clv_plane_set *set, clv_plane plane, const clv_winding *polygon);

#endif
