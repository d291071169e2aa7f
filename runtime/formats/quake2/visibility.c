#include "formats/quake2/visibility.h"

#include "base/error.h"
#include "level/check.h"
#include "level/pvs.h"

#include <string.h>

enum { PVS, PHS, SETS };

/* Detail may fill a cluster and leave it no leaf, so a file with no PVS may number more than it has nodes. */
enum { SPARE_CLUSTERS = 1 << 16 };

static uint32_t row_offset(clv_span lump, uint32_t cluster, uint32_t set) {
    return clv_word_at(lump, 4 + 4 * (SETS * (size_t)cluster + set));
}

static bool count_clusters(clv_level *level, const clv_quake2_data *data, clv_error *error) {
    for (uint32_t i = 0; i < level->leaves.count; i++) {
        const uint32_t cluster = data->leaves.at[i].cluster;
        if (cluster == CLV_NONE || cluster < level->cluster_count) continue;
        if (cluster > (uint64_t)level->nodes.count + SPARE_CLUSTERS)
            return clv_report_damage(level, "leaf", i, "is in a cluster that is not there", error);
        level->cluster_count = cluster + 1;
    }
    if (level->cluster_count) return true;
    level->cluster_count = 1; /* a level that leaks may have none, and engines draw it all the same */
    for (uint32_t i = 1; level->models.count && i <= clv_world_leaves(level); i++)
        if (level->leaves.at[i].contents != CLV_SOLID) level->leaves.at[i].cluster = 0;
    return true;
}

/* The part of the lump that has each set. Where their rows are mixed, they share it. */
static void find_sets(clv_span lump, uint32_t clusters, clv_extent parts[SETS]) {
    uint32_t first[SETS] = {(uint32_t)lump.size, (uint32_t)lump.size}, last_of_pvs = 0;
    for (uint32_t cluster = 0; cluster < clusters; cluster++) {
        for (uint32_t set = 0; set < SETS; set++) {
            const uint32_t offset = row_offset(lump, cluster, set);
            if (offset < first[set]) first[set] = offset;
            if (set == PVS && offset != CLV_NONE && offset > last_of_pvs) last_of_pvs = offset;
        }
    }
    const uint32_t end_of_pvs =
        first[PHS] > last_of_pvs && first[PHS] > first[PVS] ? first[PHS] : (uint32_t)lump.size;
    parts[PVS] = (clv_extent){first[PVS], end_of_pvs - first[PVS]};
    parts[PHS] = (clv_extent){first[PHS], (uint32_t)lump.size - first[PHS]};
}

/* With no capacity, the rows move before they are replaced. */
static clv_bytes rows_in(clv_span lump, clv_extent part) {
    const uint8_t *start = lump.data + part.offset;
    clv_bytes rows = {.count = part.size};
    memcpy(&rows.at, &start, sizeof start);
    return rows;
}

bool clv_quake2_read_visibility(clv_level *level, clv_quake2_data *data, clv_error *error) {
    const clv_span lump = clv_lump_bytes(&data->quake.as_read, CLV_Q2_LUMP_VISIBILITY);
    const uint32_t clusters = clv_word_at(lump, 0);
    if (!clusters) return count_clusters(level, data, error);
    if (clusters > (lump.size - 4) / (4 * (size_t)SETS))
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the file is damaged: its visibility lump has no room for %u clusters",
                             clusters);
    for (uint32_t i = 0; i < SETS * clusters; i++) {
        const uint32_t offset = row_offset(lump, i / SETS, i % SETS);
        if (offset >= lump.size && offset != CLV_NONE)
            return clv_report_damage(level, "cluster", i / SETS, "has a row that is not in its lump", error);
    }
    clv_extent parts[SETS];
    find_sets(lump, clusters, parts);
    level->cluster_count = clusters;
    level->pvs = rows_in(lump, parts[PVS]);
    level->phs = rows_in(lump, parts[PHS]);
    data->pvs_as_read = (clv_span){level->pvs.at, level->pvs.count};
    CLV_EACH (clv_leaf, leaf, level->leaves) {
        uint32_t *rows[SETS] = {&leaf->pvs_row, &leaf->phs_row};
        for (uint32_t set = 0; leaf->cluster < clusters && set < SETS; set++) {
            const uint32_t offset = row_offset(lump, leaf->cluster, set);
            if (offset != CLV_NONE) *rows[set] = offset - parts[set].offset;
        }
    }
    return true;
}

/* The format has no way to say "everything" but a row of ones, which comes after the two sets. */
static void put_sets(clv_file_writer *out, const clv_level *level) {
    const size_t words = SETS * (size_t)level->cluster_count, row_bytes = clv_pvs_row_bytes(level);
    uint32_t *offsets = CLV_ALLOC(&out->arena, uint32_t, words);
    uint8_t *everything = CLV_ALLOC(&out->arena, uint8_t, row_bytes);
    if (!offsets || !everything) return;
    memset(everything, UINT8_MAX, row_bytes);
    if (level->cluster_count % 8) everything[row_bytes - 1] = (uint8_t)((1u << level->cluster_count % 8) - 1);
    const uint32_t pvs = (uint32_t)(4 + 4 * words), phs = pvs + level->pvs.count;
    for (size_t i = 0; i < words; i++) offsets[i] = phs + level->phs.count;
    CLV_EACH (const clv_leaf, leaf, level->leaves) {
        if (leaf->cluster == CLV_NONE) continue;
        uint32_t *own = offsets + SETS * (size_t)leaf->cluster;
        if (leaf->pvs_row != CLV_NONE) own[PVS] = pvs + leaf->pvs_row;
        if (leaf->phs_row != CLV_NONE && level->phs.count) own[PHS] = phs + leaf->phs_row;
    }
    clv_put_word(out, level->cluster_count);
    clv_put(out, offsets, words * sizeof *offsets);
    clv_put(out, level->pvs.at, level->pvs.count);
    clv_put(out, level->phs.at, level->phs.count);
    clv_put(out, everything, row_bytes);
}

void clv_quake2_put_visibility(clv_file_writer *out, const clv_level *level) {
    const clv_quake2_data *data = level->format_data;
    const clv_span lump = clv_lump_bytes(&data->quake.as_read, CLV_Q2_LUMP_VISIBILITY);
    if (level->pvs.at == data->pvs_as_read.data && level->pvs.count == data->pvs_as_read.size)
        clv_put(out, lump.data, lump.size);
    else if (level->pvs.count)
        put_sets(out, level);
}
