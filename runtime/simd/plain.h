/* Four lanes in plain C, for a processor that has neither SSE2 nor 64-bit NEON. */
#ifndef CLV_SIMD_PLAIN_H
#define CLV_SIMD_PLAIN_H

CLV_HOT clv_f4 clv_min4(clv_f4 a, clv_f4 b) {
    for (uint32_t i = 0; i < 4; i++) a[i] = a[i] < b[i] ? a[i] : b[i];
    return a;
}

CLV_HOT clv_f4 clv_max4(clv_f4 a, clv_f4 b) {
    for (uint32_t i = 0; i < 4; i++) a[i] = a[i] > b[i] ? a[i] : b[i];
    return a;
}

CLV_HOT clv_f4 clv_sqrt4(clv_f4 a) {
    return (clv_f4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

CLV_HOT clv_f4 clv_shift_in4(clv_f4 a, clv_f4 next) {
    return (clv_f4){a[1], a[2], a[3], next[0]};
}

/* Lane i gets a[lanes[i]]. */
CLV_HOT clv_f4 clv_gather4(clv_f8 a, const uint8_t lanes[4]) {
    return (clv_f4){a[lanes[0]], a[lanes[1]], a[lanes[2]], a[lanes[3]]};
}

CLV_HOT uint32_t clv_lane_bits4(clv_i4 low, clv_i4 high) {
    const clv_i4 bits = (low & (clv_i4){1, 2, 4, 8}) | (high & (clv_i4){16, 32, 64, 128});
    return (uint32_t)(bits[0] | bits[1] | bits[2] | bits[3]);
}

CLV_HOT uint32_t clv_nonzero_bytes4(clv_i4 a) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 16; i++) bits |= (uint32_t)(((uint32_t)a[i / 4] >> i % 4 * 8 & 255) != 0) << i;
    return bits;
}

CLV_HOT bool clv_any4(clv_i4 a) {
    return (a[0] | a[1] | a[2] | a[3]) != 0;
}

#endif
