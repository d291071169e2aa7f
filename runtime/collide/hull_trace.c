/* A point against a clip hull: a tree whose walls were pushed out by one box size when compiled. */
#include "collide/trace.h"

/* The plane that the motion last crossed, facing the way it came. */
typedef struct {
    double at;
    clv_plane plane;
    bool crossed;
} entry;

static clv_plane plane_of(const clv_trace *trace, int32_t node) {
    return clv_node_plane(trace->level, trace->level->clip_nodes.at[node].plane);
}

/* A start that merely touches a wall is not in it. */
static bool starts_in_solid(const clv_trace *trace, int32_t at) {
    while (at >= 0) {
        const int32_t *children = trace->level->clip_nodes.at[at].children;
        const clv_plane plane = plane_of(trace, at);
        const double height = clv_height(&plane, trace->start);
        if (fabs(height) <= CLV_TOUCHING && !starts_in_solid(trace, children[height >= 0])) return false;
        at = children[height < 0];
    }
    return at == CLV_HULL_SOLID;
}

/* Follows the motion from `in` until `end`. True where it meets solid, with `hit` where it does. */
static bool find_solid(const clv_trace *trace, int32_t at, entry in, double end, entry *hit) {
    while (at >= 0) {
        const int32_t *children = trace->level->clip_nodes.at[at].children;
        const clv_plane plane = plane_of(trace, at);
        const double height = clv_height(&plane, trace->start), rise = clv_dot(plane.normal, trace->motion);
        const bool starts_on = fabs(height) <= CLV_TOUCHING;
        if (starts_on && fabs(rise) <= CLV_ROUNDING) { /* sliding in the plane: the freer side counts */
            entry behind;
            if (!find_solid(trace, children[0], in, end, hit) ||
                !find_solid(trace, children[1], in, end, &behind))
                return false;
            if (behind.at > hit->at || !hit->crossed) *hit = behind;
            return true;
        }
        const uint32_t first = starts_on ? rise < 0 : height + rise * in.at < 0;
        const uint32_t last = starts_on ? first : height + rise * end < 0;
        const clv_plane facing = last ? plane : clv_flip(plane);
        if (first != last) {
            const double middle = clv_min(clv_max(-height / rise, in.at), end);
            if (find_solid(trace, children[first], in, middle, hit)) return true;
            in = (entry){middle, facing, true};
        } else if (starts_on && in.at == 0 && !starts_in_solid(trace, children[!last])) {
            in = (entry){0, facing, true};
        }
        at = children[last];
    }
    *hit = in;
    return at == CLV_HULL_SOLID;
}

void clv_trace_hull(clv_trace *trace, int32_t root) {
    entry hit;
    if (starts_in_solid(trace, root)) {
        trace->start_solid = true;
        trace->contents = CLV_SOLID;
    } else if (find_solid(trace, root, (entry){0}, 1, &hit)) {
        const double approach = -clv_dot(hit.plane.normal, trace->motion);
        trace->contact = hit.at;
        trace->stop = approach > 0 ? hit.at - CLV_SWEEP_GAP / approach : 0;
        trace->normal = hit.crossed ? hit.plane.normal : clv_scale(clv_unit(trace->motion), -1);
        trace->contents = CLV_SOLID;
    }
}
