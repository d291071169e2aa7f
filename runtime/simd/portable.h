/* The plain C side of simd/wide.h, in loops that compilers turn into SSE2 or NEON. */
#ifndef CLV_SIMD_PORTABLE_H
#define CLV_SIMD_PORTABLE_H

/* Where a lane is not a number, these two give `b`'s. */
CLV_HOT clv_f8 clv_min8(clv_f8 a, clv_f8 b) {
    for (uint32_t i = 0; i < 8; i++) a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}

CLV_HOT clv_f8 clv_max8(clv_f8 a, clv_f8 b) {
    for (uint32_t i = 0; i < 8; i++) a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

CLV_HOT clv_f8 clv_sqrt8(clv_f8 a) {
    for (uint32_t i = 0; i < 8; i++) a[i] = sqrtf(a[i]);
    return a;
}

/* A mask: all bits set in the lanes where a < b. */
CLV_HOT clv_i8 clv_less8(clv_f8 a, clv_f8 b) {
    clv_i8 mask = {0};
    for (uint32_t i = 0; i < 8; i++) mask[i] = -(a[i] < b[i]);
    return mask;
}

/* Bit i says whether lane i of the mask is set. */
CLV_HOT uint32_t clv_lane_bits(clv_i8 mask) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 8; i++) bits |= (uint32_t)mask[i] & 1u << i;
    return bits;
}

CLV_HOT clv_f8 clv_select8(clv_i8 mask, clv_f8 set, clv_f8 clear) {
    return (clv_f8)(((clv_i8)set & mask) | ((clv_i8)clear & ~mask));
}

/* Lane i gets a[lanes[i]]. */
CLV_HOT clv_f8 clv_pick8(clv_f8 a, clv_i8 lanes) {
    clv_f8 picked = a;
    for (uint32_t i = 0; i < 8; i++) picked[i] = a[lanes[i]];
    return picked;
}

/* The same within each half, by lane numbers from 0 to 3. */
CLV_HOT clv_f8 clv_pick4(clv_f8 a, clv_i8 lanes) {
    return clv_pick8(a, lanes + (clv_i8){0, 0, 0, 0, 4, 4, 4, 4});
}

CLV_HOT clv_f8 clv_low_halves(clv_f8 a, clv_f8 b) {
    return (clv_f8){a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]};
}

CLV_HOT clv_i8 clv_lanes_from_bytes(const uint8_t bytes[8]) {
    return (clv_i8){bytes[0], bytes[1], bytes[2], bytes[3], bytes[4], bytes[5], bytes[6], bytes[7]};
}

/* In the order that the AVX2 side adds. */
CLV_HOT float clv_sum8(clv_f8 a) {
    return ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]));
}

CLV_HOT bool clv_any(clv_set256 set) {
    return (set[0] | set[1] | set[2] | set[3]) != 0;
}

/* Bit i says whether byte i of the set has a member. */
CLV_HOT uint32_t clv_nonzero_bytes(clv_set256 set) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 32; i++) bits |= (uint32_t)((set[i / 8] >> i % 8 * 8 & 255) != 0) << i;
    return bits;
}

/* The bits that the mask selects, packed together at the low end. */
CLV_HOT uint64_t clv_gather_bits(uint64_t bits, uint64_t mask) {
    uint64_t packed = 0;
    for (uint64_t place = 1; mask; mask &= mask - 1, place <<= 1)
        if (bits & mask & -mask) packed |= place;
    return packed;
}

#endif
