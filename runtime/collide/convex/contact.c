/* The contact point: where a shape touches the piece that it has hit. */
#include "base/bits.h"
#include "collide/convex/narrow.h"

typedef struct {
    clv_vec sum;
    uint32_t count;
} point_sum;

/* Adds the middle of each part of an edge of one solid that is within `slack` of the other. Both
 * bases give a solid's coordinates. */
static void add_edges_within(point_sum *points, const clv_convex *edges, const clv_basis *edge_basis,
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

/* Two flat-sided solids always touch along some edge, and the mean of points in both is in both. At a
 * sharp corner the skin leaves them further apart, so the slack grows until an edge is within it. */
static clv_vec shared_point(const clv_swept_shape *shape, const clv_convex *piece, double skin) {
    clv_convex_store store;
    const clv_basis basis = clv_shape_solid_basis(shape), own = {.turned = false};
    const clv_convex *solid = clv_shape_solid(shape, &store);
    const double rounding = CLV_FLOAT_SLOP * (clv_length(shape->basis.origin) + clv_length(shape->half));
    point_sum points = {.count = 0};
    for (uint32_t times = 1; times <= 256 && !points.count; times *= 4) {
        add_edges_within(&points, solid, &basis, piece, &own, times * (skin + rounding));
        add_edges_within(&points, piece, &own, solid, &basis, times * (skin + rounding));
    }
    return points.count ? clv_scale(points.sum, 1.0 / points.count) : shape->basis.origin;
}

/* ---- the common case: a box along the axes, whose normal says which part of it touches ---- */

/* Never quite zero, so that it can divide. */
static double nonzero(double value) {
    return value + copysign(0x1p-100, value);
}

/* A face of the box, square to `axis`: on an edge of the piece that lies in it, or else all over. Ranges
 * are a middle and a half, since ordering their ends would take a branch that cannot be predicted. */
static clv_vec point_of_face(clv_vec middle, clv_vec half, uint32_t axis, const clv_convex *piece) {
    for (uint32_t i = 0; i < piece->edge_count; i++) {
        const clv_vec from = clv_edge_end(piece, i, 0), along = clv_sub(clv_edge_end(piece, i, 1), from);
        const clv_vec apart = clv_sub(middle, from);
        if (fabs(apart.at[axis] - along.at[axis] / 2) > half.at[axis] + fabs(along.at[axis]) / 2) continue;
        clv_interval span = {0, 1};
        for (uint32_t j = 0; j < 3; j++) {
            const double inverse = 1 / nonzero(along.at[j]);
            const double at = apart.at[j] * inverse, spread = half.at[j] * fabs(inverse);
            span = (clv_interval){clv_max(at - spread, span.low), clv_min(at + spread, span.high)};
        }
        if (span.low <= span.high) return clv_along(from, along, (span.low + span.high) / 2);
    }
    return middle;
}

/* 0 for a value from 0 up, and huge for a negative one, with no branch to guess wrong. */
static double huge_if_negative(double value) {
    return 0x1p200 - copysign(0x1p200, value);
}

/* An edge of the box: the middle of what is behind the piece's sides. */
static clv_vec point_of_edge(clv_vec middle, uint32_t axis, double half, const clv_convex *piece,
                             double slack) {
    const clv_vec along = clv_axis(axis);
    clv_interval span = {-half, half};
    for (uint32_t i = 0; i < piece->side_count; i++) {
        const clv_plane plane = clv_side_plane(&piece->sides[i]);
        const double rise = clv_dot(plane.normal, along);
        const double reach = (slack - clv_height(&plane, middle)) / nonzero(rise);
        span.high = clv_min(span.high, reach + huge_if_negative(rise - CLV_FLOAT_SLOP));
        span.low = clv_max(span.low, reach - huge_if_negative(-rise - CLV_FLOAT_SLOP));
    }
    return clv_along(middle, along, clv_clamp((span.low + span.high) / 2, -half, half));
}

/* The box touches with a corner, an edge or a face, as the normal is square to none, one or two axes. */
static clv_vec point_of_box(clv_vec centre, clv_vec half, clv_vec normal, const clv_convex *piece,
                            double slack) {
    clv_vec part;           /* half the size of the part that touches */
    uint32_t free_axes = 0; /* a bit for each that it extends along */
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double tilt = fabs(normal.at[axis]) * clv_max(half.at[axis], slack) - slack / 4;
        part.at[axis] = clv_min(half.at[axis], huge_if_negative(tilt));
        centre.at[axis] -= copysign(half.at[axis] - part.at[axis], normal.at[axis]);
        free_axes |= (uint32_t)(tilt < 0) << axis;
    }
    if (free_axes == 0) return centre;
    const bool is_edge = (free_axes & (free_axes - 1)) == 0;
    if (is_edge)
        return point_of_edge(centre, clv_lowest_bit(free_axes), part.x + part.y + part.z, piece, slack);
    return point_of_face(centre, clv_add(part, clv_xyz(slack, slack, slack)), clv_lowest_bit(~free_axes) % 3,
                         piece);
}

/* ---- any shape ---- */

static clv_vec origin_at(const clv_trace *trace, double time) {
    return clv_along(trace->shape.basis.origin, trace->motion, time);
}

static bool needs_the_piece(const clv_swept_shape *shape) {
    return shape->radius == 0 && !clv_shape_is_point(shape, CLV_TOUCHING);
}

void clv_find_point(clv_trace *trace, const clv_convex *piece) {
    clv_trace_result *found = &trace->found;
    const clv_swept_shape *shape = &trace->shape;
    const clv_vec normal = found->normal;
    const double short_by = clv_shape_reach(shape, normal) + trace->margins.gap, skin = trace->margins.skin;
    const clv_plane surface = {normal, clv_dot(normal, origin_at(trace, found->stop)) - short_by};
    clv_vec point = origin_at(trace, found->contact);
    if (clv_shape_is_point(shape, CLV_TOUCHING)) {
        const double crossing = -clv_height(&surface, shape->basis.origin) / clv_dot(normal, trace->motion);
        point = origin_at(trace, clv_clamp(crossing, 0, 1));
    } else if (shape->radius > 0) {
        point = clv_along(point, clv_shape_arm(shape), found->along);
    } else if (piece && clv_shape_is_aligned(shape)) {
        const double rounding = CLV_FLOAT_SLOP * (fabs(surface.dist) + short_by);
        point = point_of_box(point, shape->half, normal, piece, 2 * skin + rounding);
    } else if (piece) {
        clv_swept_shape touching = *shape;
        touching.basis.origin = clv_along(point, normal, -skin);
        point = shared_point(&touching, piece, skin);
    }
    found->point = clv_along(point, normal, -clv_height(&surface, point));
}

void clv_find_point_on_triangle(clv_trace *trace, const clv_vec3 corners[3]) {
    clv_convex_store store;
    clv_find_point(trace, corners && needs_the_piece(&trace->shape) ? clv_convex_of_triangle(&store, corners)
                                                                    : NULL);
}

void clv_find_point_on_brush(clv_trace *trace, const clv_collision *collision, const clv_brush *brush) {
    const clv_swept_shape *shape = &trace->shape;
    clv_convex_store store;
    if (!needs_the_piece(shape)) {
        clv_find_point(trace, NULL);
    } else if (brush->edges.count || !clv_shape_is_aligned(shape)) {
        clv_find_point(trace, clv_convex_of_brush(&store, collision, brush));
    } else { /* two boxes along the axes: the middle of what they share */
        const clv_vec centre = origin_at(trace, trace->found.contact);
        const clv_bounds bounds = clv_widen_box(brush->bounds);
        for (uint32_t axis = 0; axis < 3; axis++) {
            const double low = bounds.min.at[axis], high = bounds.max.at[axis], half = shape->half.at[axis];
            trace->found.point.at[axis] = (clv_clamp(centre.at[axis] - half, low, high) +
                                           clv_clamp(centre.at[axis] + half, low, high)) /
                                          2;
        }
    }
}
