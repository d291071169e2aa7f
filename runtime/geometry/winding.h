/* Convex polygons. A winding never changes once made, so results may share their input.
 * NULL is the empty polygon, and is also what comes back when the arena is exhausted. */
#ifndef CLV_GEOMETRY_WINDING_H
#define CLV_GEOMETRY_WINDING_H

#include "base/arena.h"
#include "geometry/vec.h"

/* The points run anticlockwise seen from the front. */
typedef struct {
    uint32_t count;
    clv_vec points[];
} clv_winding;

enum { CLV_FRONT, CLV_BACK };

/* With no points yet, and room for `capacity`. */
clv_winding *clv_winding_new(clv_arena *arena, uint32_t capacity);
const clv_winding *clv_winding_from_floats(clv_arena *arena, const clv_vec3 *points, uint32_t count);
const clv_winding *clv_winding_copy(clv_arena *arena, const clv_winding *winding);
const clv_winding *clv_winding_reversed(clv_arena *arena, const clv_winding *winding);

/* A parallelogram on the plane that covers all of the plane within the bounds. */
const clv_winding *clv_winding_across(clv_arena *arena, const clv_plane *plane, const clv_bounds *bounds);

/* Fills in parts[CLV_FRONT] and parts[CLV_BACK]. Points within `tolerance` count as on the plane,
 * and a winding that is wholly on it goes to the back. */
void clv_winding_split(clv_arena *arena, const clv_winding *winding, const clv_plane *plane, double tolerance,
                       const clv_winding *parts[2]);

/* The back part alone. `winding` may be NULL. */
const clv_winding *clv_winding_behind(clv_arena *arena, const clv_winding *winding, const clv_plane *plane,
                                      double tolerance);

/* Drops repeated points and points on a straight edge. NULL where no area is left. */
const clv_winding *clv_winding_simplified(clv_arena *arena, const clv_winding *winding);

/* The union of two windings on one plane, or NULL unless they share an edge and it is convex. */
const clv_winding *clv_winding_merged(clv_arena *arena, const clv_winding *a, const clv_winding *b,
                                      clv_vec normal);

/* The normal, as long as twice the area. */
clv_vec clv_area_vector(const clv_vec *points, uint32_t count);

double clv_winding_area(const clv_winding *winding);
clv_vec clv_winding_centre(const clv_winding *winding);

/* Twice the area over the perimeter: the width of a long strip, or half the side of a square. */
double clv_winding_width(const clv_winding *winding);

static inline clv_bounds clv_winding_bounds(const clv_winding *winding) {
    return clv_bounds_of(winding->points, winding->count);
}

static inline clv_interval clv_winding_heights(const clv_winding *winding, const clv_plane *plane) {
    return clv_heights(plane, winding->points, winding->count);
}

/* The index after `i`, around a polygon. */
static inline uint32_t clv_next(uint32_t i, uint32_t count) {
    return i + 1 < count ? i + 1 : 0;
}

/* The plane through the edge from point `i`, upright on a polygon that faces along `normal`, and facing out.
 */
static inline clv_plane clv_edge_wall(const clv_winding *polygon, uint32_t i, clv_vec normal) {
    const clv_vec from = polygon->points[i], to = polygon->points[clv_next(i, polygon->count)];
    const clv_vec out = clv_unit(clv_cross(clv_sub(to, from), normal));
    return (clv_plane){out, clv_dot(out, from)};
}

#endif
