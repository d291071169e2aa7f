#include "support/batches.h"

#include "support/jobs.h"

#include <string.h>

static clv_batch run_batch(const clv_loop *loop, uint32_t first) {
    clv_batch batch = {0};
    for (uint32_t i = first; i < loop->count && i - first < loop->batch_size; i++) {
        loop->body(loop->user, i, &batch);
        clv_arena_rewind(&batch.scratch, (clv_mark){0});
    }
    clv_arena_retire(&batch.scratch, &batch.arena);
    /* All batches' results wait at once, so they leave behind the garbage of their growth. */
    clv_arena tight = {0};
    if (batch.yielded.count) batch.yielded.at = clv_duplicate(&tight, batch.yielded.at, batch.yielded.count);
    clv_arena_retire(&batch.yield_arena, &tight);
    batch.yield_arena = tight;
    batch.arena.exhausted |= tight.exhausted;
    return batch;
}

typedef struct {
    const clv_loop *loop;
    clv_batch *batches;
} loop_run;

static void run_nth_batch(void *user, uint32_t index) {
    const loop_run *run = user;
    run->batches[index] = run_batch(run->loop, index * run->loop->batch_size);
}

clv_results clv_run_loop(clv_arena *arena, const clv_loop *loop) {
    const uint32_t count = (loop->count + loop->batch_size - 1) / loop->batch_size;
    clv_batch *batches = CLV_ALLOC(arena, clv_batch, count);
    if (!batches) return (clv_results){0};
    clv_run_tasks(count, run_nth_batch, &(loop_run){loop, batches});
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        size += batches[i].yielded.count;
        clv_arena_absorb(arena, &batches[i].arena);
    }
    uint8_t *results = size && !arena->exhausted ? clv_alloc(arena, size, 1, _Alignof(double)) : NULL;
    for (size_t i = 0, used = 0; i < count; i++) {
        const clv_bytes *part = &batches[i].yielded;
        if (results && part->count) memcpy(results + used, part->at, part->count);
        used += part->count;
        clv_arena_free(&batches[i].yield_arena);
    }
    return (clv_results){results, results ? (uint32_t)(size / loop->result_size) : 0};
}
