/* The sides, corners and edges of a k-DOP, from its slabs. */
#include "collide/convex/convex.h"

enum { FIRST_SPACE_DIAGONAL = 3, FIRST_FACE_DIAGONAL = 7 };

clv_vec clv_dop_axis(uint32_t slab) {
    static const int8_t axes[CLV_DOP_SLABS][3] = {{1, 0, 0},  {0, 1, 0},   {0, 0, 1}, {1, 1, 1},  {1, 1, -1},
                                                  {1, -1, 1}, {1, -1, -1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1},
                                                  {1, 0, -1}, {0, 1, 1},   {0, 1, -1}};
    return clv_xyz(axes[slab][0], axes[slab][1], axes[slab][2]);
}

bool clv_dop_has(clv_volume_kind kind, uint32_t slab) {
    if (slab < FIRST_SPACE_DIAGONAL) return true;
    return kind != (slab < FIRST_FACE_DIAGONAL ? CLV_DOP18 : CLV_DOP14);
}

/* Finds or adds it. In a full store, the nearest corner stands in. */
static uint32_t corner_at(clv_convex_store *store, clv_vec point, double tolerance) {
    uint32_t *count = &store->convex.corner_count;
    for (uint32_t i = 0; i < *count; i++)
        if (clv_near(clv_widen(store->corners[i]), point, tolerance)) return i;
    if (*count == CLV_DOP_CORNERS) return corner_at(store, point, 2 * tolerance);
    store->corners[*count] = clv_narrow(point);
    return (*count)++;
}

static void add_edge(clv_convex_store *store, uint32_t from, uint32_t to) {
    uint32_t *count = &store->convex.edge_count;
    for (uint32_t i = 0; i < *count; i++) {
        const uint32_t *ends = store->edges[i].vertices;
        if ((ends[0] == from && ends[1] == to) || (ends[0] == to && ends[1] == from)) return;
    }
    if (from != to && *count < CLV_DOP_EDGES) store->edges[(*count)++] = (clv_edge){{from, to}};
}

/* Adds the part of the line where two planes cross that is behind all the planes. Their normals
 * are small whole numbers, so that parallel ones are exactly so. */
static void add_crossing(clv_convex_store *store, const clv_plane *planes, const clv_plane *a,
                         const clv_plane *b, double tolerance) {
    const clv_vec along = clv_cross(a->normal, b->normal);
    if (clv_dot(along, along) == 0) return;
    const clv_vec base =
        clv_scale(clv_cross(clv_along(clv_scale(b->normal, a->dist), a->normal, -b->dist), along),
                  1 / clv_dot(along, along));
    clv_interval span = {-INFINITY, INFINITY};
    for (uint32_t i = 0; i < store->convex.side_count; i++) {
        const double height = clv_height(&planes[i], base), rise = clv_dot(planes[i].normal, along);
        if (rise > 0) span.high = clv_min(span.high, -height / rise);
        if (rise < 0) span.low = clv_max(span.low, -height / rise);
        if ((rise == 0 && height > tolerance) || span.low > span.high + tolerance) return;
    }
    const uint32_t from = corner_at(store, clv_along(base, along, span.low), 8 * tolerance);
    const uint32_t to = corner_at(store, clv_along(base, along, span.high), 8 * tolerance);
    add_edge(store, from, to);
}

const clv_convex *clv_convex_of_dop(clv_convex_store *store, const clv_volume *dop, clv_vec origin) {
    clv_convex *convex = clv_convex_begin(store);
    clv_plane planes[2 * CLV_DOP_SLABS];
    double width = 0;
    for (uint32_t i = 0; i < 2 * CLV_DOP_SLABS; i++) {
        if (!clv_dop_has(dop->kind, i / 2)) continue;
        const clv_vec axis = clv_dop_axis(i / 2);
        const clv_plane bound = {axis, (i % 2 ? dop->dop.min : dop->dop.max)[i / 2] - clv_dot(axis, origin)};
        const clv_plane plane = i % 2 ? clv_flip(bound) : bound;
        planes[convex->side_count] = plane;
        clv_convex_add_side(store, clv_unit(plane.normal), plane.dist / clv_length(axis));
        if (i / 2 < FIRST_SPACE_DIAGONAL) width = clv_max(width, plane.dist);
    }
    for (uint32_t i = 0; i < convex->side_count; i++)
        for (uint32_t j = 0; j < i; j++)
            add_crossing(store, planes, &planes[i], &planes[j], CLV_ROUNDING + width * CLV_FLOAT_SLOP / 8);
    return convex;
}
