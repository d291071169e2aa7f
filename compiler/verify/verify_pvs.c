/* The PVS against sight lines through the tree's own leaves. Leaves are counted from 0 here. */
#include "measure/level_portals.h"
#include "measure/pvs_groups.h"
#include "support/context.h"
#include "support/jobs.h"
#include "verify/inspection.h"
#include "vis/methods/sampler.h"
#include "vis/vis.h"

typedef struct {
    uint32_t group, from, to;
    clv_vec3 eye, target;
} miss;

typedef struct {
    clv_inspection *job;
    clv_pvs_groups groups;
    clv_lock lock; /* of the two below */
    clv_arena arena;
    CLV_ARRAY(miss) misses;
} audit;

static bool claims(const audit *pvs, uint32_t from, uint32_t to) {
    return clv_has_bit(clv_matrix_row(pvs->groups.sees, pvs->groups.of_leaf[from]), to);
}

/* Steps from a leaf's border well into it. False where the leaf is no thicker than the allowance. */
static bool step_into(const clv_level *level, uint32_t leaf, clv_vec border, clv_vec way, clv_vec3 *point) {
    for (int32_t power = 6; ldexp(1, power) >= CLV_CLEAR_SIGHT; power--) {
        *point = clv_narrow(clv_along(border, way, ldexp(1, power - 1)));
        if (clv_level_leaf_at(level, clv_narrow(clv_along(border, way, ldexp(1, power)))) == leaf + 1 &&
            clv_level_leaf_at(level, *point) == leaf + 1)
            return true;
    }
    return false;
}

static void add_miss(audit *pvs, uint32_t from, uint32_t to, clv_vec3 eye, clv_vec3 target) {
    if (claims(pvs, from, to)) return;
    clv_acquire(&pvs->lock);
    CLV_PUSH(&pvs->arena, pvs->misses, (miss){pvs->groups.of_leaf[from], from, to, eye, target});
    clv_release(&pvs->lock);
}

/* Records a sight line as a miss in whichever direction the PVS hides it. */
static void judge(void *user, uint32_t group, const clv_sighting *line) {
    (void)group;
    audit *pvs = user;
    clv_vec3 eye, target;
    if ((claims(pvs, line->from, line->to) && claims(pvs, line->to, line->from)) ||
        !step_into(pvs->job->level, line->from, line->start, clv_scale(line->direction, -1), &eye) ||
        !step_into(pvs->job->level, line->to, line->end, line->direction, &target))
        return;
    add_miss(pvs, line->from, line->to, eye, target);
    add_miss(pvs, line->to, line->from, target, eye);
}

/* Each leaf sees itself and its neighbours, whatever the sampler happens to aim at. */
static void judge_neighbours(audit *pvs, const clv_portal_graph *graph) {
    CLV_EACH (const clv_portal, portal, graph->portals) {
        const clv_winding *winding = clv_portal_winding(&pvs->job->arena, graph, portal);
        if (!winding || clv_winding_width(winding) < 2 * CLV_CLEAR_SIGHT) continue;
        const clv_vec centre = clv_winding_centre(winding);
        judge(pvs, 0,
              &(clv_sighting){portal->clusters[0], portal->clusters[1], centre, centre,
                              clv_widen(portal->normal)});
    }
    CLV_EACH (const clv_leaf_cell, volume, pvs->job->space.cells) {
        if (!clv_is_open(volume->contents) || volume->leaf - 1 >= pvs->groups.leaves) continue;
        const clv_vec3 inside = clv_narrow(clv_cell_sample(&volume->cell));
        const clv_vec nearby = clv_scale(clv_add(clv_widen(inside), volume->cell.corners[0]), 0.5);
        add_miss(pvs, volume->leaf - 1, volume->leaf - 1, inside, clv_narrow(nearby));
    }
}

/* Other compilers can make liquids opaque. Then no leaf sees across any surface, and nor should lines. */
static void close_opaque_liquids(const audit *pvs, clv_portal_graph *graph) {
    const clv_leaf *leaves = pvs->job->level->leaves.at + 1;
    CLV_EACH (const clv_portal, portal, graph->portals) {
        const uint32_t a = portal->clusters[0], b = portal->clusters[1];
        if (leaves[a].contents != leaves[b].contents && (claims(pvs, a, b) || claims(pvs, b, a))) return;
    }
    uint32_t kept = 0;
    CLV_EACH (const clv_portal, portal, graph->portals)
        if (leaves[portal->clusters[0]].contents == leaves[portal->clusters[1]].contents)
            graph->portals.at[kept++] = *portal;
    pvs->job->tally->undecided += graph->portals.count - kept;
    graph->portals.count = kept;
}

static bool is_hairline(const audit *pvs, const clv_portal_graph *graph, const clv_portal *portal) {
    const clv_mark mark = clv_arena_mark(&pvs->job->arena);
    const clv_winding *winding = clv_portal_winding(&pvs->job->arena, graph, portal);
    const bool is_narrow = winding && clv_winding_width(winding) < CLV_VERIFY_DEPTH;
    clv_arena_rewind(&pvs->job->arena, mark);
    return is_narrow;
}

/* Whether the other games' tools may have meant a border to stop sight. Any one liquid or window may be
 * opaque, mist usually is, and Quake 3 has antiportals, which leave no trace in the tree. */
static bool may_be_opaque(const audit *pvs, uint32_t a, uint32_t b) {
    const clv_level *level = pvs->job->level;
    const clv_leaf *leaves = level->leaves.at + 1;
    const uint32_t change = leaves[a].contents ^ leaves[b].contents;
    if (leaves[a].cluster == leaves[b].cluster) return false;
    if (change & CLV_FOG) return true;
    return (level->dialect == CLV_DIALECT_QUAKE3 || change & (CLV_LIQUID | CLV_CURRENT | CLV_WINDOW)) &&
           !claims(pvs, a, b) && !claims(pvs, b, a);
}

/* Those tools also count a hairline as shut. */
static void close_what_tools_close(const audit *pvs, clv_portal_graph *graph) {
    uint32_t kept = 0;
    CLV_EACH (const clv_portal, portal, graph->portals) {
        if (is_hairline(pvs, graph, portal)) continue;
        if (may_be_opaque(pvs, portal->clusters[0], portal->clusters[1]))
            pvs->job->tally->undecided++;
        else
            graph->portals.at[kept++] = *portal;
    }
    graph->portals.count = kept;
}

static int compare_misses(const void *first, const void *second) {
    const miss *a = first, *b = second;
    const double keys[][2] = {{a->group, b->group},       {a->to, b->to},
                              {a->from, b->from},         {a->eye.x, b->eye.x},
                              {a->eye.y, b->eye.y},       {a->eye.z, b->eye.z},
                              {a->target.x, b->target.x}, {a->target.y, b->target.y},
                              {a->target.z, b->target.z}};
    for (size_t i = 0; i < CLV_COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1]) return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* One for each bit that is wrong. */
static void report_misses(audit *pvs) {
    clv_sort(pvs->misses.at, pvs->misses.count, sizeof(miss), compare_misses);
    CLV_EACH (const miss, found, pvs->misses)
        if (found == pvs->misses.at || found[-1].group != found->group || found[-1].to != found->to)
            clv_report_fault(pvs->job, clv_widen(found->eye), &found->target,
                             "leaf %u can see leaf %u, which its PVS hides", found->from + 1, found->to + 1);
}

/* The leaves of a group are shown together, so the bound is of the best PVS that keeps the groups. */
static void find_bound(const audit *pvs, clv_vis_matrix seen) {
    const clv_pvs_groups *groups = &pvs->groups;
    const clv_vis_matrix pairs = clv_matrix_new(&pvs->job->arena, groups->count, groups->count);
    if (!pairs.bits) return;
    for (uint32_t group = 0; group < groups->count; group++) {
        CLV_EACH_BIT (leaf, w, seen.words, clv_matrix_row(seen, group)[w]) {
            clv_vis_mark(pairs, group, groups->of_leaf[leaf]);
            clv_vis_mark(pairs, groups->of_leaf[leaf], group);
            pvs->job->tally->tested++;
        }
    }
    uint64_t total = 0;
    for (uint32_t group = 0; group < groups->count; group++)
        CLV_EACH_BIT (other, w, pairs.words, clv_matrix_row(pairs, group)[w])
            total += (uint64_t)groups->sizes.at[group] * groups->sizes.at[other];
    pvs->job->result->pvs_leaves = groups->mean;
    pvs->job->result->sighted_leaves = (double)total / clv_max(groups->open_leaves, 1);
}

void clv_verify_pvs(clv_inspection *job) {
    if (!job->level->pvs.count) {
        job->tally->skipped = "the level has none";
        return;
    }
    if (clv_far_plane_key(job->level)) {
        job->tally->skipped = "the level asks its game's vis to hide what is far off";
        return;
    }
    audit pvs = {.job = job};
    clv_portal_graph portals;
    clv_vis_graph graph;
    if (!clv_pvs_groups_read(&job->arena, job->level, &pvs.groups) ||
        !clv_portals_of_borders(&job->arena, job->level, &job->space, &portals))
        return;
    if (job->level->dialect != CLV_DIALECT_QUAKE)
        close_what_tools_close(&pvs, &portals);
    else if (job->level->collision_derived)
        close_opaque_liquids(&pvs, &portals);
    judge_neighbours(&pvs, &portals);
    const clv_vis_matrix seen = clv_matrix_new(&job->arena, pvs.groups.count, pvs.groups.leaves);
    const clv_sampling plan = {.graph = &graph,
                               .groups = pvs.groups.of_leaf,
                               .group_count = pvs.groups.count,
                               .claimed = pvs.groups.sees,
                               .tries = job->options->tries,
                               .seed = job->options->seed,
                               .threads = clv_thread_count(&job->options->compile),
                               .sighted = judge,
                               .user = &pvs};
    if (seen.bits && clv_vis_graph_build(&job->arena, &portals, pvs.groups.leaves, &graph) &&
        clv_sample_pvs(&job->arena, &plan, seen)) {
        report_misses(&pvs);
        find_bound(&pvs, seen);
    }
    clv_arena_retire(&pvs.arena, &job->arena);
}
