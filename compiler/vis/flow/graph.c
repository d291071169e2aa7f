/* Turns a level's portals into the flow's graph: portals by cluster, and the links between them. */
#include "support/jobs.h"
#include "vis/flow/flow.h"

/* Sorts both directions of every opening by the cluster that they leave: a counting sort. The counts
 * start two entries on, so that filling moves each entry to its cluster's start. */
static void list_portals(flow *f, const clv_portal_graph *graph, const opening *openings) {
    uint32_t *first = f->first_portal;
    CLV_EACH (const clv_portal, source, graph->portals)
        for (uint32_t side = 0; side < 2; side++) first[source->clusters[side] + 2]++;
    for (uint32_t c = 0; c < f->clusters; c++) first[c + 2] += first[c + 1];
    for (uint32_t i = 0; i < graph->portals.count; i++) {
        const uint32_t a = graph->portals.at[i].clusters[0], b = graph->portals.at[i].clusters[1];
        const uint32_t p = first[a + 1]++, q = first[b + 1]++;
        f->portals[p] = (portal){openings[i].plane, &openings[i], a, b, q, false};
        f->portals[q] = (portal){flipped(openings[i].plane), &openings[i], b, a, p, false};
    }
}

/* Tested in one direction of travel only, so that p to q is a link just when its reverse is. */
static bool is_link(const flow *f, uint32_t p, uint32_t q) {
    const portal *a = &f->portals[p], *b = &f->portals[q];
    if (a->from == b->to) return false;
    if (a->reverse > q) {
        a = &f->portals[b->reverse];
        b = &f->portals[f->portals[p].reverse];
    }
    window near = a->opening->shape, far = b->opening->shape;
    return clip_facing(f, &near, a, &far, b);
}

/* More links than an index can count are a failed allocation. */
static bool link_portals(flow *f, clv_arena *arena) {
    size_t most = 0;
    for (uint32_t p = 0; p < f->portal_count; p++)
        most += f->first_portal[f->portals[p].to + 1] - f->first_portal[f->portals[p].to];
    f->links = CLV_ALLOC(arena, uint32_t, most < INT32_MAX ? most : SIZE_MAX);
    if (!f->links) return false;
    for (uint32_t p = 0, count = 0; p < f->portal_count; f->first_link[++p] = count)
        EACH_PORTAL (q, f, f->portals[p].to)
            if (is_link(f, p, q)) f->links[count++] = q;
    return true;
}

/* Beyond a very thin cluster, a portal can seem to lie on the rim of a shaft that passes right
 * through it. Such a portal gets a padded box here, and is spared the shaft tests later. */
static void bound_clusters(flow *f, opening *openings) {
    for (uint32_t p = 0; p < f->portal_count; p++) {
        EACH_LINK (l, f, p) {
            portal *next = &f->portals[f->links[l]];
            opening *o = openings + (next->opening - openings);
            if (next->flush || clv_above(heights(&o->shape.v, f->portals[p].plane), CLV_FLUSH_PORTAL))
                continue;
            next->flush = true;
            o->bounds.half = along(o->bounds.half, (clv_vec3){1, 1, 1}, 1);
        }
    }
    for (uint32_t c = 0; c < f->clusters; c++) {
        f->cluster_bounds[c] = no_box();
        EACH_PORTAL (p, f, c)
            f->cluster_bounds[c] = joined(f->cluster_bounds[c], f->portals[p].opening->bounds);
    }
}

typedef struct {
    const clv_portal_graph *graph;
    opening *openings;
    clv_vec *points; /* room to work in, `stride` for each thread */
    size_t stride;
    uint32_t parts;
} opening_job;

static void shape_openings(void *user, uint32_t part, uint32_t thread) {
    const opening_job *job = user;
    const clv_portal_graph *graph = job->graph;
    const uint64_t count = graph->portals.count;
    clv_vec *points = job->points + thread * job->stride;
    for (uint64_t i = count * part / job->parts; i < count * (part + 1) / job->parts; i++) {
        CLV_WIDE(clv_flow_shape_opening)(&job->openings[i], graph, &graph->portals.at[i], points);
    }
}

bool CLV_WIDE(clv_flow_build)(flow *f, clv_arena *arena, const clv_portal_graph *graph, uint32_t threads) {
    const uint32_t count = graph->portals.count;
    f->clusters = clv_cluster_count(graph);
    f->words = (f->clusters + BLOCK - 1) / BLOCK * BLOCK_WORDS;
    f->portal_count = 2 * count;
    f->portals = CLV_ALLOC(arena, portal, f->portal_count);
    f->first_portal = CLV_ZEROED(arena, uint32_t, (size_t)f->clusters + 2);
    f->first_link = CLV_ZEROED(arena, uint32_t, (size_t)f->portal_count + 1);
    f->cluster_bounds = CLV_ALLOC(arena, box, f->clusters);
    opening *openings = CLV_ALLOC(arena, opening, count);
    size_t most_points = 0;
    CLV_EACH (const clv_portal, source, graph->portals)
        if (source->points.count > most_points) most_points = source->points.count;
    const size_t stride = most_points + 4; /* keeps threads off each other's cache lines */
    clv_vec *points = CLV_ALLOC(arena, clv_vec, stride * threads);
    lane_tables *tables = CLV_ALLOC(arena, lane_tables, 1);
    if (arena->exhausted) return false;
    CLV_WIDE(clv_fill_lane_tables)(tables);
    f->tables = tables;
    clv_parallel_for(threads, threads, shape_openings,
                     &(opening_job){graph, openings, points, stride, threads});
    list_portals(f, graph, openings);
    if (!link_portals(f, arena)) return false;
    bound_clusters(f, openings);
    return true;
}
