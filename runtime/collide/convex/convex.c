#include "collide/convex/convex.h"

#include "collide/convex/triangle.h"

const clv_convex *clv_convex_of_box(clv_convex_store *store, clv_box box) {
    clv_convex *convex = clv_convex_begin(store);
    for (uint32_t i = 0; i < 8; i++) {
        store->corners[convex->corner_count++] = (clv_vec3){
            i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z};
        for (uint32_t bit = 1; bit < 8; bit *= 2)
            if (i & bit) store->edges[convex->edge_count++] = (clv_edge){{i - bit, i}};
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        clv_convex_add_side(store, clv_axis(axis), clv_widen(box.max).at[axis]);
        clv_convex_add_side(store, clv_scale(clv_axis(axis), -1), -clv_widen(box.min).at[axis]);
    }
    return convex;
}

static void add_support(clv_convex_store *store, clv_vec direction) {
    if (clv_length(direction) == 0) return;
    const clv_vec normal = clv_widen(clv_narrow(clv_unit(direction)));
    clv_convex_add_side(store, normal, clv_convex_extent(&store->convex, normal));
}

/* Its sides are its two faces and a wall on each edge. One with no area has none of those, so there are
 * also the planes of its bounds, and for a line the planes along it. */
const clv_convex *clv_convex_of_triangle(clv_convex_store *store, const clv_vec3 corners[3]) {
    clv_convex *convex = clv_convex_begin(store);
    const clv_tri triangle = clv_tri_of(corners);
    const clv_vec normal = clv_tri_normal(&triangle);
    convex->corner_count = convex->edge_count = 3;
    for (uint32_t i = 0; i < 3; i++) store->corners[i] = corners[i];
    add_support(store, normal);
    add_support(store, clv_scale(normal, -1));
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec edge = clv_tri_edge(&triangle, i);
        store->edges[i] = (clv_edge){{i, (i + 1) % 3}};
        add_support(store, clv_cross(edge, normal));
        add_support(store, clv_axis(i));
        add_support(store, clv_scale(clv_axis(i), -1));
        if (clv_length(normal) > 0) continue;
        /* Any mix of two edges lies along the line, and an irrational one does not cancel. */
        const clv_vec line =
            clv_add(clv_tri_edge(&triangle, 0), clv_scale(clv_tri_edge(&triangle, 2), -M_PI));
        add_support(store, clv_cross(line, clv_axis(i)));
        add_support(store, clv_cross(clv_axis(i), line));
    }
    return convex;
}

const clv_convex *clv_convex_of_brush(clv_convex_store *store, const clv_collision *collision,
                                      const clv_brush *brush) {
    if (!brush->edges.count) return clv_convex_of_box(store, brush->bounds);
    store->convex = (clv_convex){collision->sides.at + brush->sides.first,
                                 collision->corners.at + brush->corners.first,
                                 collision->edges.at + brush->edges.first,
                                 brush->sides.count,
                                 brush->corners.count,
                                 brush->edges.count};
    return &store->convex;
}

double clv_convex_extent(const clv_convex *convex, clv_vec direction) {
    double extent = -INFINITY;
    for (uint32_t i = 0; i < convex->corner_count; i++)
        extent = clv_max(extent, clv_dot(direction, clv_widen(convex->corners[i])));
    return extent;
}
