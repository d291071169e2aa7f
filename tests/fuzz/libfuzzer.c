/* libFuzzer's way in. $FUZZ_TARGET names the target, whose seeds go into the folder $FUZZ_CORPUS. */
#include "base/files.h"
#include "base/text.h"
#include "fuzz/targets.h"
#include "support/maps.h"

#include <float.h>

static const fuzz_target *chosen = fuzz_targets;

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter): libFuzzer's
    const char *name = getenv("FUZZ_TARGET"), *corpus = getenv("FUZZ_CORPUS");
    while (chosen->name && (!name || strcmp(chosen->name, name) != 0)) chosen++;
    if (!chosen->name) {
        fputs("FUZZ_TARGET must be one of these:\n", stderr);
        for (chosen = fuzz_targets; chosen->name; chosen++) puts(chosen->name);
        exit(2);
    }
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    file_bytes seed;
    for (uint32_t i = 0; corpus && (seed = chosen->seed(i)).data; i++)
        if (!clv_write_file(clv_text_format(test_arena(), "%s/seed-%u", corpus, i),
                            &(clv_span){seed.data, seed.size}, 1, NULL))
            exit(2);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    chosen->run((clv_span){data, size});
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static bool is_in_number(uint8_t byte) {
    return byte && strchr("0123456789.-", byte);
}

static size_t with_extreme_text(uint8_t *data, size_t size, size_t room, size_t at, double value) {
    char text[32];
    const size_t length = (size_t)snprintf(text, sizeof text, "%.10g", value);
    while (at < size && !is_in_number(data[at])) at++;
    size_t end = at;
    while (end < size && is_in_number(data[end])) end++;
    while (at && is_in_number(data[at - 1])) at--;
    if (at + length + size - end > room) return size;
    memmove(data + at + length, data + end, size - end);
    memcpy(data + at, text, length);
    return at + length + size - end;
}

/* Changing bytes seldom gives a number that is absurd but still reads, so one mutation in three does. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    static const double extremes[] = {0,   1e-38, 1e-9,         1e-3, 0.5,  1,
                                      256, 65536, 2147483648.0, 1e19, 3e38, 1e300};
    if (seed % 3 || size < 8) return LLVMFuzzerMutate(data, size, room);
    uint64_t state = seed;
    const size_t at = (size_t)uniform(&state, 0, (double)size - 4);
    const double value = extremes[seed / 6 % CLV_COUNT_OF(extremes)] * (seed % 2 ? 1 : -1);
    if (chosen->is_text) return with_extreme_text(data, size, room, at, value);
    memcpy(data + at / 4 * 4, &(float){fabs(value) > FLT_MAX ? NAN : (float)value}, sizeof(float));
    return size;
}
