/* Where a probe touches the piece that it has hit. */
#include "collide/narrow.h"

typedef struct {
    clv_vec sum;
    uint32_t count;
} tally;

/* Adds the middle of each part of an edge of one solid that is within `slack` of the other. Both
 * bases give a solid's coordinates. */
static void add_edges_within(tally *points, const clv_convex *edges, const clv_basis *edge_basis,
                             const clv_convex *solid, const clv_basis *solid_basis, double slack) {
    const clv_basis between = clv_basis_in(solid_basis, edge_basis);
    for (uint32_t i = 0; i < edges->edge_count; i++) {
        const clv_vec from = clv_point_out(&between, clv_edge_end(edges, i, 0));
        const clv_vec along = clv_sub(clv_point_out(&between, clv_edge_end(edges, i, 1)), from);
        clv_interval span = {0, 1};
        for (uint32_t j = 0; j < solid->side_count && span.low <= span.high; j++) {
            const clv_plane plane = clv_side_plane(&solid->sides[j]);
            const double first = clv_height(&plane, from) - slack,
                         last = first + clv_dot(plane.normal, along);
            if (first > 0) span.low = last > 0 ? INFINITY : clv_max(span.low, first / (first - last));
            if (first <= 0 && last > 0) span.high = clv_min(span.high, first / (first - last));
        }
        if (span.low > span.high) continue;
        points->sum = clv_add(points->sum,
                              clv_point_out(solid_basis, clv_along(from, along, (span.low + span.high) / 2)));
        points->count++;
    }
}

/* Two flat-sided solids always touch along some edge, and the mean of points in both is in both. */
static clv_vec shared_point(const clv_probe *probe, const clv_convex *piece, double skin) {
    clv_convex_store store;
    clv_basis basis;
    const clv_basis own = {.turned = false};
    const clv_convex *solid = clv_probe_solid(probe, &store, &basis);
    const double rounding = CLV_FLOAT_SLOP * (clv_length(probe->basis.origin) + clv_length(probe->half));
    tally points = {.count = 0};
    for (uint32_t times = 1; times <= 256 && !points.count; times *= 4) {
        add_edges_within(&points, solid, &basis, piece, &own, times * (skin + rounding));
        add_edges_within(&points, piece, &own, solid, &basis, times * (skin + rounding));
    }
    return points.count ? clv_scale(points.sum, 1.0 / points.count) : probe->basis.origin;
}

void clv_find_point(clv_trace *trace, const clv_convex *piece) {
    clv_finding *found = &trace->found;
    const clv_vec normal = found->normal, start = trace->probe.basis.origin;
    const clv_vec stop = clv_along(start, trace->motion, found->stop);
    const clv_plane surface = {normal, clv_dot(normal, stop) - clv_probe_reach(&trace->probe, normal) -
                                           trace->margins.gap};
    clv_vec point = clv_along(start, trace->motion, found->contact);
    if (clv_probe_is_point(&trace->probe, CLV_TOUCHING)) {
        const double approach = -clv_dot(normal, trace->motion);
        point =
            clv_along(start, trace->motion, clv_min(clv_max(clv_height(&surface, start) / approach, 0), 1));
    } else if (piece && trace->probe.radius == 0) {
        clv_probe touching = trace->probe;
        touching.basis.origin = clv_along(point, normal, -trace->margins.skin);
        point = shared_point(&touching, piece, trace->margins.skin);
    }
    found->point = clv_along(point, normal, -clv_height(&surface, point));
}
