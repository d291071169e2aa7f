#include "level/pvs.h"

#include <string.h>

const uint8_t *clv_pvs_row(const clv_level *level, uint32_t leaf) {
    const uint32_t start = level->leaves.at[leaf].pvs_row;
    return leaf == 0 || start == CLV_NONE || !level->pvs.count ? NULL : level->pvs.at + start;
}

bool clv_pvs_row_has(const uint8_t *packed, uint32_t bit) {
    for (uint32_t covered = 0;; packed += *packed ? 1 : 2) {
        covered += *packed ? 1 : packed[1];
        if (covered > bit / 8) return *packed >> bit % 8 & 1;
    }
}

bool clv_pvs_row_fits(const uint8_t *packed, size_t available, uint32_t row_bytes) {
    size_t at = 0;
    for (uint32_t covered = 0; covered < row_bytes;) {
        if (at >= available) return false;
        if (packed[at++])
            covered++;
        else if (at >= available || !packed[at])
            return false;
        else
            covered += packed[at++];
    }
    return true;
}

void clv_pvs_unpack(const uint8_t *packed, uint8_t *row, uint32_t row_bytes) {
    memset(row, 0, row_bytes);
    for (uint32_t at = 0; at < row_bytes; packed++) {
        if (*packed)
            row[at++] = *packed;
        else
            at += *++packed;
    }
}

uint32_t clv_pvs_pack(const uint8_t *row, uint32_t row_bytes, uint8_t *packed) {
    uint32_t size = 0;
    for (uint32_t at = 0; at < row_bytes;) {
        packed[size++] = row[at];
        if (row[at++]) continue;
        uint8_t run = 1;
        for (; at + 8 <= row_bytes && run <= UINT8_MAX - 8 && memcmp(row + at, &(uint64_t){0}, 8) == 0;
             at += 8)
            run += 8;
        for (; at < row_bytes && !row[at] && run < UINT8_MAX; at++) run++;
        packed[size++] = run;
    }
    return size;
}

bool clv_level_can_see(const clv_level *level, uint32_t from, uint32_t to) {
    const uint32_t last = clv_world_leaves(level);
    if (from > last || to > last || level->leaves.at[to].cluster == CLV_NONE) return false;
    const uint8_t *row = clv_pvs_row(level, from);
    return !row || clv_pvs_row_has(row, level->leaves.at[to].cluster);
}

bool clv_level_can_hear(const clv_level *level, uint32_t from, uint32_t to) {
    const uint32_t last = clv_world_leaves(level);
    if (from > last || to > last) return false;
    const uint32_t start = level->leaves.at[from].phs_row, cluster = level->leaves.at[to].cluster;
    return !level->phs.count || !from || start == CLV_NONE || cluster == CLV_NONE ||
           clv_pvs_row_has(level->phs.at + start, cluster);
}

clv_leaf_info clv_level_leaf(const clv_level *level, uint32_t leaf) {
    const clv_leaf *found = &level->leaves.at[leaf < level->leaves.count ? leaf : 0];
    return (clv_leaf_info){found->cluster, found->cluster == CLV_NONE ? CLV_NONE : found->area};
}
