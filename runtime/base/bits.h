/* Rows of bits, 64 to a word. */
#ifndef CLV_BASE_BITS_H
#define CLV_BASE_BITS_H

#include "platform/builtins.h"

#include <stdbool.h>
#include <stdint.h>

static inline bool clv_has_bit(const uint64_t *row, uint32_t i) {
    return row[i >> 6] >> (i & 63) & 1;
}

static inline void clv_set_bit(uint64_t *row, uint32_t i) {
    row[i >> 6] |= UINT64_C(1) << (i & 63);
}

static inline void clv_clear_bit(uint64_t *row, uint32_t i) {
    row[i >> 6] &= ~(UINT64_C(1) << (i & 63));
}

/* Runs the next statement with `i` at each set bit of `word`, an expression in `w`. */
#define CLV_EACH_BIT(i, w, words, word)                                                                      \
    for (uint32_t w = 0, (i) = 0; (w) < (words); (w)++)                                                      \
        for (uint64_t rest_##i = (word); rest_##i && ((i) = (w)*64 + clv_lowest_bit(rest_##i), true);        \
             rest_##i &= rest_##i - 1)

#endif
