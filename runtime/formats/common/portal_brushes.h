/* The brushes that part areas. No file says which areas each lies between, so the tree is asked. */
#ifndef CLV_COMMON_PORTAL_BRUSHES_H
#define CLV_COMMON_PORTAL_BRUSHES_H

#include "level/level.h"

typedef struct {
    clv_bounds bounds, reach; /* the second is a little larger, and takes in the leaves on both sides */
    clv_indices areas;        /* that it touches */
    uint32_t number;          /* counted from 1 */
    uint32_t *touchers;       /* of each area: the number of the last brush to touch it */
    int32_t steps_left; /* a visitor takes its own work off this, and the visits end where none is left */
} clv_portal_brush;

static inline bool clv_touches_area(const clv_portal_brush *brush, uint32_t area) {
    return brush->touchers[area] == brush->number;
}

typedef void clv_portal_brush_visitor(void *context, clv_portal_brush *brush);

/* The world's brushes of CLV_AREA_PORTAL contents, in a level that has been checked. False when memory runs
 * out. */
bool clv_visit_portal_brushes(const clv_level *level, clv_portal_brush_visitor *visit, void *context);

/* From a brush's sides along the axes. Compilers give it all six, as bevels if not otherwise. */
clv_bounds clv_plane_brush_bounds(const clv_level *level, const clv_plane_brush *brush);

#endif
