/* Nearest points of segments and triangles. A triangle may have no area. */
#ifndef CLV_CONVEX_TRIANGLE_H
#define CLV_CONVEX_TRIANGLE_H

#include "geometry/vec.h"

typedef struct {
    clv_vec at[3];
} clv_tri;

static inline clv_tri clv_tri_of(const clv_vec3 corners[3]) {
    return (clv_tri){{clv_widen(corners[0]), clv_widen(corners[1]), clv_widen(corners[2])}};
}

/* From corner `i` to the next. */
static inline clv_vec clv_tri_edge(const clv_tri *triangle, uint32_t i) {
    return clv_sub(triangle->at[i == 2 ? 0 : i + 1], triangle->at[i]);
}

/* As long as twice the area; zero where the corners are in line, but for rounding. */
clv_vec clv_tri_normal(const clv_tri *triangle);

/* Whether a point lies over the triangle, or within `margin` of that. */
bool clv_tri_covers(const clv_tri *triangle, clv_vec normal, clv_vec point, double margin);

/* Where the segment passes from one side of the triangle to the other, as a fraction of it; or -1. */
double clv_tri_crossing(const clv_tri *triangle, clv_vec normal, clv_vec from, clv_vec to);

clv_vec clv_segment_nearest(clv_vec from, clv_vec to, clv_vec point);
clv_vec clv_tri_nearest(const clv_tri *triangle, clv_vec point);

/* Writes the nearest point of each, and returns their distance. Where that is sure to be more than
 * `limit`, it may return INFINITY and write nothing. */
double clv_tri_distance(const clv_tri *a, const clv_tri *b, double limit, clv_vec nearest[2]);

#endif
