/* Fills outlines with convex polygons, by a BSP tree of their edges. */
#ifndef CLV_OUTLINES_H
#define CLV_OUTLINES_H

#include "base/array.h"
#include "geometry/winding.h"

typedef CLV_ARRAY(const clv_winding *) clv_windings;

/* The plane through the edge from point `i`, upright on a polygon that faces along `normal`, and facing out.
 */
static inline clv_plane clv_edge_wall(const clv_winding *polygon, uint32_t i, clv_vec normal) {
    const clv_vec from = polygon->points[i], to = polygon->points[clv_next(i, polygon->count)];
    const clv_vec out = clv_unit(clv_cross(clv_sub(to, from), normal));
    return (clv_plane){out, clv_dot(out, from)};
}

/* Appends convex polygons that fill outlines in a plane. The outlines run anticlockwise about what
 * they enclose, and holes clockwise. Corners that make no real turn are left out. */
void clv_fill_outlines(clv_arena *arena, clv_arena *scratch, const clv_plane *plane,
                       const clv_windings *outlines, clv_windings *polygons);

#endif
