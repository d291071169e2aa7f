/* Rows of the PVS. Bit i, low bit first, stands for cluster i. In a packed row a zero byte is
 * followed by the number of zero bytes that it stands for. */
#ifndef CLV_LEVEL_PVS_H
#define CLV_LEVEL_PVS_H

#include "level/level.h"

/* Which clusters may see which, unpacked: a symmetric matrix of bits. */
typedef struct {
    uint32_t clusters, words; /* words in a row */
    const uint64_t *rows;
} clv_pvs_matrix;

/* Whether the file gives each leaf's cluster. Else it has a bit for each leaf. */
static inline bool clv_leaves_name_clusters(const clv_level *level) {
    return level->dialect == CLV_DIALECT_QUAKE2 || level->dialect == CLV_DIALECT_QUAKE3;
}

static inline uint32_t clv_pvs_row_bytes(const clv_level *level) {
    return (level->cluster_count + 7) / 8;
}

/* A leaf's packed row, or NULL where it sees everything. */
const uint8_t *clv_pvs_row(const clv_level *level, uint32_t leaf);

bool clv_pvs_row_has(const uint8_t *packed, uint32_t bit);

/* False where the row runs past the `available` bytes. */
bool clv_pvs_row_fits(const uint8_t *packed, size_t available, uint32_t row_bytes);

void clv_pvs_unpack(const uint8_t *packed, uint8_t *row, uint32_t row_bytes);

/* Returns the packed size, which is at most 2 * row_bytes. */
uint32_t clv_pvs_pack(const uint8_t *row, uint32_t row_bytes, uint8_t *packed);

#endif
