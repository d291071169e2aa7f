/* A facet is a convex piece of the boundary between two kinds of brush. Facets split the tree, and
 * those that have a mapping become faces. */
#ifndef CLV_CSG_FACET_H
#define CLV_CSG_FACET_H

#include "scene/scene.h"

/* A node splits on a facet of the first priority that it still has. */
typedef enum {
    CLV_PRIORITY_HINT,
    CLV_PRIORITY_STRUCTURE, /* up to here the splits make portals */
    CLV_PRIORITY_DETAIL,
    CLV_PRIORITY_BURIED, /* only parts contents, where no one sees it */
} clv_split_priority;

typedef struct {
    const clv_winding *winding;
    float centre[3], half[3]; /* of its bounds */
    float area;
    uint32_t plane;   /* facing out of its brush */
    uint32_t mapping; /* CLV_NONE where it is not drawn */
    uint32_t element;
    uint8_t priority, kind;
    bool mirrored;
    bool borrowed; /* while a tree is built: its winding is in a task's scratch */
} clv_facet;

typedef CLV_ARRAY(clv_facet) clv_facets;

/* The height of a facet's centre over a plane, where its bounds are well clear of the plane; else 0.
 * The margin of a unit covers the bounds' floats. */
static inline double clv_facet_clear_height(const clv_facet *facet, const clv_plane *plane) {
    const double height = clv_height(plane, clv_xyz(facet->centre[0], facet->centre[1], facet->centre[2]));
    const double reach =
        clv_dot(clv_abs(plane->normal), clv_xyz(facet->half[0], facet->half[1], facet->half[2]));
    return fabs(height) > reach + 1 ? height : 0;
}

clv_split_priority clv_first_priority(const clv_facet *facets, uint32_t count);

/* The same facet with another shape. */
clv_facet clv_facet_reshaped(clv_facet facet, const clv_winding *winding);

#endif
