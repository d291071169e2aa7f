/* Each group grows the set that it has seen. Lines are aimed only at the portals on that set's border,
 * mostly near their edges, since that is where a new view opens first. */
#include "vis/methods/sampler.h"

#include "geometry/winding.h"
#include "support/jobs.h"
#include "support/random.h"

enum { CLAIM_BONUS = 4, PASSES = 2 };

/* Plücker coordinates. For unit directions, their product is at most the distance between the lines. */
typedef struct {
    clv_vec direction, moment;
} line;

/* A point on a portal that leads out of the group. */
typedef struct {
    uint32_t link;
    clv_vec point;
} origin;

typedef struct {
    const clv_sampling *plan;
    const line *edges;
    const clv_range *outlines; /* of each portal, in `edges` */
    uint32_t group;
    uint64_t random, *seen;
    clv_indices exits, found; /* the group's links to other groups; the cells seen, in order */
    origin *origins;          /* of the last line to enter each seen cell */
    clv_arena arena;
} sampler;

static uint32_t group_of(const clv_sampling *plan, uint32_t cell) {
    return plan->groups ? plan->groups[cell] : cell;
}

static bool passes(const sampler *s, uint32_t link, const line *ray) {
    const clv_range outline = s->outlines[link >> 1];
    const double sign = link & 1 ? -1 : 1;
    for (const line *edge = s->edges + outline.first; edge < s->edges + outline.first + outline.count; edge++)
        if (sign * (clv_dot(ray->direction, edge->moment) + clv_dot(ray->moment, edge->direction)) <
            CLV_CLEAR_SIGHT)
            return false;
    return outline.count >= 3;
}

static uint32_t way_on(const sampler *s, uint32_t entry, const line *ray) {
    CLV_EACH_LINK (link, s->plan->graph, clv_link_target(s->plan->graph, entry))
        if (*link != (entry ^ 1) && passes(s, *link, ray)) return *link;
    return CLV_NONE;
}

static void follow(sampler *s, origin from, clv_vec direction) {
    const clv_vis_graph *graph = s->plan->graph;
    const line ray = {direction, clv_cross(from.point, direction)};
    uint32_t link = passes(s, from.link, &ray) ? from.link : CLV_NONE;
    /* No line enters a convex cell twice, but a damaged graph could lead it in a ring. */
    for (uint32_t steps = 0; link != CLV_NONE && steps < graph->cell_count;
         steps++, link = way_on(s, link, &ray)) {
        const uint32_t cell = clv_link_target(graph, link);
        s->origins[cell] = from;
        if (clv_has_bit(s->seen, cell)) continue;
        clv_set_bit(s->seen, cell);
        CLV_PUSH(&s->arena, s->found, cell);
        if (!s->plan->sighted) continue;
        const clv_plane plane = clv_link_plane(graph, link);
        const clv_vec end = clv_along(from.point, direction,
                                      -clv_height(&plane, from.point) / clv_dot(plane.normal, direction));
        s->plan->sighted(
            s->plan->user, s->group,
            &(clv_sighting){clv_link_target(graph, from.link ^ 1), cell, from.point, end, direction});
    }
}

static clv_vec centre_of(const clv_vis_portal *portal) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < portal->point_count; i++) sum = clv_add(sum, clv_widen(portal->points[i]));
    return clv_scale(sum, 1.0 / portal->point_count);
}

/* Often near an edge, and often near a corner. */
static clv_vec point_on(sampler *s, uint32_t link) {
    const clv_vis_portal *portal = &s->plan->graph->portals[link >> 1];
    const uint32_t corner = clv_random_below(&s->random, portal->point_count);
    const clv_vec a = clv_widen(portal->points[corner]),
                  b = clv_widen(portal->points[clv_next(corner, portal->point_count)]);
    const double along = clv_min(clv_max(1.6 * clv_random_fraction(&s->random) - 0.3, 0), 1);
    const clv_vec rim = clv_along(a, clv_sub(b, a), along), inward = clv_sub(centre_of(portal), rim);
    const double depth = clv_random_fraction(&s->random),
                 least = 10 * CLV_CLEAR_SIGHT / (clv_length(inward) + CLV_ROUNDING);
    return clv_along(rim, inward, clv_min(least + depth * depth * depth * depth, 1));
}

/* From where the cell before the portal was last seen, from elsewhere on that portal, or from any. */
static void aim_at(sampler *s, uint32_t cell, uint32_t link, uint32_t attempt) {
    origin from = s->origins[cell];
    if (attempt % 4 == 3) from.link = s->exits.at[clv_random_below(&s->random, s->exits.count)];
    if (attempt % 4) from.point = point_on(s, from.link);
    const clv_plane plane = clv_link_plane(s->plan->graph, link);
    if (clv_height(&plane, from.point) < 0) follow(s, from, clv_unit(clv_sub(point_on(s, link), from.point)));
}

static void sample_group(sampler *s, const uint64_t *members, uint32_t count) {
    const clv_sampling *plan = s->plan;
    const clv_vis_graph *graph = plan->graph;
    s->exits.count = s->found.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        clv_set_bit(s->seen, (uint32_t)members[i]);
        CLV_EACH_LINK (link, graph, (uint32_t)members[i])
            if (group_of(plan, clv_link_target(graph, *link)) != s->group)
                CLV_PUSH(&s->arena, s->exits, *link);
    }
    CLV_EACH (const uint32_t, link, s->exits)
        follow(s, (origin){*link, centre_of(&graph->portals[*link >> 1])},
               clv_link_plane(graph, *link).normal);
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        for (uint32_t i = 0; i < s->found.count; i++) {
            const uint32_t cell = s->found.at[i];
            CLV_EACH_LINK (link, graph, cell) {
                const uint32_t next = clv_link_target(graph, *link);
                const bool claimed =
                    plan->claimed.bits && clv_has_bit(clv_matrix_row(plan->claimed, s->group), next);
                const uint32_t tries = plan->tries * (claimed ? CLAIM_BONUS : 1);
                for (uint32_t attempt = pass; attempt < tries && !clv_has_bit(s->seen, next);
                     attempt += PASSES)
                    aim_at(s, cell, *link, attempt / PASSES + 2 * pass);
            }
        }
    }
}

/* An edge that is too short to have a direction is left out; the clearance covers what that adds. */
static bool list_edges(clv_arena *arena, const clv_vis_graph *graph, sampler *s) {
    CLV_ARRAY(line) edges = {0};
    clv_range *outlines = CLV_ALLOC(arena, clv_range, graph->portal_count);
    for (uint32_t p = 0; outlines && p < graph->portal_count; p++) {
        const clv_vis_portal *portal = &graph->portals[p];
        outlines[p] = (clv_range){edges.count, 0};
        for (uint32_t i = 0; i < portal->point_count; i++) {
            const clv_vec a = clv_widen(portal->points[i]),
                          edge = clv_sub(clv_widen(portal->points[clv_next(i, portal->point_count)]), a);
            if (clv_length(edge) > CLV_GRAZE)
                outlines[p].count +=
                    CLV_PUSH(arena, edges, (line){clv_unit(edge), clv_cross(a, clv_unit(edge))});
        }
    }
    s->edges = edges.at;
    s->outlines = outlines;
    return !arena->exhausted;
}

typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) sampler own;
} thread_sampler;

typedef struct {
    thread_sampler *threads;
    const uint64_t *members;
    const clv_range *ranges; /* of each group, in `members` */
    clv_vis_matrix sees;
} sampling_job;

static void sample_nth_group(void *user, uint32_t group, uint32_t thread) {
    const sampling_job *job = user;
    sampler *s = &job->threads[thread].own;
    if (!s->origins) s->origins = CLV_ALLOC(&s->arena, origin, s->plan->graph->cell_count);
    s->group = group;
    s->random = clv_hash_mix(s->plan->seed, group);
    s->seen = clv_matrix_row(job->sees, group);
    if (s->origins) sample_group(s, job->members + job->ranges[group].first, job->ranges[group].count);
}

bool clv_sample_pvs(clv_arena *arena, const clv_sampling *plan, clv_vis_matrix sees) {
    const uint32_t cells = plan->graph->cell_count;
    sampler shared = {.plan = plan};
    uint64_t *members = CLV_ALLOC(arena, uint64_t, cells);
    clv_range *ranges = CLV_ZEROED(arena, clv_range, plan->group_count);
    if (!members || !ranges || !list_edges(arena, plan->graph, &shared)) return false;
    for (uint32_t cell = 0; cell < cells; cell++) members[cell] = (uint64_t)group_of(plan, cell) << 32 | cell;
    if (!clv_sort_keys(arena, members, cells)) return false;
    for (uint32_t i = 0; i < cells && members[i] >> 32 != CLV_NONE; i++)
        if (!ranges[members[i] >> 32].count++) ranges[members[i] >> 32].first = i;
    thread_sampler *threads = CLV_ALLOC(arena, thread_sampler, plan->threads);
    if (!threads) return false;
    for (uint32_t i = 0; i < plan->threads; i++) threads[i].own = shared;
    clv_parallel_for(plan->threads, plan->group_count, sample_nth_group,
                     &(sampling_job){threads, members, ranges, sees});
    for (uint32_t i = 0; i < plan->threads; i++) clv_arena_retire(&threads[i].own.arena, arena);
    return !arena->exhausted;
}
