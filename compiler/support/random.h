/* Seeded random numbers that are the same on every platform. */
#ifndef CLV_SUPPORT_RANDOM_H
#define CLV_SUPPORT_RANDOM_H

#include "base/table.h"

/* From 0 up to 1. Any value is a good state to start from. */
static inline double clv_random_fraction(uint64_t *state) {
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return (double)(clv_hash_mix(clv_hash_mix(*state >> 29, *state), 0) >> 11) * 0x1p-53;
}

static inline uint32_t clv_random_below(uint64_t *state, uint32_t count) {
    return (uint32_t)(clv_random_fraction(state) * count);
}

#endif
