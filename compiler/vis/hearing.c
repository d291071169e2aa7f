#include "vis/hearing.h"

#include "base/bits.h"

clv_pvs_matrix clv_hearable_sets(clv_arena *arena, const clv_pvs_matrix *pvs) {
    const size_t words = pvs->words;
    uint64_t *rows = CLV_ZEROED(arena, uint64_t, pvs->clusters * words);
    for (uint32_t cluster = 0; rows && cluster < pvs->clusters; cluster++) {
        uint64_t *heard = rows + cluster * words;
        CLV_EACH_BIT (seen, w, words, pvs->rows[cluster * words + w])
            for (size_t i = 0; i < words; i++) heard[i] |= pvs->rows[seen * words + i];
    }
    return (clv_pvs_matrix){pvs->clusters, pvs->words, rows};
}
