/* Four lanes with SSE2 and nothing later. plain.h has the same in C. */
#ifndef CLV_SIMD_SSE2_H
#define CLV_SIMD_SSE2_H

#include <emmintrin.h>

CLV_HOT clv_f4 clv_min4(clv_f4 a, clv_f4 b) {
    return _mm_min_ps(a, b);
}

CLV_HOT clv_f4 clv_max4(clv_f4 a, clv_f4 b) {
    return _mm_max_ps(a, b);
}

CLV_HOT clv_f4 clv_sqrt4(clv_f4 a) {
    return _mm_sqrt_ps(a);
}

CLV_HOT clv_f4 clv_shift_in4(clv_f4 a, clv_f4 next) {
    return (clv_f4)_mm_shuffle_epi32((__m128i)_mm_move_ss(a, next), _MM_SHUFFLE(0, 3, 2, 1));
}

/* SSE2 cannot shuffle by a variable, so this goes through memory. */
CLV_HOT clv_f4 clv_gather4(clv_f8 a, const uint8_t lanes[4]) {
    return (clv_f4){a[lanes[0]], a[lanes[1]], a[lanes[2]], a[lanes[3]]};
}

CLV_HOT uint32_t clv_lane_bits4(clv_i4 low, clv_i4 high) {
    return (uint32_t)(_mm_movemask_ps((__m128)low) | _mm_movemask_ps((__m128)high) << 4);
}

CLV_HOT uint32_t clv_nonzero_bytes4(clv_i4 a) {
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8((__m128i)a, _mm_setzero_si128())) ^ UINT16_MAX;
}

CLV_HOT bool clv_any4(clv_i4 a) {
    return clv_nonzero_bytes4(a) != 0;
}

#endif
