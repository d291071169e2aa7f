/* Shares a pass of the lighting among threads. */
#ifndef CLV_BAKE_WORKERS_H
#define CLV_BAKE_WORKERS_H

#include "light/bake/buffer.h"

/* The worker's `arena` outlives the pass, and its `scratch` lasts for the one item. */
typedef void clv_light_task(void *user, clv_light_worker *worker, uint32_t item);

typedef struct {
    uint32_t count; /* of faces, or of other items */
    clv_light_task *task;
    void *user;
    clv_interval progress; /* the part of the whole stage that the pass is; none where it is empty */
    bool lights_directly;  /* and so needs the worker's shadow cache */
    bool one_by_one;       /* its items are large, so that each is a run */
    const bool *runs;      /* which of them to do; NULL for all */
} clv_light_pass;

/* What the tasks keep goes to `arena`. False when memory runs out or the compile is stopped. */
bool CLV_WIDE(clv_run_pass)(clv_arena *arena, const clv_lighting *job, clv_light_pass pass);

#endif
