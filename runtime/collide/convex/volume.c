/* Queries on bounding volumes: traces with no margins. */
#include "collide/convex/narrow.h"

clv_box clv_volume_bounds(const clv_volume *volume) {
    clv_convex_store store;
    clv_swept_shape shape;
    if (!clv_shape_of_volume(volume, &store, &shape)) return (clv_box){0};
    clv_bounds bounds = {shape.basis.origin, shape.basis.origin};
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds.min.at[axis] -= clv_shape_reach(&shape, clv_axis(axis));
        bounds.max.at[axis] += clv_shape_reach(&shape, clv_scale(clv_axis(axis), -1));
    }
    return clv_narrow_outward(bounds);
}

/* Spares most pairs of k-DOPs the work of finding their corners. */
static bool are_parted_by_a_slab(const clv_volume *a, const clv_volume *b) {
    for (uint32_t slab = 0; slab < CLV_DOP_SLABS && clv_is_dop(a->kind) && clv_is_dop(b->kind); slab++)
        if (clv_dop_has(a->kind, slab) && clv_dop_has(b->kind, slab) &&
            (a->dop.min[slab] >= b->dop.max[slab] || b->dop.min[slab] >= a->dop.max[slab]))
            return true;
    return false;
}

clv_overlap clv_volume_overlap(const clv_volume *a, const clv_volume *b) {
    clv_convex_store stores[2];
    clv_exits exits = {.only_shortest = true};
    clv_trace trace = {.exits = &exits, .found.contact = CLV_NO_CONTACT};
    clv_swept_shape other;
    if (are_parted_by_a_slab(a, b) || !clv_shape_of_volume(a, &stores[0], &trace.shape) ||
        !clv_shape_of_volume(b, &stores[1], &other))
        return (clv_overlap){0};
    clv_trace_shape(&other, &trace);
    if (!trace.found.start_solid) return (clv_overlap){0};
    return (clv_overlap){true, clv_narrow(exits.ways[0].normal), (float)exits.ways[0].dist};
}

/* The two level axes of a box, as long as its half sizes, and the level directions across them. */
typedef struct {
    clv_vec arms[2], normals[2];
} footprint;

static footprint footprint_of(const clv_swept_shape *box) {
    const clv_vec *axes = box->basis.axes;
    const uint32_t upright = clv_major_axis(clv_xyz(axes[0].z, axes[1].z, axes[2].z));
    footprint print;
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t axis = (upright + 1 + i) % 3;
        print.arms[i] = clv_scale(axes[axis], box->half.at[axis]);
        print.normals[i] = clv_unit(clv_cross(axes[axis], clv_axis(2)));
    }
    return print;
}

clv_overlap clv_footprint_overlap(const clv_oriented_box *a, const clv_oriented_box *b) {
    clv_swept_shape boxes[2];
    if (!clv_shape_of_volume(&(clv_volume){CLV_ORIENTED_BOX, .oriented = *a}, NULL, &boxes[0]) ||
        !clv_shape_of_volume(&(clv_volume){CLV_ORIENTED_BOX, .oriented = *b}, NULL, &boxes[1]))
        return (clv_overlap){0};
    const footprint prints[2] = {footprint_of(&boxes[0]), footprint_of(&boxes[1])};
    clv_plane least = {clv_axis(0), INFINITY};
    for (uint32_t i = 0; i < 4; i++) {
        const clv_vec axis = prints[i / 2].normals[i % 2];
        const double apart = clv_dot(axis, clv_sub(boxes[0].basis.origin, boxes[1].basis.origin));
        double depth = -fabs(apart);
        for (uint32_t j = 0; j < 4; j++) depth += fabs(clv_dot(axis, prints[j / 2].arms[j % 2]));
        if (depth <= 0) return (clv_overlap){0};
        if (depth < least.dist) least = (clv_plane){clv_scale(axis, apart < 0 ? -1 : 1), depth};
    }
    return (clv_overlap){true, clv_narrow(least.normal), (float)least.dist};
}

clv_hit clv_volume_ray(const clv_volume *volume, clv_vec3 from, clv_vec3 to) {
    clv_convex_store store;
    clv_swept_shape target;
    clv_trace trace;
    if (!clv_trace_begin(&trace, &(clv_sweep){.from = from}, to, NULL) ||
        !clv_shape_of_volume(volume, &store, &target))
        return clv_miss(from);
    trace.margins = (clv_margins){0};
    return clv_run_trace(&trace, from, to, clv_trace_shape, &target);
}

clv_hit clv_volume_impact(const clv_volume *a, clv_vec3 a_motion, const clv_volume *b, clv_vec3 b_motion) {
    const clv_vec3 still = {0};
    clv_convex_store stores[2];
    clv_swept_shape target;
    clv_trace trace = {.motion = clv_sub(clv_widen(a_motion), clv_widen(b_motion)),
                       .found.contact = CLV_NO_CONTACT};
    if (!clv_is_finite(a_motion) || !clv_is_finite(b_motion) ||
        !clv_shape_of_volume(a, &stores[0], &trace.shape) || !clv_shape_of_volume(b, &stores[1], &target))
        return clv_miss(still);
    clv_hit hit = clv_run_trace(&trace, still, a_motion, clv_trace_shape, &target);
    if (hit.fraction == 1 || hit.start_solid) return hit;
    hit.end = clv_narrow(clv_scale(clv_widen(a_motion), trace.found.stop));
    hit.point = clv_narrow(clv_along(trace.found.point, clv_widen(b_motion), trace.found.stop));
    return hit;
}
