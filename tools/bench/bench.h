/* cleave-bench: the soak, and the benchmarks of collision and of the kernels. */
#ifndef CLEAVE_BENCH_BENCH_H
#define CLEAVE_BENCH_BENCH_H

#include "common/arguments.h"
#include "level/level.h"

#include <cleave/move.h>

int run_soak(int argc, char **argv);
int run_sweeps(int argc, char **argv);
int run_pairs(int argc, char **argv);
int run_kernels(int argc, char **argv);

/* For a flag whose target is a uint32_t. */
const char *take_positive_count(void *count, const char *value);

/* Seeded, and alike on every machine. */
double draw_number(uint64_t *seed, double low, double high);
clv_vec draw_direction(uint64_t *seed);

/* A place in the level where a box is free. False, with a message, where none turns up. */
bool draw_open_point(uint64_t *seed, const clv_level *level, clv_box box, clv_vec3 *point);

typedef struct {
    float fraction;
    clv_vec3 end, normal;
    bool start_solid;
} classic_hit;

/* The trace that Quake's engines make for their fixed box sizes: a point through a clip hull, in floats. */
classic_hit classic_trace(const clv_level *level, uint32_t hull, clv_vec3 from, clv_vec3 to);

#endif
