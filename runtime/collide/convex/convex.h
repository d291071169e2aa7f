/* Convex solids with flat sides, in the form that a level keeps its brushes. */
#ifndef CLV_CONVEX_CONVEX_H
#define CLV_CONVEX_CONVEX_H

#include "level/level.h"

#include <cleave/shapes.h>

typedef struct {
    const clv_brush_side *sides; /* some may only touch it */
    const clv_vec3 *corners;
    const clv_edge *edges;
    uint32_t side_count, corner_count, edge_count;
} clv_convex;

/* 26 sides make at most 48 corners and 72 edges. The rest is for corners that rounding splits. */
enum { CLV_DOP_CORNERS = 64, CLV_DOP_EDGES = 104 };

/* Room for a box, a triangle or a k-DOP. Its `convex` points into it. */
typedef struct {
    clv_convex convex;
    clv_brush_side sides[2 * CLV_DOP_SLABS];
    clv_vec3 corners[CLV_DOP_CORNERS];
    clv_edge edges[CLV_DOP_EDGES];
} clv_convex_store;

static inline clv_convex *clv_convex_begin(clv_convex_store *store) {
    store->convex = (clv_convex){.sides = store->sides, .corners = store->corners, .edges = store->edges};
    return &store->convex;
}

static inline void clv_convex_add_side(clv_convex_store *store, clv_vec normal, double dist) {
    store->sides[store->convex.side_count++] = (clv_brush_side){clv_narrow(normal), (float)dist, CLV_NONE};
}

const clv_convex *clv_convex_of_box(clv_convex_store *store, clv_box box);
const clv_convex *clv_convex_of_triangle(clv_convex_store *store, const clv_vec3 corners[3]);
const clv_convex *clv_convex_of_brush(clv_convex_store *store, const clv_collision *collision,
                                      const clv_brush *brush);

/* About `origin`. It has no corners where the slabs have no point in common. */
const clv_convex *clv_convex_of_dop(clv_convex_store *store, const clv_volume *dop, clv_vec origin);

static inline bool clv_is_dop(clv_volume_kind kind) {
    return kind >= CLV_DOP14 && kind <= CLV_DOP26;
}

/* A slab's direction, which is not a unit vector, and whether a kind of k-DOP has it. */
clv_vec clv_dop_axis(uint32_t slab);
bool clv_dop_has(clv_volume_kind kind, uint32_t slab);

static inline clv_plane clv_side_plane(const clv_brush_side *side) {
    return (clv_plane){clv_widen(side->normal), side->dist};
}

static inline clv_vec clv_edge_end(const clv_convex *convex, uint32_t edge, uint32_t end) {
    return clv_widen(convex->corners[convex->edges[edge].vertices[end]]);
}

/* The greatest dot product of a corner with a direction. */
double clv_convex_extent(const clv_convex *convex, clv_vec direction);

#endif
