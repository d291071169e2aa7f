/* Declares and picks the two copies of a kernel (simd/wide.h). */
#ifndef CLV_SIMD_DISPATCH_H
#define CLV_SIMD_DISPATCH_H

#include <stdbool.h>

#define CLV_WIDE_DECLARE(result, name, ...)                                                                  \
    result name##_portable(__VA_ARGS__);                                                                     \
    result name##_avx2(__VA_ARGS__)

#ifdef CLV_HAVE_AVX2_KERNELS
static inline bool clv_cpu_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}
#define CLV_WIDE_PICK(name, portable) (!(portable) && clv_cpu_has_avx2() ? name##_avx2 : name##_portable)
#else
static inline bool clv_cpu_has_avx2(void) {
    return false;
}
#define CLV_WIDE_PICK(name, portable) ((void)(portable), name##_portable)
#endif

#endif
