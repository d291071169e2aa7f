/* Times vis and light with the 128-bit kernels against those that the processor picks. */
#include "base/paths.h"
#include "bench/bench.h"
#include "common/compile_flags.h"
#include "simd/dispatch.h"

#include <stdio.h>
#include <string.h>

enum { VIS, LIGHT, STAGES };

static void note_stage(void *user, const clv_stage *stage) {
    static const char *const names[STAGES] = {"vis", "light"};
    double *least = user;
    for (uint32_t i = 0; i < STAGES; i++)
        if (strcmp(stage->name, names[i]) == 0) least[i] = clv_min(least[i], stage->seconds);
}

static bool time_map(const char *path, clv_compile_options options, uint32_t runs, clv_error *error) {
    double least[2][STAGES] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    for (uint32_t turn = 0; turn / 2 < runs; turn++) {
        options.portable_kernels = turn % 2;
        options.observer = (clv_observer){.user = least[turn % 2], .stage_done = note_stage};
        clv_level *level = clv_compile(path, &options, error);
        if (!level) return false;
        clv_level_free(level);
    }
    printf("%-20s", clv_file_name(path));
    for (uint32_t i = 0; i < STAGES; i++)
        printf(" %11.4f %8.4f %6.2f", least[0][i], least[1][i], least[1][i] / least[0][i]);
    printf("\n");
    return true;
}

static int compare_kernels(clv_arena *arena, int argc, char **argv) {
    clv_compile_options options = clv_compile_defaults();
    bool is_final = false;
    options.threads = 1;
    uint32_t runs = 5;
    const flag flags[] = {{"runs", "N", "take the least of this many (5)", take_positive_count, &runs, 0},
                          {"final", NULL, "light as cleave compile --final does", take_switch, &is_final, 0},
                          {0}};
    const command spec = {
        "cleave-bench kernels", "MAP...",
        "Times vis and light on one thread, with AVX2 and with the 128-bit kernels in turn.",
        "cleave-bench kernels maps/cloister.map", flags};
    text_list maps = {.arena = arena};
    const int status = parse_many_arguments(&spec, argc, argv, &maps);
    if (status != KEEP_GOING) return status;
    if (is_final) make_light_final(&options.light, options.target);
    if (!clv_cpu_has_avx2()) printf("There is no AVX2 here, so both sides run the 128-bit kernels.\n");
    printf("%-20s %11s %8s %6s %11s %8s %6s\n", "Seconds", "Vis: AVX2", "128-bit", "Ratio", "Light: AVX2",
           "128-bit", "Ratio");
    clv_error error;
    for (uint32_t i = 0; i < maps.items.count; i++)
        if (!time_map(maps.items.at[i], options, runs, &error)) return report_failure(&error);
    return EXIT_DONE;
}

int run_kernels(int argc, char **argv) {
    return run_with_arena(compare_kernels, argc, argv);
}
