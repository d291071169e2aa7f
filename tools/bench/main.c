#include "bench/bench.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static const struct {
        const char *name, *summary;
        int (*run)(int argc, char **argv);
    } commands[] = {
        {"soak", "drive random players through a level, and check each tick", run_soak},
        {"sweeps", "time box sweeps against clip hulls and Bullet", run_sweeps},
        {"pairs", "time finding the touching pairs among moving bodies, against Bullet", run_pairs},
    };
    for (size_t i = 0; argc > 1 && i < CLV_COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0) return commands[i].run(argc - 1, argv + 1);
    const bool asked = argc == 2 && (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0);
    FILE *out = asked ? stdout : stderr;
    fprintf(out, "usage: cleave-bench COMMAND [--help]\n\n");
    for (size_t i = 0; i < CLV_COUNT_OF(commands); i++)
        fprintf(out, "  %-8s%s\n", commands[i].name, commands[i].summary);
    return asked ? EXIT_DONE : EXIT_USAGE;
}
