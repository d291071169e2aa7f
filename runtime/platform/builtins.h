/* All that Cleave asks of the C compiler beyond C17, as GCC and clang spell it. Vector types, which a
 * compiler also spells in its own way, are in simd/. */
#ifndef CLV_PLATFORM_BUILTINS_H
#define CLV_PLATFORM_BUILTINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the numbers in files are copied as they are");

#define CLV_ALWAYS_INLINE static inline __attribute__((always_inline))
#define CLV_TYPEOF(expression) __typeof__(expression)

/* Before a loop of four iterations. */
#define CLV_UNROLL_4 _Pragma("GCC unroll 4")

/* Before a function that is to run ahead of main, and of the constructors of static libraries. */
#define CLV_BEFORE_MAIN __attribute__((constructor(101)))

/* After the declaration of a function whose arguments are to be checked as printf's. */
#if defined(__MINGW32__) && !defined(__clang__) /* where "printf" means Microsoft's, and we get MinGW's */
#define CLV_FORMAT(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#else
#define CLV_FORMAT(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#endif
#define CLV_PRINTF(format_at) CLV_FORMAT(format_at, (format_at) + 1)

/* SIZE_MAX where the product is larger. */
static inline size_t clv_saturating_product(size_t a, size_t b) {
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

/* For these two, `bits` must not be zero. */
static inline uint32_t clv_lowest_bit(uint64_t bits) {
    return (uint32_t)__builtin_ctzll(bits);
}

static inline uint32_t clv_highest_bit(uint64_t bits) {
    return 63 - (uint32_t)__builtin_clzll(bits);
}

static inline uint32_t clv_count_bits(uint64_t bits) {
    return (uint32_t)__builtin_popcountll(bits);
}

CLV_ALWAYS_INLINE void clv_prefetch(const void *address) {
    __builtin_prefetch(address);
}

#endif
