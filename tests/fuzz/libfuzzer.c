/* libFuzzer's way in. $FUZZ_TARGET names the target, whose seeds go into the folder $FUZZ_CORPUS. */
#include "base/text.h"
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fuzz_target *chosen = fuzz_targets;

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter): libFuzzer's
    const char *name = getenv("FUZZ_TARGET"), *corpus = getenv("FUZZ_CORPUS");
    while (chosen->name && (!name || strcmp(chosen->name, name) != 0)) chosen++;
    if (!chosen->name) {
        fputs("FUZZ_TARGET must be map, wad, pak, bsp, prt, lit or compile\n", stderr);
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
