#include "vis/vis.h"

#include "base/bits.h"
#include "base/paths.h"
#include "level/pvs.h"
#include "vis/ambient.h"
#include "vis/flow/solve.h"
#include "vis/hearing.h"
#include "vis/methods/methods.h"
#include "vis/needles.h"

#include <string.h>

/* The leaves of each cluster, as lists linked through `next`. Leaves are counted from 0, as in the graph. */
typedef struct {
    uint32_t *first, *next;
} cluster_leaves;

/* Packs a row for each of the graph's clusters, which its leaves share. The bits are the level's clusters. A
 * needle gets none, and so sees or hears everything. */
static bool store_rows(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                       const clv_pvs_matrix *pvs, bool hearing) {
    clv_bytes *packed = hearing ? &level->phs : &level->pvs;
    const uint32_t leaves = clv_world_leaves(level), row_bytes = clv_pvs_row_bytes(level);
    const cluster_leaves members = {CLV_ALLOC(scratch, uint32_t, pvs->clusters),
                                    CLV_ALLOC(scratch, uint32_t, leaves)};
    uint64_t *row = CLV_ALLOC(scratch, uint64_t, level->cluster_count / 64 + 1);
    const bool *needles = clv_find_needles(scratch, level, graph, pvs->clusters);
    if (scratch->exhausted) return false;
    memset(members.first, 0xff, pvs->clusters * sizeof *members.first);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const uint32_t cluster = graph->leaf_clusters.at[leaf];
        if (cluster == CLV_NONE) continue;
        members.next[leaf] = members.first[cluster];
        members.first[cluster] = leaf;
    }
    for (uint32_t cluster = 0; cluster < pvs->clusters; cluster++) {
        if (members.first[cluster] == CLV_NONE || needles[cluster]) continue;
        memset(row, 0, (level->cluster_count / 64 + 1) * sizeof *row);
        CLV_EACH_BIT (seen, w, pvs->words, pvs->rows[(size_t)cluster * pvs->words + w])
            for (uint32_t leaf = members.first[seen]; leaf != CLV_NONE; leaf = members.next[leaf])
                clv_set_bit(row, level->leaves.at[leaf + 1].cluster);
        if (!CLV_RESERVE(&level->arena, *packed, 2 * (size_t)row_bytes)) return false;
        for (uint32_t leaf = members.first[cluster]; leaf != CLV_NONE; leaf = members.next[leaf]) {
            clv_leaf *member = &level->leaves.at[leaf + 1];
            *(hearing ? &member->phs_row : &member->pvs_row) = packed->count;
        }
        packed->count += clv_pvs_pack((const uint8_t *)row, row_bytes, packed->at + packed->count);
    }
    return true;
}

/* What each game keeps of the sounds that go with a PVS. */
static bool store_sounds(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                         const clv_pvs_matrix *pvs, uint32_t silent) {
    if (level->dialect == CLV_DIALECT_QUAKE)
        return clv_set_ambient_sounds(level, scratch, graph, pvs, silent);
    if (level->dialect != CLV_DIALECT_QUAKE2) return true;
    const clv_pvs_matrix phs = clv_hearable_sets(scratch, pvs);
    return phs.rows && store_rows(level, scratch, graph, &phs, true);
}

static bool solve(clv_arena *scratch, const clv_portal_graph *graph, clv_kept_pvs *kept, clv_context *context,
                  clv_pvs_matrix *pvs) {
    const clv_compile_options *options = context->options;
    if (clv_has_vis_method(options)) return clv_solve_by_method(scratch, graph, context, pvs);
    if (!CLV_WIDE_PICK(clv_solve_pvs, options->portable_kernels)(scratch, graph, context, pvs))
        return CLV_NO_MEMORY(context);
    if (kept) clv_keep_pvs(kept, graph, options->vis, pvs);
    return true;
}

static uint64_t count_pairs(const clv_pvs_matrix *pvs) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < (size_t)pvs->clusters * pvs->words; i++) pairs += clv_count_bits(pvs->rows[i]);
    return pairs;
}

bool clv_compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_kept_pvs *kept,
                     clv_context *context) {
    level->pvs.count = level->phs.count = 0;
    CLV_EACH (clv_leaf, leaf, level->leaves) leaf->pvs_row = leaf->phs_row = CLV_NONE;
    if (context->options->vis == CLV_VIS_NONE) return true;
    clv_arena scratch = {0};
    const bool reused = kept && !clv_has_vis_method(context->options) &&
                        clv_kept_pvs_fits(kept, graph, context->options->vis);
    clv_pvs_matrix pvs = reused ? kept->pvs : (clv_pvs_matrix){0};
    const bool solved = reused || solve(&scratch, graph, kept, context, &pvs);
    const bool done = solved && store_rows(level, &scratch, graph, &pvs, false) &&
                      store_sounds(level, &scratch, graph, &pvs, context->options->silent);
    const uint64_t pairs = done ? count_pairs(&pvs) : 0;
    clv_arena_free(&scratch);
    if (!solved) return false;
    if (!done) return CLV_NO_MEMORY(context);
    clv_stage_done(context, "vis",
                   (clv_count[]){{"clusters", pvs.clusters},
                                 {"portals", graph->portals.count},
                                 {reused ? "visible pairs reused" : "visible pairs", pairs},
                                 {0}});
    return true;
}

const char *clv_far_plane_key(const clv_level *level) {
    static const char *const keys[] = {"_farplanedist", "fogclip", "distancecull"};
    for (size_t i = 0;
         level->dialect == CLV_DIALECT_QUAKE3 && level->entities.count && i < CLV_COUNT_OF(keys); i++)
        if (clv_key_number(level->entities.at, keys[i], 0) > 0) return keys[i];
    return NULL;
}
