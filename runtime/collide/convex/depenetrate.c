/* Depenetration: the shortest move that frees a shape from everything at once, by branch and bound.
 *
 * The shape must leave each piece that it is in by one of that piece's exits. So: try each exit of
 * the first piece, go to the nearest place that is beyond all the exits chosen so far, and repeat
 * with whatever the shape is in there. A branch ends once it is longer than the best. */
#include "collide/convex/trace.h"

enum { MAX_CHOSEN = 24, MAX_TRACES = 8192, MAX_REFINEMENTS = 24, DOUBLINGS = 12 };

typedef struct {
    clv_trace trace;
    clv_tracer *tracer;
    const void *scene;
    clv_vec start;
    clv_plane chosen[MAX_CHOSEN];
    uint32_t traces;
    double limit;
    clv_vec best;
    bool found;
} escape;

/* Keeps a move that is shorter, and ends in front of all the planes. */
static void offer(const clv_plane *planes, uint32_t count, clv_vec move, clv_vec *shortest) {
    if (!(clv_dot(move, move) < clv_dot(*shortest, *shortest))) return;
    for (uint32_t i = 0; i < count; i++)
        if (clv_height(&planes[i], move) < -CLV_SNAP) return;
    *shortest = move;
}

/* The shortest move to the front of all the planes. It ends on the last, which the shortest for the
 * others was behind, and on at most two more. */
static clv_vec shortest_move(const clv_plane *planes, uint32_t count) {
    const clv_plane *last = &planes[count - 1];
    clv_vec shortest = clv_xyz(INFINITY, 0, 0);
    offer(planes, count, clv_scale(last->normal, last->dist), &shortest);
    for (const clv_plane *a = planes; a < last; a++) {
        const clv_plane through_start = {clv_cross(last->normal, a->normal), 0};
        offer(planes, count, clv_meeting_point(*last, *a, through_start, CLV_SAME_NORMAL), &shortest);
        for (const clv_plane *b = planes; b < a; b++)
            offer(planes, count, clv_meeting_point(*last, *a, *b, CLV_SAME_NORMAL), &shortest);
    }
    return shortest;
}

static bool is_solid(escape *search, clv_vec move, clv_exits *exits) {
    search->traces++;
    search->trace.shape.basis.origin = clv_add(search->start, move);
    search->trace.exits = exits;
    clv_trace_reset(&search->trace);
    search->tracer(search->scene, &search->trace);
    search->trace.exits = NULL;
    return search->trace.found.start_solid;
}

static void explore(escape *search, clv_vec move, uint32_t depth) {
    clv_exits exits = {.count = 0};
    if (!is_solid(search, move, &exits)) {
        search->best = move;
        search->limit = clv_length(move);
        search->found = true;
        return;
    }
    for (uint32_t i = 0; i < exits.count && depth < MAX_CHOSEN && search->traces < MAX_TRACES; i++) {
        const clv_plane *way = &exits.ways[i];
        search->chosen[depth] = (clv_plane){way->normal, way->dist + clv_dot(way->normal, move)};
        if (search->chosen[depth].dist >= search->limit) continue;
        const clv_vec further = shortest_move(search->chosen, depth + 1);
        if (clv_length(further) < search->limit) explore(search, further, depth + 1);
    }
}

clv_overlap clv_run_overlap(const clv_sweep *place, clv_tracer *tracer, const void *scene) {
    escape search = {.tracer = tracer, .scene = scene};
    clv_convex_store store;
    if (!clv_trace_begin(&search.trace, place, place->from, &store)) return (clv_overlap){0};
    search.start = search.trace.shape.basis.origin;
    const clv_vec still = clv_xyz(0, 0, 0);
    if (!is_solid(&search, still, NULL)) return (clv_overlap){0};
    /* A limit that grows keeps the search from following a long branch first. */
    for (uint32_t halvings = DOUBLINGS + 1; halvings-- && !search.found;) {
        search.limit = CLV_FARTHEST_WAY_OUT / (1u << halvings);
        explore(&search, still, 0);
    }
    /* The exits of round things were tangents taken deep inside. Those near the way out fit better. */
    for (uint32_t round = 0; round < MAX_REFINEMENTS && search.found; round++) {
        const double before = search.limit;
        explore(&search, clv_scale(search.best, clv_max(1 - 4 * CLV_SWEEP_GAP / before, 0)), 0);
        if (search.limit > before - CLV_SNAP) break;
    }
    return (clv_overlap){true, clv_narrow(clv_unit(search.best)), (float)clv_length(search.best)};
}
