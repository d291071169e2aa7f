/* Each wide primitive against scalar C, bit for bit. This is built once for each backend. */
#include "simd/dispatch.h"
#include "simd/wide_vec.h"
#include "support/maps.h"

enum { ROUNDS = 20000 };

static uint32_t random_below(uint64_t *seed, double count) {
    return (uint32_t)uniform(seed, 0, count);
}

/* Half of the lanes are values that instruction sets disagree about. */
static clv_f8 random_lanes(uint64_t *seed) {
    static const float odd[] = {0.0f, -0.0f, 1, -1, INFINITY, -INFINITY, NAN, 0x1p-140f};
    clv_f8 a = {0};
    for (int i = 0; i < 8; i++)
        a[i] = random_below(seed, 2) ? odd[random_below(seed, 8)] : (float)uniform(seed, -1000, 1000);
    return a;
}

static uint64_t random_word(uint64_t *seed) {
    const uint64_t high = random_below(seed, 0x1p32);
    return high << 32 | random_below(seed, 0x1p32);
}

static void assert_same(float got, float wanted) {
    if (isnan(wanted) ? !isnan(got) : got != wanted || !signbit(got) != !signbit(wanted))
        fail_msg("%a is not %a", got, wanted);
}

static void arithmetic(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const clv_f8 a = random_lanes(&seed), b = random_lanes(&seed), held = clamp8(a, -900, 900);
        for (int i = 0; i < 8; i++) {
            assert_same(clv_splat(a[0])[i], a[0]);
            assert_same(clv_min8(a, b)[i], a[i] < b[i] ? a[i] : b[i]);
            assert_same(clv_max8(a, b)[i], a[i] > b[i] ? a[i] : b[i]);
            assert_same(clv_sqrt8(a)[i], sqrtf(a[i]));
            assert_same(clv_abs8(a)[i], fabsf(a[i]));
            assert_int_equal(clv_truncate8(held)[i], (int32_t)held[i]);
        }
        assert_same(clv_sum8(a), ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7])));
        float greatest = held[0];
        for (int i = 1; i < 8; i++) greatest = fmaxf(greatest, held[i]);
        assert_true(greatest8(held) == greatest);
    }
}

static void masks(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        const clv_f8 a = random_lanes(&seed), b = random_lanes(&seed);
        const clv_i8 less = clv_less8(a, b), whole = (clv_i8)a;
        const uint32_t bits = clv_lane_bits(less);
        uint32_t count = 0;
        for (int i = 0; i < 8; i++) {
            const bool is_less = a[i] < b[i];
            count += is_less;
            assert_int_equal(less[i], -is_less);
            assert_int_equal(bits >> i & 1, is_less);
            assert_int_equal(mask_of(bits)[i], -is_less);
            assert_int_equal(clv_below(a, b[0]) >> i & 1, a[i] < b[0]);
            assert_int_equal(clv_above(a, b[0]) >> i & 1, a[i] > b[0]);
            assert_int_equal(clv_equal8(whole, clv_splat_int(whole[3]))[i], -(whole[i] == whole[3]));
            assert_int_equal(clv_fewer8(whole, clv_splat_int(whole[3]))[i], -(whole[i] < whole[3]));
            assert_same(clv_select8(less, a, b)[i], is_less ? a[i] : b[i]);
            assert_same(clv_keep8(less, a)[i], is_less ? a[i] : 0);
        }
        assert_int_equal(bits >> 8, 0);
        assert_int_equal(clv_count_lanes(bits), count);
    }
}

static void shuffles(void **state) {
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        const clv_f8 a = random_lanes(&seed), b = random_lanes(&seed);
        uint8_t lanes[8];
        for (int i = 0; i < 8; i++) lanes[i] = (uint8_t)random_below(&seed, 8);
        const clv_f8 within = clv_pick4(a, lanes[0] % 4, lanes[1] % 4, lanes[2] % 4, lanes[3] % 4);
        for (int i = 0; i < 8; i++) {
            assert_same(clv_pick8(a, lanes)[i], a[lanes[i]]);
            assert_same(within[i], a[i / 4 * 4 + lanes[i % 4] % 4]);
            assert_same(clv_rotate8(a)[i], a[(i + 1) % 8]);
            assert_same(clv_swap_halves(a)[i], a[i ^ 4]);
            assert_same(clv_low_halves(a, b)[i], i < 4 ? a[i] : b[i - 4]);
            assert_same(clv_lane(&a, i), a[i]);
        }
    }
}

static void sets_of_bits(void **state) {
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        clv_set256 set = {0};
        uint32_t bytes = 0;
        for (uint32_t members = random_below(&seed, 1 << round % 7); members; members--) {
            const uint32_t member = random_below(&seed, 256);
            set[member / 64] |= UINT64_C(1) << member % 64;
            bytes |= 1u << member / 8;
        }
        assert_int_equal(clv_nonzero_bytes(set), bytes);
        assert_int_equal(clv_any(set), bytes != 0);

        const uint64_t mask = round % 2 ? set[0] : ~set[0], bits = random_word(&seed);
        uint64_t packed = 0;
        for (int i = 63; i >= 0; i--)
            if (mask >> i & 1) packed = packed << 1 | (bits >> i & 1);
        assert_int_equal(clv_gather_bits(bits, mask), packed);
    }
}

int main(void) {
#ifdef CLV_WIDE_AVX2
    if (!clv_cpu_has_avx2()) return 0;
#endif
    const struct CMUnitTest tests[] = {cmocka_unit_test(arithmetic), cmocka_unit_test(masks),
                                       cmocka_unit_test(shuffles), cmocka_unit_test(sets_of_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
