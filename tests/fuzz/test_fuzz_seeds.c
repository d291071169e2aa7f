/* Keeps the fuzz targets working: each takes its own seeds and refuses junk. */
#include "fuzz/targets.h"
#include "support/maps.h"

static void every_seed_is_taken(void **state) {
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        file_bytes seed;
        for (uint32_t i = 0; (seed = target->seed(i)).data; i++)
            if (!target->run((clv_span){seed.data, seed.size}))
                fail_msg("seed %u of %s is refused", i, target->name);
        assert_false(target->run((clv_span){(const uint8_t *)"junk", 4}));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
