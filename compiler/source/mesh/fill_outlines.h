/* Fills outlines with convex polygons, by a BSP tree of their edges. */
#ifndef CLV_MESH_FILL_OUTLINES_H
#define CLV_MESH_FILL_OUTLINES_H

#include "base/array.h"
#include "geometry/winding.h"

typedef CLV_ARRAY(const clv_winding *) clv_windings;

/* Appends convex polygons that fill outlines in a plane. The outlines run anticlockwise about what
 * they enclose, and holes clockwise. Corners that make no real turn are left out. */
void clv_fill_outlines(clv_arena *arena, clv_arena *scratch, const clv_plane *plane,
                       const clv_windings *outlines, clv_windings *polygons);

#endif
