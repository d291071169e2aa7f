/* A probe against the brushes and triangles in a tree's leaves. */
#include "collide/level_trace.h"

/* How far past a node's plane a piece of the other side may still matter. */
#define NODE_MARGIN (CLV_SWEEP_SKIN + 2 * CLV_TOUCHING)

typedef struct {
    const clv_level *level;
    clv_trace *trace;
    clv_vec span;
    clv_bounds swept;
    const clv_brush *brush; /* one of these two is the finding */
    const clv_triangle *triangle;
} walk;

static void test_leaf(walk *state, uint32_t place) {
    clv_trace *trace = state->trace;
    const clv_collision *collision = &state->level->collision;
    const clv_leaf_solids *leaf = &collision->leaves.at[place];
    for (uint32_t i = 0; i < leaf->brushes.count && !trace->found.start_solid; i++) {
        const clv_brush *brush = &collision->brushes.at[collision->members.at[leaf->brushes.first + i]];
        const clv_bounds bounds = clv_widen_box(brush->bounds);
        if (brush->contents & trace->mask && clv_bounds_meet(&bounds, &state->swept) &&
            clv_meet_brush(trace, collision, brush)) {
            state->brush = brush;
            state->triangle = NULL;
        }
    }
    for (uint32_t i = 0; i < leaf->triangles.count && trace->mask & CLV_SOLID && !trace->found.start_solid;
         i++) {
        const clv_triangle *triangle =
            &collision->triangles.at[collision->members.at[leaf->triangles.first + i]];
        const clv_tri corners = clv_tri_of(triangle->corners);
        const clv_bounds bounds = clv_bounds_of(corners.at, 3);
        if (clv_bounds_meet(&bounds, &state->swept) && clv_meet_triangle(trace, &corners)) {
            state->brush = NULL;
            state->triangle = triangle;
        }
    }
}

static void visit_node(walk *state, uint32_t at, clv_interval span);

static inline void visit_child(walk *state, uint32_t parent, uint32_t side, clv_interval span) {
    if (span.low > state->trace->found.contact || state->trace->found.start_solid) return;
    const int32_t child = state->level->nodes.at[parent].children[side];
    if (child >= 0)
        visit_node(state, (uint32_t)child, span);
    else
        test_leaf(state, 2 * parent + side);
}

/* Visits the leaves that the probe touches during `span` of the motion, nearest first. */
static void visit_node(walk *state, uint32_t at, clv_interval span) {
    const clv_trace *trace = state->trace;
    const clv_plane plane = clv_node_plane(state->level, state->level->nodes.at[at].plane);
    const double reach = clv_dot(clv_abs(plane.normal), state->span) + NODE_MARGIN;
    const double height = clv_height(&plane, trace->probe.basis.origin),
                 rise = clv_dot(plane.normal, trace->motion);
    const double first = height + rise * span.low, last = height + rise * span.high;
    if (first > reach && last > reach) {
        visit_child(state, at, 0, span);
    } else if (first < -reach && last < -reach) {
        visit_child(state, at, 1, span);
    } else {
        const uint32_t near = rise > 0;
        const double toward = near ? -height : height, speed = fabs(rise);
        const double leaves_near = speed > 0 ? (toward + reach) / speed : 1;
        const double enters_far = speed > 0 ? (toward - reach) / speed : 0;
        visit_child(state, at, near, (clv_interval){span.low, clv_min(span.high, leaves_near)});
        visit_child(state, at, !near, (clv_interval){clv_max(span.low, enters_far), span.high});
    }
}

void clv_trace_pieces(const clv_level_part *part, clv_trace *trace) {
    const int32_t root = part->level->models.at[part->model].roots[0];
    if (root < 0) return;
    const clv_vec ends[2] = {trace->probe.basis.origin, clv_add(trace->probe.basis.origin, trace->motion)};
    const clv_vec span = clv_probe_span(&trace->probe);
    const clv_bounds path = clv_bounds_padded(clv_bounds_of(ends, 2), CLV_SWEEP_GAP);
    walk state = {part->level, trace, span, {clv_sub(path.min, span), clv_add(path.max, span)}, NULL, NULL};
    visit_node(&state, (uint32_t)root, (clv_interval){0, 1});
    if (state.brush || state.triangle) clv_describe_finding(part, state.brush, state.triangle, trace);
}

/* Whether a point is in a solid leaf, and touches no other kind. */
static bool is_buried(const clv_level *level, int32_t at, clv_vec point) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, point);
        if (fabs(height) <= NODE_MARGIN && !is_buried(level, node->children[height >= 0], point))
            return false;
        at = node->children[height < 0];
    }
    return level->leaves.at[~at].contents == CLV_SOLID;
}

/* The walls of the leaf that holds a point. */
static void add_leaf_exits(const clv_level *level, int32_t at, clv_vec point, clv_exits *exits) {
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, point);
        clv_exits_add(exits, clv_scale(plane.normal, height < 0 ? 1 : -1), fabs(height) + CLV_SNAP);
        at = node->children[height < 0];
    }
}

/* The clip hull that answers this trace better than the level's brushes can, or else 0. */
static uint32_t hull_for(const clv_level *level, const clv_trace *trace) {
    if (!level->collision_derived || !level->clip_nodes.count || trace->mask != CLV_BLOCKS_PLAYER ||
        !clv_probe_is_aligned(&trace->probe) || trace->margins.touching <= 0)
        return 0;
    for (uint32_t hull = 1; hull < CLV_HULLS; hull++) {
        const clv_bounds box = clv_hull_box(hull);
        if (clv_near(clv_scale(trace->probe.half, 2), clv_bounds_size(&box), CLV_TOUCHING)) return hull;
    }
    return 0;
}

void clv_trace_model(const void *scene, clv_trace *trace) {
    const clv_level_part *part = scene;
    const clv_level *level = part->level;
    const uint32_t hull = hull_for(level, trace);
    if (hull) {
        clv_trace_hull(part, hull, trace);
        return;
    }
    clv_trace_pieces(part, trace);
    /* No brush fills the outside of a sealed level, or the inside of a closed mesh. */
    const int32_t root = level->models.at[part->model].roots[0];
    if (trace->found.start_solid || part->model != 0 || !(trace->mask & CLV_SOLID) || root < 0 ||
        !is_buried(level, root, trace->probe.basis.origin))
        return;
    clv_trace_enclosed(trace);
    trace->found.entity = 0;
    if (trace->exits) add_leaf_exits(level, root, trace->probe.basis.origin, trace->exits);
}
