/* Each function reduces its argument to a short range, and sums a Taylor series there. */
#include "geometry/elementary.h"

#include "platform/builtins.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Adding this leaves the nearest whole number in the low bits. */
#define WHOLE 0x1.8p52

/* terms[0] + x * terms[1] + x^2 * terms[2] + ..., for an even count. Taking them in pairs halves the wait. */
CLV_ALWAYS_INLINE double polynomial(double x, const double *terms, size_t count) {
    double sum = terms[count - 2] + x * terms[count - 1];
    CLV_UNROLL_4
    for (size_t i = count - 2; i > 0; i -= 2) sum = terms[i - 2] + x * terms[i - 1] + x * x * sum;
    return sum;
}

#define SERIES(x, terms) polynomial(x, terms, sizeof(terms) / sizeof *(terms))

/* ---- angles ---- */

/* The upper 26 bits, so that the product of two of them is exact. */
static double upper_half(double a) {
    const double spread = a * (0x1p27 + 1);
    return spread - (spread - a);
}

/* Up to 45 degrees either way. */
static clv_sincos small_sincos(double degrees) {
    static const double sine_terms[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    static const double cosine_terms[] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};
    /* pi / 180 as a short part and the rest; then the angle in radians as x + lost. */
    const double degree = 0x1.1df46ap-6, degree_rest = 0x1.294e9c8ae0ec6p-33;
    const double upper = upper_half(degrees), most = upper * degree,
                 rest = (degrees - upper) * degree + degrees * degree_rest;
    const double x = most + rest, lost = rest - (x - most), square = x * x;
    const double fall = square / 2, rough = 1 - fall;
    return (clv_sincos){
        x + (x * square * SERIES(square, sine_terms) + lost * rough),
        rough + ((1 - rough - fall) + (square * square * SERIES(square, cosine_terms) - lost * x))};
}

clv_sincos clv_sincos_of(double degrees) {
    if (degrees == 0) return (clv_sincos){degrees, 1};
    if (!isfinite(degrees)) return (clv_sincos){NAN, NAN};
    if (fabs(degrees) >= 360) degrees = fmod(degrees, 360);
    const double quarters = degrees / 90 + WHOLE - WHOLE;
    const clv_sincos near = small_sincos(degrees - 90 * quarters);
    switch ((uint32_t)(int32_t)quarters % 4) {
    case 0: return near;
    case 1: return (clv_sincos){near.cosine, 0 - near.sine};
    case 2: return (clv_sincos){0 - near.sine, -near.cosine};
    default: return (clv_sincos){-near.cosine, near.sine};
    }
}

double clv_tangent_of(double degrees) {
    const clv_sincos turn = clv_sincos_of(degrees);
    return turn.sine / turn.cosine;
}

/* From 0 to 1, by atan(t) = atan(c) + atan((t - c) / (1 + t c)) with c the eighth below t. */
static double small_arctangent(double t) {
    static const double of_eighths[] = {0,
                                        0x1.fd5ba9aac2f6ep-4,
                                        0x1.f5b75f92c80ddp-3,
                                        0x1.6f61941e4def1p-2,
                                        0x1.dac670561bb4fp-2,
                                        0x1.1e00babdefeb4p-1,
                                        0x1.4978fa3269ee1p-1,
                                        0x1.700a7c5784634p-1,
                                        0x1.921fb54442d18p-1};
    static const double terms[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                   -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
    const uint32_t eighths = (uint32_t)(8 * t);
    const double c = eighths / 8.0, u = (t - c) / (1 + t * c);
    return of_eighths[eighths] + (u + u * (u * u) * SERIES(u * u, terms));
}

double clv_atan2(double y, double x) {
    const double across = fabs(x), up = fabs(y);
    const bool is_steep = up > across;
    const double slope = is_steep ? across / up : up / (across == 0 ? 1 : across);
    if (!(slope <= 1)) return NAN;
    const double small = small_arctangent(slope);
    if (is_steep) return copysign(M_PI_2 - copysign(small, x), y);
    return copysign(signbit(x) ? M_PI - small : small, y);
}

/* ---- powers, in double and without a branch, so that a loop of them is vectorised ---- */

CLV_ALWAYS_INLINE uint64_t bits_of(double a) {
    uint64_t bits = 0;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

CLV_ALWAYS_INLINE double from_bits(uint64_t bits) {
    double a = 0;
    memcpy(&a, &bits, sizeof a);
    return a;
}

double clv_power_of_two_below(double value) {
    return from_bits(bits_of(value) & bits_of(INFINITY));
}

/* With a = m 2^e and m within a factor of sqrt(2) of 1, ln(m) = 2 atanh((m - 1) / (m + 1)). */
CLV_ALWAYS_INLINE double binary_logarithm(double a) {
    static const double terms[] = {2 / M_LN2,     2 / M_LN2 / 3, 2 / M_LN2 / 5,
                                   2 / M_LN2 / 7, 2 / M_LN2 / 9, 2 / M_LN2 / 11};
    const uint64_t biased = (bits_of(a) + (bits_of(1) - bits_of(M_SQRT1_2))) >> 52;
    const double e = from_bits(bits_of(WHOLE) + biased) - (WHOLE + 1023),
                 m = from_bits(bits_of(a) + bits_of(1) - (biased << 52)), s = (m - 1) / (m + 1);
    return e + s * SERIES(s * s, terms);
}

/* For an `a` within 1000 of 0. */
CLV_ALWAYS_INLINE double two_to_the(double a) {
    static const double terms[] = {1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040};
    const double shifted = a + WHOLE, fraction = a - (shifted - WHOLE);
    return SERIES(fraction * M_LN2, terms) * from_bits(bits_of(1) + (bits_of(shifted) << 52));
}

CLV_ALWAYS_INLINE void raise_each(float *bases, uint32_t count, float exponent) {
    const double finite = exponent < FLT_MAX ? exponent : FLT_MAX, beyond_floats = 200;
    double logarithms[8];
    float powers[8];
    for (uint32_t i = 0; i < count; i++) logarithms[i] = finite * binary_logarithm(bases[i]);
    for (uint32_t i = 0; i < count; i++)
        logarithms[i] =
            copysign(fabs(logarithms[i]) < beyond_floats ? logarithms[i] : beyond_floats, logarithms[i]);
    for (uint32_t i = 0; i < count; i++) powers[i] = (float)two_to_the(logarithms[i]);
    for (uint32_t i = 0; i < count; i++)
        bases[i] = ((bases[i] > 0) & (bases[i] < INFINITY)) ? powers[i] : bases[i];
}

float clv_power(float base, float exponent) {
    raise_each(&base, 1, exponent);
    return base;
}

void clv_power8(float bases[8], float exponent) {
    raise_each(bases, 8, exponent);
}
