/* The textbook methods: a flood from each portal, and the recursive flow that tightens it. They share
 * no code with the default method, so that each can be a check on the other. */
#include "vis/methods/portal_flow.h"
#include "geometry/winding.h"
#include "support/jobs.h"

#include <string.h>

static bool reaches_beyond(const clv_vis_graph *graph, uint32_t link, clv_plane plane) {
    const clv_vis_portal *portal = &graph->portals[link >> 1];
    for (uint32_t i = 0; i < portal->point_count; i++)
        if (clv_height(&plane, clv_widen(portal->points[i])) > CLV_TOUCHING) return true;
    return false;
}

/* A line through `source` can go on only through portals that lie beyond it and that it lies before. */
static void flood(const clv_vis_graph *graph, uint32_t source, uint32_t *stack, uint64_t *reached) {
    uint32_t count = 0;
    stack[count++] = clv_link_target(graph, source);
    clv_set_bit(reached, stack[0]);
    while (count) {
        const uint32_t cell = stack[--count];
        CLV_EACH_LINK (link, graph, cell) {
            const uint32_t target = clv_link_target(graph, *link);
            if (clv_has_bit(reached, target) ||
                !reaches_beyond(graph, *link, clv_link_plane(graph, source)) ||
                !reaches_beyond(graph, source, clv_link_plane(graph, *link ^ 1)))
                continue;
            clv_set_bit(reached, target);
            stack[count++] = target;
        }
    }
}

typedef struct {
    const clv_vis_graph *graph;
    uint32_t *stacks; /* one for each thread */
    clv_vis_matrix through;
} link_floods;

static void flood_link(void *user, uint32_t link, uint32_t thread) {
    const link_floods *job = user;
    flood(job->graph, link, job->stacks + (size_t)thread * job->graph->cell_count,
          clv_matrix_row(job->through, link));
}

/* A row for each link: the cells that may show through it. */
static clv_vis_matrix flood_every_link(clv_arena *arena, const clv_vis_graph *graph, uint32_t threads) {
    const clv_vis_matrix through = clv_matrix_new(arena, 2 * graph->portal_count, graph->cell_count);
    uint32_t *stacks = CLV_ALLOC(arena, uint32_t, (size_t)threads * graph->cell_count);
    if (!through.bits || !stacks) return (clv_vis_matrix){0};
    clv_parallel_for(threads, 2 * graph->portal_count, flood_link, &(link_floods){graph, stacks, through});
    return through;
}

/* A cell sees all that shows through its portals. */
static void gather(const clv_vis_graph *graph, clv_vis_matrix through, clv_vis_matrix sees) {
    for (uint32_t cell = 0; cell < graph->cell_count; cell++)
        CLV_EACH_LINK (link, graph, cell)
            for (uint32_t w = 0; w < sees.words; w++)
                clv_matrix_row(sees, cell)[w] |= clv_matrix_row(through, *link)[w];
}

bool clv_flood_vis(clv_arena *arena, const clv_vis_graph *graph, uint32_t threads, clv_vis_matrix sees) {
    const clv_vis_matrix through = flood_every_link(arena, graph, threads);
    if (through.bits) gather(graph, through, sees);
    return through.bits != NULL;
}

typedef struct {
    const clv_vis_graph *graph;
    clv_arena scratch;
    const clv_winding **windings; /* of each portal */
    clv_vis_matrix through;       /* the flood's rows, each replaced as its flow ends */
    clv_plane source_plane;
    uint64_t *seen, *on_path;
    uint32_t depth;
} textbook_flow;

static const clv_winding *beyond(textbook_flow *f, const clv_winding *winding, clv_plane plane) {
    if (!winding || clv_winding_heights(winding, &plane).high <= CLV_TOUCHING) return NULL;
    const clv_plane facing_back = clv_flip(plane);
    return clv_winding_behind(&f->scratch, winding, &facing_back, CLV_TOUCHING);
}

/* A plane through an edge of `a` and a corner of `b` separates them if they lie on opposite sides.
 * Past either, a line through both stays on that one's side: `side` is 1 to keep b's, and -1 for a's. */
static const clv_winding *clip_to_separators(textbook_flow *f, const clv_winding *a, const clv_winding *b,
                                             double side, const clv_winding *target) {
    for (uint32_t i = 0; target && i < a->count; i++) {
        const clv_vec edge = clv_sub(a->points[clv_next(i, a->count)], a->points[i]);
        for (uint32_t j = 0; target && j < b->count; j++) {
            const clv_vec across = clv_cross(edge, clv_sub(b->points[j], a->points[i])),
                          normal = clv_unit(across);
            clv_plane plane = {normal, clv_dot(normal, a->points[i])};
            if (clv_winding_heights(a, &plane).high > CLV_TOUCHING) plane = clv_flip(plane);
            const clv_interval of_a = clv_winding_heights(a, &plane);
            if (of_a.high > CLV_TOUCHING || of_a.low >= -CLV_TOUCHING) continue;
            const clv_interval of_b = clv_winding_heights(b, &plane);
            if (of_b.low >= -CLV_SAME_PLANE && of_b.high > CLV_TOUCHING)
                target = beyond(f, target, side > 0 ? plane : clv_flip(plane));
        }
    }
    return target;
}

/* The part of `target` that lines through `from` and then `pass` can reach. */
static const clv_winding *clip_to_sight(textbook_flow *f, const clv_winding *from, const clv_winding *pass,
                                        const clv_winding *target) {
    return clip_to_separators(f, pass, from, -1, clip_to_separators(f, from, pass, 1, target));
}

/* Lines through `source` have come by `entry`, through its part `pass`. That is NULL at the first step. */
static void flow_on(textbook_flow *f, uint32_t entry, const clv_winding *source, const clv_winding *pass,
                    const uint64_t *might) {
    if (f->depth == CLV_MAX_DEPTH) { /* the stack is finite, so the flood's answer stands from here on */
        for (uint32_t w = 0; w < f->through.words; w++) f->seen[w] |= might[w];
        return;
    }
    const uint32_t cell = clv_link_target(f->graph, entry);
    uint64_t *still = CLV_ALLOC(&f->scratch, uint64_t, f->through.words);
    const clv_mark mark = clv_arena_mark(&f->scratch);
    if (!still) return;
    clv_set_bit(f->seen, cell);
    clv_set_bit(f->on_path, cell);
    f->depth++;
    CLV_EACH_LINK (link, f->graph, cell) {
        const uint32_t next = clv_link_target(f->graph, *link);
        if (!clv_has_bit(might, next) || clv_has_bit(f->on_path, next)) continue;
        uint64_t news = 0;
        for (uint32_t w = 0; w < f->through.words; w++) {
            still[w] = might[w] & clv_matrix_row(f->through, *link)[w];
            news |= still[w] & ~f->seen[w];
        }
        if (!news) continue;
        clv_arena_rewind(&f->scratch, mark);
        const clv_winding *target =
            beyond(f, beyond(f, f->windings[*link >> 1], f->source_plane), clv_link_plane(f->graph, entry));
        const clv_winding *from = beyond(f, source, clv_link_plane(f->graph, *link ^ 1));
        if (from && pass) target = clip_to_sight(f, from, pass, target);
        if (target && pass) from = clip_to_sight(f, target, pass, from);
        if (from && target) flow_on(f, *link, from, target, still);
    }
    clv_clear_bit(f->on_path, cell);
    f->depth--;
}

bool clv_textbook_vis(clv_arena *arena, const clv_vis_graph *graph, const clv_context *context,
                      clv_vis_matrix sees) {
    const uint32_t links = 2 * graph->portal_count;
    textbook_flow f = {.graph = graph,
                       .windings = CLV_ALLOC(arena, const clv_winding *, graph->portal_count),
                       .through = flood_every_link(arena, graph, clv_thread_count(context->options)),
                       .seen = CLV_ALLOC(arena, uint64_t, sees.words),
                       .on_path = CLV_ZEROED(arena, uint64_t, sees.words)};
    uint64_t *order = CLV_ALLOC(arena, uint64_t, links);
    if (!f.windings || !f.through.bits || !f.seen || !f.on_path || !order) return false;
    for (uint32_t i = 0; i < graph->portal_count; i++)
        f.windings[i] =
            clv_winding_from_floats(arena, graph->portals[i].points, graph->portals[i].point_count);
    /* Those that may see least go first, so that their finished rows prune the rest. */
    for (uint32_t link = 0; link < links; link++) {
        order[link] = link;
        for (uint32_t w = 0; w < sees.words; w++)
            order[link] += (uint64_t)clv_count_bits(clv_matrix_row(f.through, link)[w]) << 32;
    }
    if (arena->exhausted || !clv_sort_keys(arena, order, links)) return false;
    for (uint32_t i = 0; i < links; i++) {
        const uint32_t link = (uint32_t)order[i];
        f.source_plane = clv_link_plane(graph, link);
        memset(f.seen, 0, sees.words * sizeof *f.seen);
        flow_on(&f, link, f.windings[link >> 1], NULL, clv_matrix_row(f.through, link));
        memcpy(clv_matrix_row(f.through, link), f.seen, sees.words * sizeof *f.seen);
        clv_arena_rewind(&f.scratch, (clv_mark){0});
        clv_progress(context, "vis", clv_power((float)(i + 1) / (float)links, 4));
    }
    gather(graph, f.through, sees);
    clv_arena_retire(&f.scratch, arena);
    return !arena->exhausted;
}
