/* A flood from each side of each portal, which stops at all portals and at hairlines, finds an area. What no
 * such flood reaches then joins a neighbour. */
#include "tree/bsp/areas.h"

#include "tree/bsp/portals.h"

/* A space that is narrower, as between a portal and its door's frame, is no area of its own, unless it lies
 * between two portals. */
#define NARROWEST_AREA 16.0

typedef struct {
    uint32_t leaves[2];
    clv_vec centre;
    uint32_t plane; /* facing leaves[CLV_FRONT] */
    float area;
    bool is_wide;
} passage;

typedef struct {
    clv_arena scratch;
    const clv_plane *planes;
    clv_tree_node *const *leaves;
    uint32_t leaf_count;
    const passage *passages;
    uint32_t passage_count;
    clv_indices *around; /* the passages of each leaf */
    uint32_t *areas;     /* of each leaf, or 0 */
    uint32_t *reached;   /* the passage by which a flood came to each leaf, or CLV_NONE */
    clv_indices flooded; /* in the order that the last flood came to them */
    uint32_t area_count;
} area_search;

static void keep_passage(const void *user, const clv_tree_portal *portal, clv_batch *batch) {
    (void)user;
    const passage found = {{portal->cells[0]->number, portal->cells[1]->number},
                           clv_winding_centre(portal->winding),
                           portal->plane,
                           (float)clv_winding_area(portal->winding),
                           clv_winding_width(portal->winding) >= CLV_HAIRLINE};
    CLV_YIELD(batch, found);
}

static uint32_t portal_of(const area_search *job, uint32_t leaf) {
    return job->leaves[leaf]->mixture.area_portal;
}

static uint32_t beyond(const passage *way, uint32_t leaf) {
    return way->leaves[way->leaves[0] == leaf];
}

/* The leaf outside a portal that a passage leads to from within it, or CLV_NONE. */
static uint32_t doorstep(const area_search *job, const passage *way) {
    const bool in_front = portal_of(job, way->leaves[CLV_FRONT]),
               behind = portal_of(job, way->leaves[CLV_BACK]);
    return way->is_wide && in_front != behind ? way->leaves[in_front] : CLV_NONE;
}

/* Breadth first, through the leaves that no flood has reached. Returns their bounds. */
static clv_bounds flood(area_search *job, uint32_t door) {
    clv_bounds bounds = clv_no_bounds();
    job->flooded.at[0] = doorstep(job, &job->passages[door]);
    job->flooded.count = 1;
    job->reached[job->flooded.at[0]] = door;
    for (uint32_t next = 0; next < job->flooded.count; next++) {
        const uint32_t leaf = job->flooded.at[next];
        clv_bounds_join(&bounds, job->leaves[leaf]->bounds);
        CLV_EACH (const uint32_t, index, job->around[leaf]) {
            const uint32_t other = beyond(&job->passages[*index], leaf);
            if (!job->passages[*index].is_wide || portal_of(job, other) || job->reached[other] != CLV_NONE)
                continue;
            job->reached[other] = *index;
            job->flooded.at[job->flooded.count++] = other;
        }
    }
    return bounds;
}

static void forget_floods(area_search *job) {
    for (uint32_t leaf = 0; leaf < job->leaf_count; leaf++) job->reached[leaf] = CLV_NONE;
}

static void touch(clv_portal_finding *portal, uint32_t area) {
    for (uint32_t i = 0; i < portal->area_count && i < 2; i++)
        if (portal->areas[i] == area) return;
    if (portal->area_count < 2) portal->areas[portal->area_count] = area;
    portal->area_count = portal->area_count < 2 ? portal->area_count + 1 : 3;
}

/* For the last flood, which came from this portal. */
static bool reached_another_portal(const area_search *job, uint32_t portal) {
    CLV_EACH (const uint32_t, leaf, job->flooded) {
        CLV_EACH (const uint32_t, index, job->around[*leaf]) {
            const uint32_t other = portal_of(job, beyond(&job->passages[*index], *leaf));
            if (other && other != portal && job->passages[*index].is_wide) return true;
        }
    }
    return false;
}

static void flood_from_portals(area_search *job, clv_portal_finding *portals) {
    forget_floods(job);
    for (uint32_t door = 0; door < job->passage_count; door++) {
        const uint32_t leaf = doorstep(job, &job->passages[door]);
        if (leaf == CLV_NONE) continue;
        const uint32_t portal = portal_of(job, beyond(&job->passages[door], leaf));
        if (job->reached[leaf] == CLV_NONE) {
            const clv_bounds bounds = flood(job, door);
            const clv_vec size = clv_bounds_size(&bounds);
            if (clv_min(size.x, clv_min(size.y, size.z)) < NARROWEST_AREA &&
                !reached_another_portal(job, portal))
                continue;
            job->area_count++;
            CLV_EACH (const uint32_t, member, job->flooded) job->areas[*member] = job->area_count;
        }
        if (job->areas[leaf]) touch(&portals[portal - 1], job->areas[leaf]);
    }
}

/* What is joined to no area at all can be in any, as the PVS hides it. */
static void adopt_the_rest(area_search *job) {
    clv_indices *queue = &job->flooded;
    queue->count = 0;
    for (uint32_t leaf = 0; leaf < job->leaf_count; leaf++)
        if (job->areas[leaf]) queue->at[queue->count++] = leaf;
    for (uint32_t next = 0; next < queue->count; next++) {
        CLV_EACH (const uint32_t, index, job->around[queue->at[next]]) {
            const uint32_t other = beyond(&job->passages[*index], queue->at[next]);
            if (job->areas[other]) continue;
            job->areas[other] = job->areas[queue->at[next]];
            queue->at[queue->count++] = other;
        }
    }
    for (uint32_t leaf = 0; leaf < job->leaf_count; leaf++)
        if (!job->areas[leaf]) job->areas[leaf] = 1;
}

/* The largest of a portal's passages out; with `opposite`, of those that face away from it. */
static uint32_t largest_door(const area_search *job, uint32_t number, const clv_vec *opposite,
                             clv_vec *outward) {
    uint32_t best = CLV_NONE;
    for (uint32_t door = 0; door < job->passage_count; door++) {
        const passage *way = &job->passages[door];
        const uint32_t leaf = doorstep(job, way);
        if (leaf == CLV_NONE || portal_of(job, beyond(way, leaf)) != number) continue;
        const clv_vec normal = job->planes[way->plane ^ (leaf == way->leaves[CLV_BACK])].normal;
        if ((opposite && (clv_dot(normal, *opposite) >= 0 || job->reached[leaf] == CLV_NONE)) ||
            (best != CLV_NONE && way->area <= job->passages[best].area))
            continue;
        best = door;
        *outward = normal;
    }
    return best;
}

/* Goes back along the shortest way from the far side, to where that comes level with the portal. */
static void find_way_round(area_search *job, uint32_t number, clv_portal_finding *portal) {
    clv_vec outward = {0}, other_way = {0};
    const uint32_t near = largest_door(job, number, NULL, &outward);
    forget_floods(job);
    flood(job, near);
    const uint32_t far = largest_door(job, number, &outward, &other_way);
    if (far == CLV_NONE) return;
    const double level = clv_dot(outward, job->passages[far].centre);
    portal->has_way_round = true;
    for (uint32_t leaf = doorstep(job, &job->passages[far]); job->reached[leaf] != near;) {
        const passage *way = &job->passages[job->reached[leaf]];
        portal->way_round = way->centre;
        if (clv_dot(outward, way->centre) > level - CLV_TOUCHING) return;
        leaf = beyond(way, leaf);
    }
}

static bool list_passages(area_search *job, clv_tree_node *root) {
    const clv_results found = clv_visit_portals(
        &job->scratch, root,
        &(clv_portal_search){CLV_PASSAGES, job->planes, keep_passage, NULL, sizeof(passage)});
    job->passages = found.at;
    job->passage_count = found.count;
    job->around = CLV_ZEROED(&job->scratch, clv_indices, job->leaf_count);
    job->reached = CLV_ALLOC(&job->scratch, uint32_t, job->leaf_count);
    for (uint32_t i = 0; job->around && i < found.count; i++)
        for (uint32_t side = 0; side < 2; side++)
            CLV_PUSH(&job->scratch, job->around[job->passages[i].leaves[side]], i);
    return CLV_RESERVE(&job->scratch, job->flooded, job->leaf_count) && !job->scratch.exhausted;
}

void clv_find_areas(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                    const clv_tree_nodes *leaves, uint32_t portal_count, clv_tree_areas *areas) {
    if (!portal_count) return;
    area_search job = {.planes = planes,
                       .leaves = leaves->at,
                       .leaf_count = leaves->count,
                       .areas = CLV_ZEROED(arena, uint32_t, leaves->count)};
    for (uint32_t i = 0; i < portal_count; i++)
        CLV_PUSH(arena, areas->portals, (clv_portal_finding){.bounds = clv_no_bounds()});
    if (!arena->exhausted && list_passages(&job, root)) {
        clv_portal_finding *portals = areas->portals.at;
        CLV_EACH (clv_tree_node *const, leaf, *leaves)
            if ((*leaf)->mixture.area_portal)
                clv_bounds_join(&portals[(*leaf)->mixture.area_portal - 1].bounds, (*leaf)->bounds);
        flood_from_portals(&job, portals);
        adopt_the_rest(&job);
        for (uint32_t i = 0; i < portal_count; i++)
            if (portals[i].area_count == 1) find_way_round(&job, i + 1, &portals[i]);
        areas->of_leaves = (clv_indices){job.areas, leaves->count, leaves->count};
    }
    clv_arena_retire(&job.scratch, arena);
}
