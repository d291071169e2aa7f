/* Finds what surely is visible, by following lines through portals. A line counts only while it
 * clears every portal's edge by CLV_CLEAR_SIGHT, so no conservative PVS may lack what it finds. */
#ifndef CLV_METHODS_SAMPLER_H
#define CLV_METHODS_SAMPLER_H

#include "vis/methods/vis_graph.h"

/* A line that leaves a group's cell at `start`, and enters another cell at `end`. */
typedef struct {
    uint32_t from, to;
    clv_vec start, end, direction;
} clv_sighting;

typedef struct {
    const clv_vis_graph *graph;
    const uint32_t *groups; /* of each cell, or CLV_NONE; NULL makes each cell a group */
    uint32_t group_count;
    clv_vis_matrix claimed; /* optional: cells that a group is said to see, which get more tries */
    uint32_t tries;         /* lines aimed at each portal on the border of what a group has seen */
    uint64_t seed;
    uint32_t threads;
    /* Optional. Called when a group first sees a cell; groups run on many threads at once. */
    void (*sighted)(void *user, uint32_t group, const clv_sighting *sighting);
    void *user;
} clv_sampling;

/* Marks the cells that each group sees, the same on any number of threads. False when memory runs out. */
bool clv_sample_pvs(clv_arena *arena, const clv_sampling *plan, clv_vis_matrix sees);

#endif
