#include "collide/convex/separation.h"

static bool is_point(const clv_core *core) {
    return clv_dot(core->arm, core->arm) == 0;
}

static clv_vec core_at(const clv_core *core, double along) {
    return clv_along(core->centre, core->arm, along);
}

/* The shortest vector so far from a thing to the core. */
typedef struct {
    clv_vec apart;
    double squared, along;
} nearest_pair;

static void offer_point(nearest_pair *best, const clv_core *core, double along, clv_vec point) {
    const clv_vec apart = clv_sub(core_at(core, along), point);
    if (clv_dot(apart, apart) < best->squared) *best = (nearest_pair){apart, clv_dot(apart, apart), along};
}

/* From where the lines come nearest, held to the core, over to the edge and back. */
static void offer_edge(nearest_pair *best, const clv_core *core, clv_vec from, clv_vec to) {
    const clv_vec edge = clv_sub(to, from), across = clv_cross(core->arm, edge);
    const double skew = clv_dot(across, across), length = clv_dot(core->arm, core->arm);
    const double first = skew > 0 ? clv_dot(clv_cross(clv_sub(from, core->centre), edge), across) / skew : 0;
    const clv_vec point = clv_segment_nearest(from, to, core_at(core, clv_clamp(first, -1, 1)));
    const double along = length > 0 ? clv_dot(clv_sub(point, core->centre), core->arm) / length : 0;
    offer_point(best, core, clv_clamp(along, -1, 1), point);
}

static clv_separation separation_of(const nearest_pair *pair) {
    const double distance = sqrt(pair->squared);
    return (clv_separation){distance, clv_scale(pair->apart, 1 / distance), pair->along};
}

/* Keeps a plane behind which the whole thing lies, if the core is higher over it. */
static void offer_plane(clv_separation *highest, const clv_core *core, clv_plane plane) {
    const double rise = clv_dot(plane.normal, core->arm),
                 height = clv_height(&plane, core->centre) - fabs(rise);
    if (height > highest->distance) *highest = (clv_separation){height, plane.normal, -copysign(1, rise)};
}

/* ---- a convex solid ---- */

static clv_separation highest_side(const clv_convex *convex, const clv_core *core) {
    clv_separation highest = {-INFINITY, clv_axis(2), 0};
    for (uint32_t i = 0; i < convex->side_count; i++)
        offer_plane(&highest, core, clv_side_plane(&convex->sides[i]));
    return highest;
}

/* Whether the foot of a point, on a side that it is some height over, is within the other sides. */
static bool is_over_side(const clv_convex *convex, clv_vec point, const clv_separation *side) {
    const clv_vec foot = clv_along(point, side->normal, -side->distance);
    const double slop = CLV_FLOAT_SLOP / 4 * (clv_length(foot) + side->distance);
    bool within = true;
    for (uint32_t i = 0; i < convex->side_count; i++) {
        const clv_plane plane = clv_side_plane(&convex->sides[i]);
        within &= clv_height(&plane, foot) <= slop;
    }
    return within;
}

static bool enters(const clv_convex *convex, const clv_core *core) {
    clv_interval span = {-1, 1};
    for (uint32_t i = 0; i < convex->side_count; i++) {
        const clv_plane plane = clv_side_plane(&convex->sides[i]);
        const double rise = clv_dot(plane.normal, core->arm), height = clv_height(&plane, core->centre);
        if (rise > 0) span.high = clv_min(span.high, -height / rise);
        if (rise < 0) span.low = clv_max(span.low, -height / rise);
    }
    return span.low <= span.high;
}

/* The way out is through a side, or across both the core and an edge. */
static clv_separation way_out(const clv_convex *convex, const clv_core *core, clv_separation shortest) {
    for (uint32_t i = 0; i < convex->edge_count && !is_point(core); i++) {
        const clv_vec edge = clv_sub(clv_edge_end(convex, i, 1), clv_edge_end(convex, i, 0)),
                      axis = clv_unit(clv_cross(core->arm, edge));
        for (uint32_t way = 0; way < 2 && clv_dot(axis, axis) > 0; way++) {
            const clv_vec normal = clv_scale(axis, way ? -1 : 1);
            offer_plane(&shortest, core, (clv_plane){normal, clv_convex_extent(convex, normal)});
        }
    }
    return shortest;
}

/* The nearest point is under the core's lower end, in the side that it is highest over; or on the outline. */
clv_separation clv_convex_separation(const clv_convex *convex, const clv_core *core) {
    clv_separation over = highest_side(convex, core);
    if (over.distance <= 0 && enters(convex, core)) return way_out(convex, core, over);
    if (over.distance > 0 && is_over_side(convex, core_at(core, over.along), &over)) return over;
    nearest_pair best = {.squared = INFINITY};
    offer_point(&best, core, 0, clv_widen(convex->corners[0]));
    for (uint32_t i = 0; i < convex->edge_count; i++)
        offer_edge(&best, core, clv_edge_end(convex, i, 0), clv_edge_end(convex, i, 1));
    if (best.squared <= CLV_ROUNDING * CLV_ROUNDING) return way_out(convex, core, over);
    over.along = best.along;
    if (sqrt(best.squared) <= over.distance) return over;
    return separation_of(&best);
}

/* ---- a triangle ---- */

clv_separation clv_triangle_separation(const clv_tri *triangle, const clv_core *core) {
    const clv_vec normal = clv_unit(clv_tri_normal(triangle));
    nearest_pair best = {.squared = INFINITY};
    offer_point(&best, core, 1, clv_tri_nearest(triangle, core_at(core, 1)));
    if (!is_point(core)) {
        offer_point(&best, core, -1, clv_tri_nearest(triangle, core_at(core, -1)));
        for (uint32_t i = 0; i < 3; i++) offer_edge(&best, core, triangle->at[i], triangle->at[(i + 1) % 3]);
    }
    if (best.squared > CLV_ROUNDING * CLV_ROUNDING &&
        clv_tri_crossing(triangle, normal, core_at(core, -1), core_at(core, 1)) < 0)
        return separation_of(&best);
    clv_separation shortest = {-INFINITY, clv_axis(2), 0};
    for (uint32_t i = 0; i < 4; i++) {
        const clv_vec axis = i ? clv_unit(clv_cross(core->arm, clv_tri_edge(triangle, i - 1))) : normal;
        if (clv_dot(axis, axis) == 0) continue;
        const clv_interval span = clv_heights(&(clv_plane){axis, 0}, triangle->at, 3);
        offer_plane(&shortest, core, (clv_plane){axis, span.high});
        offer_plane(&shortest, core, clv_flip((clv_plane){axis, span.low}));
    }
    if (shortest.distance == -INFINITY) shortest.distance = 0;
    return shortest;
}

/* ---- a shape, in its own coordinates ---- */

/* A core along an axis makes the box longer, and leaves a point. */
static clv_separation from_box(clv_vec half, const clv_core *core) {
    const clv_vec point = core->centre, over = clv_sub(clv_abs(point), clv_add(half, clv_abs(core->arm)));
    const double length = clv_dot(core->arm, core->arm),
                 along = length > 0 ? clv_clamp(-clv_dot(point, core->arm) / length, -1, 1) : 0;
    clv_vec outside = clv_xyz(0, 0, 0);
    uint32_t highest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        outside.at[axis] = copysign(clv_max(over.at[axis], 0), point.at[axis]);
        if (over.at[axis] > over.at[highest]) highest = axis;
    }
    if (clv_length(outside) > 0) return (clv_separation){clv_length(outside), clv_unit(outside), along};
    return (clv_separation){over.at[highest], clv_scale(clv_axis(highest), copysign(1, point.at[highest])),
                            along};
}

static clv_separation from_round(const clv_swept_shape *shape, const clv_core *core) {
    nearest_pair best = {.squared = INFINITY};
    offer_edge(&best, core, clv_scale(shape->arm, -1), shape->arm);
    if (best.squared > CLV_ROUNDING * CLV_ROUNDING) {
        const clv_separation cores = separation_of(&best);
        return (clv_separation){cores.distance - shape->radius, cores.normal, cores.along};
    }
    /* The cores cross, and the way out is square to both. */
    const clv_vec line = is_point(core) ? shape->arm : core->arm;
    clv_vec across = clv_cross(core->arm, shape->arm);
    if (clv_dot(across, across) == 0) across = clv_cross(line, clv_axis((clv_major_axis(line) + 1) % 3));
    return (clv_separation){-shape->radius, clv_dot(across, across) > 0 ? clv_unit(across) : clv_axis(2), 0};
}

clv_separation clv_shape_separation(const clv_swept_shape *shape, const clv_core *core) {
    const clv_core own = {clv_add(clv_point_in(&shape->basis, core->centre), shape->pivot),
                          clv_direction_in(&shape->basis, core->arm)};
    clv_convex_store store;
    clv_separation found = shape->radius > 0 ? from_round(shape, &own)
                           : !shape->convex && (is_point(&own) || clv_is_axial(own.arm))
                               ? from_box(shape->half, &own)
                               : clv_convex_separation(clv_shape_solid(shape, &store), &own);
    found.normal = clv_direction_out(&shape->basis, found.normal);
    return found;
}
