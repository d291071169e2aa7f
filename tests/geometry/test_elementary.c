/* Our own elementary functions, against libm's in a longer type. */
#include "support/maps.h"

#include <float.h>

#define PI 3.14159265358979323846264338327950288L

enum { SAMPLES = 40000 };

static void assert_within(double got, long double wanted, int digits, double units) {
    const long double unit = ldexpl(1, ilogbl(wanted) + 1 - digits);
    if (got != wanted && !(fabsl(got - wanted) <= units * unit))
        fail_msg("%a is not %a", got, (double)wanted);
}

static double any_size(uint64_t *seed, double lowest_power, double highest_power) {
    const double size = exp2(uniform(seed, lowest_power, highest_power));
    return uniform(seed, -1, 1) < 0 ? -size : size;
}

/* Measured from the nearest zero, where radians would lose the digits that count. */
static long double true_sine(long double degrees) {
    const long double halves = roundl(degrees / 180), sine = sinl((degrees - 180 * halves) * PI / 180);
    return fmodl(halves, 2) == 0 ? sine : -sine;
}

static void sines_cosines_and_tangents(void **state) {
    uint64_t seed = 1;
    for (int i = 0; i < SAMPLES; i++) {
        const double degrees = i % 2 ? uniform(&seed, -720, 720) : any_size(&seed, -40, 40);
        const long double sine = true_sine(degrees), cosine = true_sine(90.0L - fabs(degrees));
        assert_within(clv_sincos_of(degrees).sine, sine, DBL_MANT_DIG, 1);
        assert_within(clv_sincos_of(degrees).cosine, cosine, DBL_MANT_DIG, 1);
        assert_within(clv_tangent_of(degrees), sine / cosine, DBL_MANT_DIG, 3);
    }
    assert_true(isnan(clv_sincos_of(INFINITY).sine) && isnan(clv_sincos_of(NAN).cosine));
}

static void the_angles_that_maps_use_are_exact(void **state) {
    for (int quarters = -9; quarters <= 9; quarters++) {
        const clv_sincos turn = clv_sincos_of(90.0 * quarters);
        assert_true(turn.sine == round(sin(quarters * M_PI_2)) &&
                    turn.cosine == round(cos(quarters * M_PI_2)));
    }
    assert_true(clv_sincos_of(30).sine == 0.5 && clv_sincos_of(60).cosine == 0.5);
}

static void arctangents(void **state) {
    uint64_t seed = 2;
    for (int i = 0; i < SAMPLES; i++) {
        const double range = i % 4 ? 2 : 100, y = any_size(&seed, -range, range),
                     x = any_size(&seed, -range, range);
        assert_within(clv_atan2(y, x), atan2l(y, x), DBL_MANT_DIG, 2);
    }
    const double edges[] = {0.0, -0.0, 3, -3};
    for (int i = 0; i < 16; i++) {
        const double got = clv_atan2(edges[i / 4], edges[i % 4]), wanted = atan2(edges[i / 4], edges[i % 4]);
        assert_memory_equal(&got, &wanted, sizeof got);
    }
    assert_true(isnan(clv_atan2(NAN, 1)) && isnan(clv_atan2(1, NAN)) && isnan(clv_atan2(NAN, 0)));
}

static void powers(void **state) {
    uint64_t seed = 3;
    for (int i = 0; i < SAMPLES; i++) {
        const double range = i % 4 ? 1 : 149;
        const float exponent = (float)fabs(any_size(&seed, -10, 10));
        float bases[8], raised[8];
        for (int j = 0; j < 8; j++) raised[j] = bases[j] = (float)fabs(any_size(&seed, -range, range));
        clv_power8(raised, exponent);
        for (int j = 0; j < 8; j++) {
            const double wanted = pow((double)bases[j], (double)exponent);
            assert_true(raised[j] == clv_power(bases[j], exponent));
            if (wanted > FLT_MAX)
                assert_true(raised[j] >= FLT_MAX);
            else if (wanted < FLT_MIN)
                assert_near(raised[j], wanted, FLT_TRUE_MIN);
            else
                assert_within(raised[j], wanted, FLT_MANT_DIG, 1);
        }
    }
    assert_true(clv_power(0, 0.001f) == 0 && clv_power(-2, 3) == -2 && isnan(clv_power(NAN, 2)));
    assert_true(clv_power_of_two_below(8) == 8 && clv_power_of_two_below(0.49) == 0.25);
    assert_true(clv_power(1, INFINITY) == 1 && clv_power(0.5f, INFINITY) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_cosines_and_tangents),
        cmocka_unit_test(the_angles_that_maps_use_are_exact),
        cmocka_unit_test(arctangents),
        cmocka_unit_test(powers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
