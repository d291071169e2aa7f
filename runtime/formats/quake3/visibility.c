/* The visibility lump: a count of clusters, the bytes in a row, and plain rows of bits. */
#include "base/error.h"
#include "formats/quake3/steps.h"
#include "level/pvs.h"

enum { HEADER_SIZE = 8 };

typedef struct {
    uint32_t clusters, row_bytes;
} table_size;

static table_size size_of(clv_span lump) {
    return (table_size){clv_word_at(lump, 0), clv_word_at(lump, 4)};
}

bool clv_q3_read_visibility(clv_level *level, clv_error *error) {
    const clv_span lump = clv_lump_bytes(level->format_data, CLV_Q3_VISIBILITY);
    const table_size size = size_of(lump);
    if (!size.clusters) return true;
    if (size.clusters < level->cluster_count || 8 * (uint64_t)size.row_bytes < size.clusters ||
        HEADER_SIZE + (uint64_t)size.clusters * size.row_bytes > lump.size)
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the file is damaged: its visibility lump does not have a row for each cluster");
    level->cluster_count = size.clusters;
    const uint32_t row_bytes = clv_pvs_row_bytes(level);
    uint32_t *starts = CLV_ALLOC(&level->arena, uint32_t, size.clusters);
    for (uint32_t i = 0; i < size.clusters; i++) {
        if (!starts || !CLV_RESERVE(&level->arena, level->pvs, 2 * (size_t)row_bytes)) return false;
        starts[i] = level->pvs.count;
        level->pvs.count += clv_pvs_pack(lump.data + HEADER_SIZE + (size_t)i * size.row_bytes, row_bytes,
                                         level->pvs.at + starts[i]);
    }
    CLV_EACH (clv_leaf, leaf, level->leaves)
        if (leaf->cluster != CLV_NONE) leaf->pvs_row = starts[leaf->cluster];
    return true;
}

/* The file's own table, to keep its padding; or a new one, with rows of whole 64-bit words. */
static clv_bytes begin_table(clv_arena *arena, clv_span as_read, uint32_t clusters) {
    clv_bytes table = {0};
    const table_size size = {clusters, (clusters + 63) / 64 * 8};
    const size_t rows = (size_t)size.clusters * size.row_bytes;
    if (size_of(as_read).clusters == clusters) {
        clv_bytes_append(arena, &table, as_read.data, as_read.size);
    } else if (clv_bytes_append(arena, &table, &size, sizeof size) && CLV_RESERVE(arena, table, rows)) {
        memset(table.at + table.count, 0, rows);
        table.count += (uint32_t)rows;
    }
    return table;
}

void clv_q3_put_visibility(clv_file_writer *out, const clv_level *level) {
    const clv_span as_read = clv_lump_bytes(level->format_data, CLV_Q3_VISIBILITY);
    if (!level->pvs.count) {
        if (!size_of(as_read).clusters) clv_put(out, as_read.data, as_read.size);
        return;
    }
    const clv_bytes table = begin_table(&out->arena, as_read, level->cluster_count);
    if (out->arena.exhausted) return;
    const size_t stride = size_of((clv_span){table.at, table.count}).row_bytes;
    for (uint32_t leaf = 1; leaf <= clv_world_leaves(level); leaf++) {
        const uint32_t cluster = level->leaves.at[leaf].cluster;
        if (cluster == CLV_NONE) continue;
        uint8_t *row = table.at + HEADER_SIZE + cluster * stride;
        if (clv_pvs_row(level, leaf))
            clv_pvs_unpack(clv_pvs_row(level, leaf), row, clv_pvs_row_bytes(level));
        else
            memset(row, UINT8_MAX, clv_pvs_row_bytes(level));
    }
    clv_put(out, table.at, table.count);
}
