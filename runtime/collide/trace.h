/* One sweep's work, shared by the two ways of tracing it. */
#ifndef CLV_TRACE_H
#define CLV_TRACE_H

#include "level/level.h"

typedef struct {
    const clv_level *level;
    uint32_t mask;
    clv_vec start, motion; /* of the box's centre */
    clv_vec half;          /* of its size */

    /* The first contact so far. */
    double contact; /* as a fraction of the motion; above 1 for none */
    double stop;    /* the fraction at which the box is CLV_SWEEP_GAP short of it */
    clv_vec normal;
    uint32_t contents;
    bool start_solid;
} clv_trace;

/* Against the brushes in the leaves under `root`. */
void clv_trace_brushes(clv_trace *trace, int32_t root, bool is_world);

/* The centre alone, against a clip hull. */
void clv_trace_hull(clv_trace *trace, int32_t root);

#endif
