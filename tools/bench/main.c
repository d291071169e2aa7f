#include "bench/bench.h"

static const subcommand subcommands[] = {
    {"soak", "drive random players through a level, and check each tick", run_soak},
    {"sweeps", "time box sweeps against clip hulls and Bullet", run_sweeps},
    {"pairs", "time finding the touching pairs among moving bodies, against Bullet", run_pairs},
    {0},
};

const char *take_positive_count(void *count, const char *value) {
    return take_count(count, value) || *(uint32_t *)count == 0 ? "a whole number from 1 up" : NULL;
}

static int run_bench(int argc, char **argv) {
    const program spec = {"cleave-bench", "cleave-bench soak cloister.bsp", subcommands};
    return run_program(&spec, argc, argv);
}

int main(int argc, char **argv) {
    return run_main(run_bench, argc, argv);
}
