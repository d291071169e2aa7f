#include "collide/convex/narrow.h"

#include "collide/convex/clipping.h"
#include "collide/convex/separation.h"

#include <float.h>

/* ---- flat against flat, by separating axes: the faces of each, and each pair of edges ---- */

static uint32_t face_count(const clv_swept_shape *shape) {
    return shape->convex ? shape->convex->side_count : 3;
}

static clv_vec face_normal(const clv_swept_shape *shape, uint32_t i) {
    return shape->convex ? clv_direction_out(&shape->basis, clv_widen(shape->convex->sides[i].normal))
                         : clv_basis_axis(&shape->basis, i);
}

static uint32_t edge_count(const clv_swept_shape *shape) {
    return shape->convex ? shape->convex->edge_count : 3;
}

static clv_vec edge_direction(const clv_swept_shape *shape, uint32_t i) {
    if (!shape->convex) return clv_basis_axis(&shape->basis, i);
    return clv_direction_out(&shape->basis,
                             clv_sub(clv_edge_end(shape->convex, i, 1), clv_edge_end(shape->convex, i, 0)));
}

/* False for parallel edges, which need no axis of their own. */
static bool axis_across(clv_vec a, clv_vec b, clv_vec *axis) {
    const clv_vec across = clv_cross(a, b);
    const double squared = clv_dot(across, across);
    if (squared <= DBL_EPSILON * clv_dot(a, a) * clv_dot(b, b)) return false;
    *axis = clv_scale(across, 1 / sqrt(squared));
    return true;
}

static bool clip_by_plane(const clv_trace *trace, clv_clipping *clip, clv_plane plane) {
    return clv_clip_by_plane(trace, clip, plane, clv_shape_reach(&trace->shape, plane.normal));
}

/* A triangle, or a box about one corner: a piece with three directions of edge. */
typedef struct {
    const clv_vec *corners;
    uint32_t corner_count;
    clv_vec half;
} simple_piece;

static bool clip_by_axis(const clv_trace *trace, clv_clipping *clip, const simple_piece *piece,
                         clv_vec axis) {
    const clv_interval span = clv_heights(&(clv_plane){axis, 0}, piece->corners, piece->corner_count);
    const double width = clv_dot(clv_abs(axis), piece->half);
    return clip_by_plane(trace, clip, (clv_plane){axis, span.high + width}) &&
           clip_by_plane(trace, clip, clv_flip((clv_plane){axis, span.low - width}));
}

/* Goes on from a clipping that has had the piece's own faces. */
static bool meet_simple(clv_trace *trace, clv_clipping *clip, const simple_piece *piece,
                        const clv_vec edges[3]) {
    const clv_swept_shape *shape = &trace->shape;
    for (uint32_t i = 0; i < face_count(shape); i++)
        if (!clip_by_axis(trace, clip, piece, face_normal(shape, i))) return false;
    for (uint32_t i = 0; i < edge_count(shape); i++) {
        const clv_vec direction = edge_direction(shape, i);
        clv_vec axis;
        for (uint32_t j = 0; j < 3; j++)
            if (axis_across(direction, edges[j], &axis) && !clip_by_axis(trace, clip, piece, axis))
                return false;
    }
    return clv_clipping_commit(trace, clip);
}

static bool clip_by_sides(const clv_trace *trace, clv_clipping *clip, const clv_convex *piece) {
    for (uint32_t i = 0; i < piece->side_count; i++)
        if (!clip_by_plane(trace, clip, clv_side_plane(&piece->sides[i]))) return false;
    return true;
}

/* A plane along an edge is worth testing only where the whole piece is on one side of it. */
static bool clip_by_edge_axis(const clv_trace *trace, clv_clipping *clip, const clv_convex *piece,
                              clv_vec on_edge, clv_vec axis) {
    const clv_plane plane = {axis, clv_dot(axis, on_edge)};
    clv_interval span = {0, 0};
    for (uint32_t i = 0; i < piece->corner_count; i++) {
        const double height = clv_height(&plane, clv_widen(piece->corners[i]));
        span = (clv_interval){clv_min(span.low, height), clv_max(span.high, height)};
        if (span.low < -CLV_WELD && span.high > CLV_WELD) return true;
    }
    return clip_by_plane(trace, clip, (clv_plane){axis, plane.dist + span.high}) &&
           clip_by_plane(trace, clip, clv_flip((clv_plane){axis, plane.dist + span.low}));
}

static bool meet_flat_convex(clv_trace *trace, const clv_convex *piece) {
    const clv_swept_shape *shape = &trace->shape;
    clv_clipping clip = clv_clipping_begin(trace);
    if (!clip_by_sides(trace, &clip, piece)) return false;
    for (uint32_t i = 0; i < 2 * face_count(shape); i++) {
        const clv_vec normal = clv_scale(face_normal(shape, i / 2), i % 2 ? -1 : 1);
        if (!clip_by_plane(trace, &clip, (clv_plane){normal, clv_convex_extent(piece, normal)})) return false;
    }
    for (uint32_t i = 0; i < edge_count(shape) && !clv_shape_is_point(shape, 0); i++) {
        const clv_vec direction = edge_direction(shape, i);
        for (uint32_t j = 0; j < piece->edge_count; j++) {
            const clv_vec from = clv_edge_end(piece, j, 0);
            clv_vec axis;
            if (axis_across(direction, clv_sub(clv_edge_end(piece, j, 1), from), &axis) &&
                !clip_by_edge_axis(trace, &clip, piece, from, axis))
                return false;
        }
    }
    return clv_clipping_commit(trace, &clip);
}

/* ---- where either is round: Newton's method on their distance, which is convex in time, so
 * that no step goes past the contact ---- */

enum { MAX_STEPS = 48 };

/* The shape's separation from a piece, with its origin at `at`. */
typedef clv_separation measure(const clv_swept_shape *shape, const void *piece, clv_vec at);

static clv_separation less_radius(clv_separation of_core, double radius) {
    of_core.distance -= radius;
    return of_core;
}

static clv_separation round_from_convex(const clv_swept_shape *shape, const void *piece, clv_vec at) {
    return less_radius(clv_convex_separation(piece, &(clv_core){at, clv_shape_arm(shape)}), shape->radius);
}

static clv_separation round_from_shape(const clv_swept_shape *shape, const void *piece, clv_vec at) {
    return less_radius(clv_shape_separation(piece, &(clv_core){at, clv_shape_arm(shape)}), shape->radius);
}

static clv_separation round_from_triangle(const clv_swept_shape *shape, const void *piece, clv_vec at) {
    return less_radius(clv_triangle_separation(piece, &(clv_core){at, clv_shape_arm(shape)}), shape->radius);
}

/* Here the core is the piece's. */
static clv_separation shape_from_round(const clv_swept_shape *shape, const void *piece, clv_vec at) {
    const clv_swept_shape *round = piece;
    const clv_core core = {clv_add(round->basis.origin, clv_sub(shape->basis.origin, at)),
                           clv_shape_arm(round)};
    clv_separation found = less_radius(clv_shape_separation(shape, &core), round->radius);
    found.normal = clv_scale(found.normal, -1);
    return found;
}

static clv_separation measure_at(const clv_trace *trace, measure *apart, const void *piece, double time) {
    return apart(&trace->shape, piece, clv_along(trace->shape.basis.origin, trace->motion, time));
}

/* Closes in from the end of the motion, as the search for a contact does from its start. */
static double leaving_time(const clv_trace *trace, measure *apart, const void *piece) {
    double time = 1;
    for (uint32_t step = 0; step < MAX_STEPS && clv_length(trace->motion) > 0; step++) {
        const clv_separation now = measure_at(trace, apart, piece, time);
        const double rise = clv_dot(now.normal, trace->motion);
        if (now.distance <= CLV_ROUNDING || rise <= 0) break;
        time = clv_max(time - now.distance / rise, 0);
    }
    return time;
}

/* Any plane that touches a round surface is an exit: the nearest, and some from all around. */
static void add_tangents(const clv_trace *trace, measure *apart, const void *piece, clv_separation nearest) {
    clv_exits_add(trace->exits, nearest.normal, -nearest.distance);
    for (uint32_t i = 0; i < 2 * CLV_DOP_SLABS && !trace->exits->only_shortest; i++) {
        const clv_vec far =
            clv_scale(clv_dop_axis(i / 2), i % 2 ? CLV_FARTHEST_WAY_OUT : -CLV_FARTHEST_WAY_OUT);
        const clv_separation there = apart(&trace->shape, piece, clv_add(trace->shape.basis.origin, far));
        clv_exits_add(trace->exits, there.normal, clv_dot(there.normal, far) - there.distance);
    }
}

/* Any faces of the piece have clipped the motion already: they give exits, and keep a slide from catching on
 * seams. */
static bool meet_round(clv_trace *trace, clv_clipping *clip, measure *apart, const void *piece) {
    clv_separation now = measure_at(trace, apart, piece, 0);
    clip->starts_inside = now.distance < -trace->margins.touching;
    if (clip->starts_inside) {
        if (trace->exits) add_tangents(trace, apart, piece, now);
        clip->leave = leaving_time(trace, apart, piece);
        return clv_clipping_commit(trace, clip);
    }
    const double skin =
        clv_skin_at(&trace->margins, now.distance, clv_shape_reach(&trace->shape, now.normal));
    double time = 0;
    for (uint32_t step = 1;; step++) {
        const double approach = -clv_dot(now.normal, trace->motion);
        const double clearance = clv_max(now.distance - skin, 0);
        if (approach <= 0 || clearance >= approach * (clv_min(trace->found.contact, 1) - time)) return false;
        if (clearance <= CLV_ROUNDING || step == MAX_STEPS) {
            *clip = (clv_clipping){.enter = time,
                                   .leave = 1,
                                   .height = now.distance + time * approach,
                                   .approach = approach,
                                   .normal = now.normal};
            if (!clv_clipping_commit(trace, clip)) return false;
            trace->found.along = now.along;
            return true;
        }
        time += clearance / approach;
        now = measure_at(trace, apart, piece, time);
    }
}

/* ---- the pieces ---- */

static bool meet_convex(clv_trace *trace, const clv_convex *piece) {
    if (trace->shape.radius == 0) return meet_flat_convex(trace, piece);
    clv_clipping clip = clv_clipping_begin(trace);
    return clip_by_sides(trace, &clip, piece) && meet_round(trace, &clip, round_from_convex, piece);
}

static bool meet_box(clv_trace *trace, const clv_swept_shape *box) {
    const clv_vec axes[3] = {clv_axis(0), clv_axis(1), clv_axis(2)};
    const simple_piece piece = {&box->basis.origin, 1, box->half};
    clv_clipping clip = clv_clipping_begin(trace);
    for (uint32_t i = 0; i < 3; i++)
        if (!clip_by_axis(trace, &clip, &piece, axes[i])) return false;
    if (trace->shape.radius > 0) return meet_round(trace, &clip, round_from_shape, box);
    return clv_shape_is_aligned(&trace->shape) ? clv_clipping_commit(trace, &clip)
                                               : meet_simple(trace, &clip, &piece, axes);
}

bool clv_meet_brush(clv_trace *trace, const clv_collision *collision, const clv_brush *brush) {
    if (clv_shape_is_aligned(&trace->shape)) { /* the brush's bevels are all the other axes */
        clv_clipping clip = clv_clipping_begin(trace);
        for (uint32_t i = 0; i < brush->sides.count; i++) {
            const clv_plane plane = clv_side_plane(&collision->sides.at[brush->sides.first + i]);
            if (!clv_clip_by_plane(trace, &clip, plane, clv_dot(clv_abs(plane.normal), trace->shape.half)))
                return false;
        }
        return clv_clipping_commit(trace, &clip);
    }
    if (!brush->edges.count) {
        const clv_swept_shape box = clv_shape_of_bounds(clv_widen_box(brush->bounds));
        return meet_box(trace, &box);
    }
    clv_convex_store store;
    return meet_convex(trace, clv_convex_of_brush(&store, collision, brush));
}

/* A point is never inside a triangle, and one that starts on it may leave to either side. */
static bool ray_meets_triangle(clv_trace *trace, const clv_tri *triangle, clv_vec normal) {
    const clv_vec start = clv_sub(trace->shape.basis.origin, triangle->at[0]);
    const clv_vec facing = clv_scale(normal, clv_dot(normal, start) < 0 ? -1 : 1);
    const double height = clv_dot(facing, start), approach = -clv_dot(facing, trace->motion);
    const double clearance = clv_max(height - trace->margins.skin, 0);
    if (height <= trace->margins.touching || approach <= clearance) return false;
    const clv_vec last = clv_along(trace->shape.basis.origin, trace->motion, clv_min(height / approach, 1));
    const clv_clipping clip = {
        .enter = clearance / approach, .leave = 1, .height = height, .approach = approach, .normal = facing};
    return clv_tri_covers(triangle, normal, last, CLV_SNAP) && clv_clipping_commit(trace, &clip);
}

bool clv_meet_triangle(clv_trace *trace, const clv_tri *triangle) {
    const clv_vec normal = clv_unit(clv_tri_normal(triangle));
    if (trace->margins.touching >= 0 && clv_shape_is_point(&trace->shape, trace->margins.touching))
        return ray_meets_triangle(trace, triangle, normal);
    const simple_piece piece = {triangle->at, 3, clv_xyz(0, 0, 0)};
    clv_clipping clip = clv_clipping_begin(trace);
    if (clv_dot(normal, normal) > 0 && !clip_by_axis(trace, &clip, &piece, normal)) return false;
    if (trace->shape.radius > 0) return meet_round(trace, &clip, round_from_triangle, triangle);
    const clv_clipping face = clip;
    const clv_vec edges[3] = {clv_tri_edge(triangle, 0), clv_tri_edge(triangle, 1),
                              clv_tri_edge(triangle, 2)};
    /* Two flat things in one plane are parted only by axes in it. */
    clv_vec axis;
    for (uint32_t i = 0; i < 3 && trace->shape.convex; i++)
        if (axis_across(edges[i], normal, &axis) && !clip_by_axis(trace, &clip, &piece, axis)) return false;
    if (!meet_simple(trace, &clip, &piece, edges)) return false;
    /* An edge that it meets before it is through the triangle's plane may be a seam in a flat surface. */
    if (!trace->found.start_solid && face.enter >= 0 && trace->margins.skin > 0 &&
        face.height - clip.enter * face.approach >= -trace->margins.touching)
        trace->found.normal = face.normal;
    return true;
}

/* In the solid's own coordinates. */
static void trace_solid(const void *scene, clv_trace *trace) {
    const clv_swept_shape *solid = scene;
    const clv_swept_shape box = {.half = solid->half};
    if (!(solid->convex ? meet_convex(trace, solid->convex) : meet_box(trace, &box))) return;
    clv_convex_store store;
    if (!trace->found.start_solid) clv_find_point(trace, clv_shape_solid(solid, &store));
}

void clv_trace_shape(const void *shape, clv_trace *trace) {
    const clv_swept_shape *target = shape;
    clv_trace_result *found = &trace->found;
    if (target->radius > 0) {
        clv_clipping clip = clv_clipping_begin(trace);
        if (!meet_round(trace, &clip, shape_from_round, target)) return;
        if (!found->start_solid)
            found->point = clv_along(clv_along(target->basis.origin, clv_shape_arm(target), found->along),
                                     found->normal, target->radius);
    } else {
        const clv_basis basis = clv_shape_solid_basis(target);
        if (!clv_trace_within(trace, &basis, trace_solid, target)) return;
    }
    clv_clear_source(found, CLV_SOLID);
}
