/* A point against a clip hull: a tree whose walls were pushed out by one box size when compiled. */
#include "collide/level/level_trace.h"

typedef struct {
    const clv_level *level;
    clv_vec start, motion;
} segment;

/* The plane that the motion last crossed, facing the way it came. */
typedef struct {
    double at;
    clv_plane plane;
    bool crossed;
} crossing;

static clv_plane plane_of(const segment *path, int32_t node) {
    return clv_node_plane(path->level, path->level->clip_nodes.at[node].plane);
}

/* A start that merely touches a wall is not in it. */
static bool starts_in_solid(const segment *path, int32_t at) {
    while (at >= 0) {
        const int32_t *children = path->level->clip_nodes.at[at].children;
        const clv_plane plane = plane_of(path, at);
        const double height = clv_height(&plane, path->start);
        if (fabs(height) <= CLV_TOUCHING && !starts_in_solid(path, children[height >= 0])) return false;
        at = children[height < 0];
    }
    return at == CLV_HULL_SOLID;
}

/* Follows the motion from `in` until `end`. True where it meets solid, with `hit` where it does. */
static bool find_solid(const segment *path, int32_t at, crossing in, double end, crossing *hit) {
    while (at >= 0) {
        const int32_t *children = path->level->clip_nodes.at[at].children;
        const clv_plane plane = plane_of(path, at);
        const double height = clv_height(&plane, path->start), rise = clv_dot(plane.normal, path->motion);
        const bool starts_on = fabs(height) <= CLV_TOUCHING;
        if (starts_on && fabs(rise) <= CLV_ROUNDING) { /* sliding in the plane: the freer side counts */
            crossing behind;
            if (!find_solid(path, children[0], in, end, hit) ||
                !find_solid(path, children[1], in, end, &behind))
                return false;
            if (behind.at > hit->at || !hit->crossed) *hit = behind;
            return true;
        }
        /* The children that this part of the motion begins and ends in. */
        const uint32_t first = starts_on ? rise < 0 : height + rise * in.at < 0;
        const uint32_t last = starts_on ? first : height + rise * end < 0;
        const clv_plane facing = last ? plane : clv_flip(plane);
        if (first != last) {
            const double middle = clv_clamp(-height / rise, in.at, end);
            if (find_solid(path, children[first], in, middle, hit)) return true;
            in = (crossing){middle, facing, true};
        } else if (starts_on && in.at == 0 && !starts_in_solid(path, children[!last])) {
            in = (crossing){0, facing, true}; /* it starts on this wall, and goes into it */
        }
        at = children[last];
    }
    *hit = in;
    return at == CLV_HULL_SOLID;
}

/* For a start in solid: the walls of its leaf, and when the motion crosses the first. */
static void leave_leaf(const segment *path, int32_t at, clv_trace *trace) {
    trace->found.leave = 1;
    if (trace->exits) trace->exits->count = 0;
    while (at >= 0) {
        const clv_plane plane = plane_of(path, at);
        const double height = clv_height(&plane, path->start), depth = fabs(height);
        const clv_vec outward = clv_scale(plane.normal, height < 0 ? 1 : -1);
        const double rise = clv_dot(outward, path->motion);
        if (rise > depth) trace->found.leave = clv_min(trace->found.leave, depth / rise);
        if (trace->exits) clv_exits_add(trace->exits, outward, depth + CLV_SNAP);
        at = path->level->clip_nodes.at[at].children[height < 0];
    }
}

/* A hull knows no brushes. Where one is met at the same place, it tells the point and the face. */
static void describe(const clv_level_part *part, clv_trace *trace) {
    clv_trace drawn = *trace;
    const double approach = -clv_dot(trace->found.normal, trace->motion);
    drawn.motion = clv_scale(trace->motion, trace->found.contact + CLV_SWEEP_GAP / approach);
    clv_trace_reset(&drawn);
    clv_trace_pieces(part, &drawn);
    if (drawn.found.start_solid || drawn.found.contact > 1) {
        clv_describe_hit(part, CLV_NONE, CLV_NONE, trace);
        return;
    }
    drawn.found.contact = trace->found.contact;
    drawn.found.stop = trace->found.stop;
    drawn.found.normal = trace->found.normal;
    trace->found = drawn.found;
}

void clv_trace_hull(const clv_level_part *part, uint32_t hull, clv_trace *trace) {
    const clv_bounds box = part->level->hulls->boxes[hull];
    const segment path = {part->level, clv_sub(trace->shape.basis.origin, clv_bounds_centre(&box)),
                          trace->motion};
    const int32_t root = part->level->models.at[part->model].roots[hull];
    clv_trace_result *found = &trace->found;
    crossing hit;
    if (starts_in_solid(&path, root)) {
        found->start_solid = true;
        leave_leaf(&path, root, trace);
        clv_describe_hit(part, CLV_NONE, CLV_NONE, trace);
    } else if (clv_length(path.motion) > 0 && find_solid(&path, root, (crossing){0}, 1, &hit) &&
               hit.at < found->contact) {
        const bool faces_it = hit.crossed && clv_dot(hit.plane.normal, path.motion) < 0;
        found->normal = faces_it ? hit.plane.normal : clv_scale(clv_unit(path.motion), -1);
        found->contact = hit.at;
        found->stop = hit.at + CLV_SWEEP_GAP / clv_dot(found->normal, path.motion);
        describe(part, trace);
    }
}
