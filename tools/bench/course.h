/* Seeded stairs, ramps and ledges, for the soak. */
#ifndef CLEAVE_BENCH_COURSE_H
#define CLEAVE_BENCH_COURSE_H

#include "bench/bench.h"

/* A course rises along its own X from 0 to `length`, and is very wide. Past that comes a ledge that is too
 * high to climb. It is made of brushes, or of one mesh's triangles. */
typedef struct {
    clv_level *level;
    clv_world *world;
    clv_pose pose;
    double length, height; /* of the last floor */
    double barrier;        /* where the top of the ledge begins */
    bool is_mesh;
} course;

/* For a walker of some size and step. False, with a message, on failure; free it either way. */
bool build_course(uint64_t *seed, const clv_move_options *walker, course *built);
void free_course(course *built);

/* Walks so many courses, and prints what came of it. True where every walker arrived, and went no further. */
bool walk_courses(uint64_t seed, uint32_t count);

#endif
