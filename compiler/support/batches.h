/* Runs a loop as tasks, with results in the same order on any number of threads. */
#ifndef CLV_SUPPORT_BATCHES_H
#define CLV_SUPPORT_BATCHES_H

#include "base/array.h"

/* One task's memory. */
typedef struct {
    clv_arena arena;   /* for what lasts: it joins the loop's arena */
    clv_arena scratch; /* emptied after each iteration */
    clv_arena yield_arena;
    clv_bytes yielded;
} clv_batch;

typedef struct {
    uint32_t count, batch_size;
    void (*body)(const void *user, uint32_t index, clv_batch *batch);
    const void *user;
    size_t result_size; /* of what an iteration may yield, or 0 */
} clv_loop;

typedef struct {
    void *at;
    uint32_t count;
} clv_results;

/* Adds a result to the loop's. An iteration may yield any number. */
#define CLV_YIELD(batch, result)                                                                             \
    clv_bytes_append(&(batch)->yield_arena, &(batch)->yielded, &(result), sizeof(result))

/* Waits for every iteration. The results are in `arena`; if that is exhausted there are none. */
clv_results clv_run_loop(clv_arena *arena, const clv_loop *loop);

/* Makes a loop's results the items of a CLV_ARRAY. */
#define CLV_COLLECT(arena, array, ...)                                                                       \
    do {                                                                                                     \
        const clv_results collected =                                                                        \
            clv_run_loop(arena, &(clv_loop){__VA_ARGS__, .result_size = sizeof *(array).at});                \
        (array).at = collected.at;                                                                           \
        (array).count = (array).capacity = collected.count;                                                  \
    } while (0)

#endif
