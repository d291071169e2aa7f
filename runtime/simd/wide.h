/* Eight floats at a time.
 *
 * A kernel includes this header and is compiled twice: portably, for the 128-bit registers that every
 * processor of its kind has (simd/halves.h), and with CLV_WIDE_AVX2 and the flags for it. CLV_WIDE names the
 * two copies apart, and the caller picks one at run time (simd/dispatch.h). Both give the same bits: there
 * are no fused or estimated operations.
 *
 * For the portable copy GCC compares these types a lane at a time, and spreads through memory a scalar that
 * two operations share. So compare with the functions here, and in a hot loop write clv_splat. */
#ifndef CLV_SIMD_WIDE_H
#define CLV_SIMD_WIDE_H

#include "platform/builtins.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define CLV_HOT CLV_ALWAYS_INLINE

/* These take C's arithmetic operators, with a scalar on either side, and subscripts. */
typedef float clv_f8 __attribute__((vector_size(32), aligned(32)));
typedef int32_t clv_i8 __attribute__((vector_size(32), aligned(32)));
typedef uint64_t clv_set256 __attribute__((vector_size(32), aligned(32), may_alias));

#ifdef CLV_WIDE_AVX2
#define CLV_WIDE(name) name##_avx2
#include "simd/avx2.h"
#else
#define CLV_WIDE(name) name##_portable
#include "simd/halves.h"
#endif

CLV_HOT clv_f8 clv_abs8(clv_f8 a) {
    return (clv_f8)((clv_i8)a & INT32_MAX);
}

/* Toward zero. */
CLV_HOT clv_i8 clv_truncate8(clv_f8 a) {
    return __builtin_convertvector(a, clv_i8);
}

/* `a` where the mask is set, and 0 elsewhere. */
CLV_HOT clv_f8 clv_keep8(clv_i8 mask, clv_f8 a) {
    return (clv_f8)((clv_i8)a & mask);
}

/* A bit for each lane under, or over, the limit. */
CLV_HOT uint32_t clv_below(clv_f8 a, float limit) {
    return clv_lane_bits(clv_less8(a, clv_splat(limit)));
}

CLV_HOT uint32_t clv_above(clv_f8 a, float limit) {
    return clv_lane_bits(clv_less8(clv_splat(limit), a));
}

/* Reading through memory lets the compiler broadcast straight from there. */
CLV_HOT float clv_lane(const clv_f8 *a, uint32_t i) {
    return ((const float *)a)[i];
}

CLV_HOT clv_f8 clv_splat_lane(const clv_f8 *a, uint32_t i) {
    return clv_splat(clv_lane(a, i));
}

#endif
