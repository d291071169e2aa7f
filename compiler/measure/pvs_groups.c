#include "measure/pvs_groups.h"

#include "base/table.h"
#include "leaves/leaf_cells.h"
#include "level/pvs.h"

#include <string.h>

/* From a bit for each cluster, in `clusters`, to one for each open leaf. */
static void unpack(const clv_level *level, uint32_t leaf, const uint64_t *open, uint32_t words,
                   uint64_t *clusters, uint64_t *row) {
    const uint8_t *packed = clv_pvs_row(level, leaf + 1);
    const bool by_leaf = !clv_leaves_name_clusters(level);
    if (packed) clv_pvs_unpack(packed, (uint8_t *)(by_leaf ? row : clusters), clv_pvs_row_bytes(level));
    if (!packed || by_leaf) {
        for (uint32_t w = 0; w < words; w++) row[w] = packed ? row[w] & open[w] : open[w];
        return;
    }
    CLV_EACH_BIT (other, w, words, open[w]) {
        const uint32_t cluster = level->leaves.at[other + 1].cluster;
        if (cluster != CLV_NONE && clv_has_bit(clusters, cluster)) clv_set_bit(row, other);
    }
}

/* Leaves that are in one are shown together. */
static uint32_t cluster_of(const clv_level *level, uint32_t leaf) {
    if (clv_leaves_name_clusters(level)) return level->leaves.at[leaf + 1].cluster;
    return level->graph.leaf_clusters.count ? level->graph.leaf_clusters.at[leaf] : 0;
}

bool clv_pvs_groups_read(clv_arena *arena, const clv_level *level, clv_pvs_groups *groups) {
    const uint32_t leaves = clv_world_leaves(level);
    *groups = (clv_pvs_groups){.leaves = leaves, .of_leaf = CLV_ALLOC(arena, uint32_t, leaves)};
    uint64_t *open = CLV_ZEROED(arena, uint64_t, leaves / 64 + 1);
    uint64_t *clusters = CLV_ZEROED(arena, uint64_t, level->cluster_count / 64 + 1);
    clv_indices firsts = {0};
    clv_table by_key = {0};
    if (!groups->of_leaf || !open || !clusters) return false;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        groups->of_leaf[leaf] = CLV_NONE;
        if (!clv_is_open(level->leaves.at[leaf + 1].contents)) continue;
        const uint64_t cluster = cluster_of(level, leaf);
        const uint64_t key = cluster << 32 | level->leaves.at[leaf + 1].pvs_row;
        uint32_t group = clv_table_find(&by_key, key);
        if (group == CLV_NONE) {
            group = groups->count++;
            if (!clv_table_add(arena, &by_key, key, group) || !CLV_PUSH(arena, firsts, leaf) ||
                !CLV_PUSH(arena, groups->sizes, 0))
                return false;
        }
        groups->of_leaf[leaf] = group;
        groups->sizes.at[group]++;
        groups->open_leaves++;
        clv_set_bit(open, leaf);
    }
    groups->sees = clv_matrix_new(arena, groups->count, leaves);
    for (uint32_t group = 0; groups->sees.bits && group < firsts.count; group++) {
        uint64_t *row = clv_matrix_row(groups->sees, group);
        unpack(level, firsts.at[group], open, groups->sees.words, clusters, row);
        for (uint32_t w = 0; w < groups->sees.words; w++)
            groups->mean += (double)clv_count_bits(row[w]) * groups->sizes.at[group] / groups->open_leaves;
    }
    return !arena->exhausted;
}
