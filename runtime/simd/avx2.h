/* The AVX2 and BMI2 side of simd/wide.h. halves.h says what each function does. */
#ifndef CLV_SIMD_AVX2_H
#define CLV_SIMD_AVX2_H

#include <immintrin.h>

CLV_HOT clv_f8 clv_splat(float a) {
    return (clv_f8){a, a, a, a, a, a, a, a};
}

CLV_HOT clv_i8 clv_splat_int(int32_t a) {
    return (clv_i8){a, a, a, a, a, a, a, a};
}

CLV_HOT clv_f8 clv_min8(clv_f8 a, clv_f8 b) {
    return _mm256_min_ps(a, b);
}

CLV_HOT clv_f8 clv_max8(clv_f8 a, clv_f8 b) {
    return _mm256_max_ps(a, b);
}

CLV_HOT clv_f8 clv_sqrt8(clv_f8 a) {
    return _mm256_sqrt_ps(a);
}

CLV_HOT clv_i8 clv_less8(clv_f8 a, clv_f8 b) {
    return (clv_i8)_mm256_cmp_ps(a, b, _CMP_LT_OQ);
}

CLV_HOT clv_i8 clv_fewer8(clv_i8 a, clv_i8 b) {
    return a < b;
}

CLV_HOT clv_i8 clv_equal8(clv_i8 a, clv_i8 b) {
    return a == b;
}

CLV_HOT uint32_t clv_lane_bits(clv_i8 mask) {
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

CLV_HOT uint32_t clv_count_lanes(uint32_t bits) {
    return clv_count_bits(bits);
}

CLV_HOT clv_f8 clv_select8(clv_i8 mask, clv_f8 set, clv_f8 clear) {
    return _mm256_blendv_ps(clear, set, (__m256)mask);
}

CLV_HOT clv_f8 clv_pick8(clv_f8 a, const uint8_t lanes[8]) {
    return _mm256_permutevar8x32_ps(a, _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)lanes)));
}

CLV_HOT clv_f8 clv_pick4(clv_f8 a, int32_t i, int32_t j, int32_t k, int32_t l) {
    return _mm256_permutevar_ps(a, (__m256i)(clv_i8){i, j, k, l, i, j, k, l});
}

CLV_HOT clv_f8 clv_rotate8(clv_f8 a) {
    return _mm256_permutevar8x32_ps(a, (__m256i)(clv_i8){1, 2, 3, 4, 5, 6, 7, 0});
}

CLV_HOT clv_f8 clv_swap_halves(clv_f8 a) {
    return _mm256_permute2f128_ps(a, a, 1);
}

CLV_HOT clv_f8 clv_low_halves(clv_f8 a, clv_f8 b) {
    return _mm256_insertf128_ps(a, _mm256_castps256_ps128(b), 1);
}

CLV_HOT float clv_sum8(clv_f8 a) {
    __m128 sum = _mm256_castps256_ps128(a) + _mm256_extractf128_ps(a, 1);
    sum += _mm_movehl_ps(sum, sum);
    return sum[0] + sum[1];
}

CLV_HOT bool clv_any(clv_set256 set) {
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
}

CLV_HOT uint32_t clv_nonzero_bytes(clv_set256 set) {
    return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8((__m256i)set, _mm256_setzero_si256()));
}

CLV_HOT uint64_t clv_gather_bits(uint64_t bits, uint64_t mask) {
    return _pext_u64(bits, mask);
}

#endif
