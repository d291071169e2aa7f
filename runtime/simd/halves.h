/* The 128-bit side of simd/wide.h: eight lanes as two registers of four. It says what each function does. */
#ifndef CLV_SIMD_HALVES_H
#define CLV_SIMD_HALVES_H

typedef float clv_f4 __attribute__((vector_size(16)));
typedef int32_t clv_i4 __attribute__((vector_size(16)));

/* Of the ways to part and join vectors, a union is the one that GCC keeps in registers. */
typedef union {
    clv_f8 whole;
    clv_f4 half[2];
    clv_i8 ints;
    clv_i4 half_ints[2];
} clv_halves;

CLV_HOT clv_f4 clv_low(clv_f8 a) {
    return (clv_halves){a}.half[0];
}

CLV_HOT clv_f4 clv_high(clv_f8 a) {
    return (clv_halves){a}.half[1];
}

CLV_HOT clv_f8 clv_join(clv_f4 low, clv_f4 high) {
    return (clv_halves){.half = {low, high}}.whole;
}

CLV_HOT clv_i4 clv_low_ints(clv_i8 a) {
    return (clv_halves){.ints = a}.half_ints[0];
}

CLV_HOT clv_i4 clv_high_ints(clv_i8 a) {
    return (clv_halves){.ints = a}.half_ints[1];
}

CLV_HOT clv_i8 clv_join_ints(clv_i4 low, clv_i4 high) {
    return (clv_halves){.half_ints = {low, high}}.ints;
}

#if defined(__SSE2__)
#include "simd/sse2.h"
#elif defined(__ARM_NEON) && defined(__aarch64__) /* 32-bit NEON flushes tiny values to zero */
#include "simd/neon.h"
#else
#include "simd/plain.h"
#endif

CLV_HOT clv_f8 clv_splat(float a) {
    const clv_f4 half = {a, a, a, a};
    return clv_join(half, half);
}

/* Where the lanes are equal, or one is not a number, these two give `b`'s. */
CLV_HOT clv_f8 clv_min8(clv_f8 a, clv_f8 b) {
    return clv_join(clv_min4(clv_low(a), clv_low(b)), clv_min4(clv_high(a), clv_high(b)));
}

CLV_HOT clv_f8 clv_max8(clv_f8 a, clv_f8 b) {
    return clv_join(clv_max4(clv_low(a), clv_low(b)), clv_max4(clv_high(a), clv_high(b)));
}

CLV_HOT clv_f8 clv_sqrt8(clv_f8 a) {
    return clv_join(clv_sqrt4(clv_low(a)), clv_sqrt4(clv_high(a)));
}

CLV_HOT clv_i8 clv_splat_int(int32_t a) {
    return clv_join_ints((clv_i4){a, a, a, a}, (clv_i4){a, a, a, a});
}

/* A mask: all bits set in the lanes where a < b. */
CLV_HOT clv_i8 clv_less8(clv_f8 a, clv_f8 b) {
    return clv_join_ints(clv_low(a) < clv_low(b), clv_high(a) < clv_high(b));
}

/* The same for integers. */
CLV_HOT clv_i8 clv_fewer8(clv_i8 a, clv_i8 b) {
    return clv_join_ints(clv_low_ints(a) < clv_low_ints(b), clv_high_ints(a) < clv_high_ints(b));
}

CLV_HOT clv_i8 clv_equal8(clv_i8 a, clv_i8 b) {
    return clv_join_ints(clv_low_ints(a) == clv_low_ints(b), clv_high_ints(a) == clv_high_ints(b));
}

/* Bit i says whether lane i of the mask is set. */
CLV_HOT uint32_t clv_lane_bits(clv_i8 mask) {
    return clv_lane_bits4(clv_low_ints(mask), clv_high_ints(mask));
}

/* Of eight such bits. One product gives each a nibble of its own, and the other adds the nibbles up. */
CLV_HOT uint32_t clv_count_lanes(uint32_t bits) {
    return (bits * 0x08040201u >> 3 & 0x11111111u) * 0x11111111u >> 28;
}

CLV_HOT clv_f8 clv_select8(clv_i8 mask, clv_f8 set, clv_f8 clear) {
    return (clv_f8)(((clv_i8)set & mask) | ((clv_i8)clear & ~mask));
}

/* Lane i gets a[lanes[i]]. */
CLV_HOT clv_f8 clv_pick8(clv_f8 a, const uint8_t lanes[8]) {
    return clv_join(clv_gather4(a, lanes), clv_gather4(a, lanes + 4));
}

/* The same within each half, by lane numbers from 0 to 3. It is fast where they are constants. */
CLV_HOT clv_f8 clv_pick4(clv_f8 a, int32_t i, int32_t j, int32_t k, int32_t l) {
    const clv_f4 low = clv_low(a), high = clv_high(a);
    return clv_join((clv_f4){low[i], low[j], low[k], low[l]}, (clv_f4){high[i], high[j], high[k], high[l]});
}

/* Lane i gets lane i + 1, around the end. */
CLV_HOT clv_f8 clv_rotate8(clv_f8 a) {
    return clv_join(clv_shift_in4(clv_low(a), clv_high(a)), clv_shift_in4(clv_high(a), clv_low(a)));
}

CLV_HOT clv_f8 clv_swap_halves(clv_f8 a) {
    return clv_join(clv_high(a), clv_low(a));
}

CLV_HOT clv_f8 clv_low_halves(clv_f8 a, clv_f8 b) {
    return clv_join(clv_low(a), clv_low(b));
}

/* In the order that the AVX2 side adds. */
CLV_HOT float clv_sum8(clv_f8 a) {
    const clv_f4 sum = clv_low(a) + clv_high(a), pairs = sum + (clv_f4){sum[2], sum[3], sum[2], sum[3]};
    return pairs[0] + pairs[1];
}

CLV_HOT bool clv_any(clv_set256 set) {
    return clv_any4(clv_low_ints((clv_i8)set) | clv_high_ints((clv_i8)set));
}

/* Bit i says whether byte i of the set has a member. */
CLV_HOT uint32_t clv_nonzero_bytes(clv_set256 set) {
    return clv_nonzero_bytes4(clv_low_ints((clv_i8)set)) | clv_nonzero_bytes4(clv_high_ints((clv_i8)set))
                                                               << 16;
}

/* The bits that the mask selects, packed together at the low end. */
CLV_HOT uint64_t clv_gather_bits(uint64_t bits, uint64_t mask) {
    uint64_t packed = 0;
    bits &= mask;
    for (uint64_t place = 1; bits; mask &= mask - 1, bits &= mask, place <<= 1)
        packed |= bits & mask & -mask ? place : 0;
    return packed;
}

#endif
