/* A box against the tree's brushes. Pushing a brush's planes out by the box's reach along each
 * turns the box into a point, and the bevel planes make that exact at edges and corners. */
#include "collide/trace.h"

/* How far past a node's plane a brush of the other side may still matter. */
#define NODE_MARGIN (CLV_SWEEP_SKIN + 2 * CLV_TOUCHING)

typedef struct {
    clv_trace *trace;
    clv_bounds swept;
    bool starts_in_open; /* the box touches a leaf that is not solid before it moves */
} walk;

/* The part of the motion that is behind all of a brush's planes so far. */
typedef struct {
    double enter, leave;
    double height, approach; /* over the plane of entry: at the start, and how much it falls */
    clv_vec normal;
    bool starts_inside;
} passage;

/* Narrows the passage by one plane. False where the motion stays clear of the brush. */
static inline bool pass_plane(const clv_trace *trace, const clv_brush_side *side, passage *through) {
    const clv_vec normal = clv_widen(side->normal);
    const double reach = clv_dot(clv_abs(normal), trace->half);
    const double height = clv_dot(normal, trace->start) - side->dist - reach;
    const double approach = -clv_dot(normal, trace->motion);
    if (height < -CLV_TOUCHING) {
        if (approach < height) through->leave = clv_min(through->leave, height / approach);
        return true;
    }
    through->starts_inside = false;
    /* Within the skin, coming any nearer is a hit, and sliding along is not. */
    const double clearance = clv_max(height - CLV_SWEEP_SKIN, 0);
    /* But what has no width must not slip along the seam between two brushes. */
    if (reach <= CLV_TOUCHING && height <= CLV_TOUCHING && fabs(approach) <= CLV_TOUCHING) return true;
    if (approach <= clearance) return false;
    if (clearance / approach > through->enter) {
        through->enter = clearance / approach;
        through->height = height;
        through->approach = approach;
        through->normal = normal;
    }
    return true;
}

static void test_brush(clv_trace *trace, const clv_brush *brush) {
    passage through = {.enter = -1, .leave = 1, .starts_inside = true};
    const clv_brush_side *sides = trace->level->collision.sides.at + brush->sides.first;
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (!pass_plane(trace, &sides[i], &through)) return;
    if (through.starts_inside) {
        trace->start_solid = true;
        trace->contents = brush->contents;
    } else if (through.enter >= 0 && through.enter <= through.leave && through.enter < trace->contact) {
        trace->contact = through.enter;
        trace->stop = (through.height - CLV_SWEEP_GAP) / through.approach;
        trace->normal = through.normal;
        trace->contents = brush->contents;
    }
}

static void test_leaf(walk *state, uint32_t place) {
    clv_trace *trace = state->trace;
    const clv_collision *collision = &trace->level->collision;
    const clv_range brushes = collision->leaves.at[place].brushes;
    for (uint32_t i = 0; i < brushes.count && !trace->start_solid; i++) {
        const clv_brush *brush = &collision->brushes.at[collision->members.at[brushes.first + i]];
        const clv_bounds bounds = clv_widen_box(brush->bounds);
        if (brush->contents & trace->mask && clv_bounds_meet(&bounds, &state->swept))
            test_brush(trace, brush);
    }
}

static void visit_node(walk *state, uint32_t at, clv_interval span);

static inline void visit_child(walk *state, uint32_t parent, uint32_t side, clv_interval span) {
    if (span.low > state->trace->contact || state->trace->start_solid) return;
    const int32_t child = state->trace->level->nodes.at[parent].children[side];
    if (child >= 0) {
        visit_node(state, (uint32_t)child, span);
    } else {
        state->starts_in_open |=
            span.low == 0 && state->trace->level->leaves.at[~child].contents != CLV_SOLID;
        test_leaf(state, 2 * parent + side);
    }
}

/* Visits the leaves that the box touches during `span` of the motion, nearest first. */
static void visit_node(walk *state, uint32_t at, clv_interval span) {
    const clv_trace *trace = state->trace;
    const clv_plane plane = clv_node_plane(trace->level, trace->level->nodes.at[at].plane);
    const double reach = clv_dot(clv_abs(plane.normal), trace->half) + NODE_MARGIN;
    const double height = clv_height(&plane, trace->start), rise = clv_dot(plane.normal, trace->motion);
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

void clv_trace_brushes(clv_trace *trace, int32_t root, bool is_world) {
    if (root < 0) return;
    const clv_vec ends[2] = {trace->start, clv_add(trace->start, trace->motion)};
    const clv_bounds path = clv_bounds_padded(clv_bounds_of(ends, 2), CLV_SWEEP_GAP);
    walk state = {trace, {clv_sub(path.min, trace->half), clv_add(path.max, trace->half)}, false};
    visit_node(&state, (uint32_t)root, (clv_interval){0, 1});
    /* No brush fills the outside of a sealed level, but it is solid all the same. */
    if (is_world && !state.starts_in_open && !trace->start_solid && trace->mask & CLV_SOLID) {
        trace->start_solid = true;
        trace->contents = CLV_SOLID;
    }
}
