/* The vis stage: from portals to the packed rows of a level. */
#include "vis/vis.h"

#include "base/bits.h"
#include "base/text.h"
#include "level/pvs.h"
#include "pipeline/cache.h"
#include "vis/ambient.h"
#include "vis/flow/solve.h"
#include "vis/methods/methods.h"
#include "vis/portals/prt_read.h"

#include <string.h>

/* The leaves of each cluster, as lists linked through `next`. Leaves are counted from 0, as bits are. */
typedef struct {
    uint32_t *first, *next;
} cluster_leaves;

/* Packs a row of leaves for each cluster, which its own leaves share. */
static bool store_rows(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                       const clv_sight *sight) {
    const uint32_t leaves = clv_world_leaves(level), row_bytes = clv_pvs_row_bytes(level);
    const cluster_leaves members = {CLV_ALLOC(scratch, uint32_t, sight->clusters),
                                    CLV_ALLOC(scratch, uint32_t, leaves)};
    uint64_t *row = CLV_ALLOC(scratch, uint64_t, leaves / 64 + 1);
    if (scratch->exhausted) return false;
    memset(members.first, 0xff, sight->clusters * sizeof *members.first);
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const uint32_t cluster = graph->leaf_clusters.at[leaf];
        if (cluster == CLV_NONE) continue;
        members.next[leaf] = members.first[cluster];
        members.first[cluster] = leaf;
    }
    for (uint32_t cluster = 0; cluster < sight->clusters; cluster++) {
        if (members.first[cluster] == CLV_NONE) continue;
        memset(row, 0, (leaves / 64 + 1) * sizeof *row);
        CLV_EACH_BIT (seen, w, sight->words, sight->rows[(size_t)cluster * sight->words + w])
            for (uint32_t leaf = members.first[seen]; leaf != CLV_NONE; leaf = members.next[leaf])
                clv_set_bit(row, leaf);
        if (!CLV_RESERVE(&level->arena, level->pvs, 2 * (size_t)row_bytes)) return false;
        for (uint32_t leaf = members.first[cluster]; leaf != CLV_NONE; leaf = members.next[leaf])
            level->leaves.at[leaf + 1].pvs_row = level->pvs.count;
        level->pvs.count += clv_pvs_pack((const uint8_t *)row, row_bytes, level->pvs.at + level->pvs.count);
    }
    return true;
}

static bool solve(clv_arena *scratch, const clv_portal_graph *graph, clv_reporter *reporter,
                  clv_sight *sight) {
    if (clv_has_vis_method(reporter->options)) return clv_solve_by_method(scratch, graph, reporter, sight);
    if (!CLV_WIDE_PICK(clv_solve_sight, reporter->options->portable_kernels)(scratch, graph, reporter, sight))
        return CLV_NO_MEMORY(reporter);
    clv_cache_keep_sight(reporter->options, graph, sight);
    return true;
}

static uint64_t count_pairs(const clv_sight *sight) {
    uint64_t pairs = 0;
    for (size_t i = 0; i < (size_t)sight->clusters * sight->words; i++)
        pairs += clv_count_bits(sight->rows[i]);
    return pairs;
}

bool clv_compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_reporter *reporter) {
    level->pvs.count = 0;
    CLV_EACH (clv_leaf, leaf, level->leaves) leaf->pvs_row = CLV_NONE;
    if (reporter->options->vis == CLV_VIS_NONE) return true;
    clv_arena scratch = {0};
    clv_sight sight = {0};
    const bool reused =
        !clv_has_vis_method(reporter->options) && clv_cache_recall_sight(reporter->options, graph, &sight);
    const bool solved = reused || solve(&scratch, graph, reporter, &sight);
    const bool done = solved && store_rows(level, &scratch, graph, &sight) &&
                      clv_set_ambient_sounds(level, &scratch, graph, &sight, reporter->options->silent);
    const uint64_t pairs = done ? count_pairs(&sight) : 0;
    clv_arena_free(&scratch);
    if (!solved) return false;
    if (!done) return CLV_NO_MEMORY(reporter);
    clv_stage_done(reporter, "vis",
                   (clv_count[]){{"clusters", sight.clusters},
                                 {"portals", graph->portals.count},
                                 {reused ? "visible pairs reused" : "visible pairs", pairs},
                                 {0}});
    return true;
}

static bool find_portals(clv_level *level, const char *bsp_path, clv_portal_graph *graph,
                         const clv_reporter *reporter) {
    if (reporter->options->portal_file)
        return clv_portal_file_read_for(&level->arena, reporter->options->portal_file, level, graph,
                                        reporter->error);
    *graph = level->graph;
    if (graph->leaf_clusters.count) return true;
    const char *path = clv_with_extension(&level->arena, bsp_path, ".prt");
    if (!path) return CLV_NO_MEMORY(reporter);
    if (!clv_is_file(path))
        return CLV_REFUSE(reporter, 0,
                          "the level has no portals and there is no %s; a map that leaks has neither", path);
    return clv_portal_file_read(&level->arena, path, clv_world_leaves(level), graph, reporter->error);
}

bool clv_vis_file(const char *bsp_path, const clv_compile_options *options, clv_error *error) {
    clv_reporter reporter = clv_reporter_start(options, bsp_path, error);
    clv_level *level = clv_level_read(bsp_path, error);
    clv_portal_graph graph = {0};
    const bool done = level &&
                      (options->vis == CLV_VIS_NONE || find_portals(level, bsp_path, &graph, &reporter)) &&
                      clv_compute_pvs(level, &graph, &reporter) && clv_level_save(level, bsp_path, error);
    clv_level_free(level);
    return done;
}
