#include "light/bake/workers.h"

#include "support/jobs.h"

#include <string.h>

typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) clv_light_worker worker;
    clv_arena lasting;
} pass_thread;

typedef struct {
    clv_light_pass pass;
    pass_thread *threads;
    atomic_bool stopped;
} running_pass;

static void do_run(void *user, uint32_t run, uint32_t thread) {
    running_pass *running = user;
    const clv_light_pass *pass = &running->pass;
    clv_light_worker *worker = &running->threads[thread].worker;
    clv_arena *lasting = &running->threads[thread].lasting;
    const clv_lighting *job = worker->job;
    if (!thread && !running->stopped && !clv_may_go_on(job->context)) running->stopped = true;
    if (running->stopped || (pass->runs && !pass->runs[run])) return;
    const size_t sources = (size_t)job->sources.lamps.count + job->sources.directions.count;
    if (pass->lights_directly && !worker->last_casters)
        worker->last_casters = CLV_ALLOC(&worker->scratch, uint32_t, sources);
    if (worker->scratch.exhausted || lasting->exhausted) return;
    if (worker->last_casters) memset(worker->last_casters, 0xff, sources * sizeof *worker->last_casters);
    const clv_mark mark = clv_arena_mark(&worker->scratch);
    const uint32_t length = pass->one_by_one ? 1 : CLV_FACE_RUN, first = run * length;
    for (uint32_t item = first; item < pass->count && item < first + length; item++) {
        worker->arena = lasting;
        pass->task(pass->user, worker, item);
        clv_arena_rewind(&worker->scratch, mark);
    }
    const double span = pass->progress.high - pass->progress.low;
    if (!thread && span > 0)
        clv_progress(job->context, "light", pass->progress.low + span * first / pass->count);
}

bool CLV_WIDE(clv_run_pass)(clv_arena *arena, const clv_lighting *job, clv_light_pass pass) {
    const uint32_t count = clv_thread_count(job->context->options);
    pass_thread *threads = CLV_ALLOC(arena, pass_thread, count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < count; i++) threads[i] = (pass_thread){.worker.job = job};
    running_pass running = {.pass = pass, .threads = threads};
    clv_parallel_for(count, pass.one_by_one ? pass.count : clv_run_count(pass.count), do_run, &running);
    for (uint32_t i = 0; i < count; i++) {
        clv_arena_retire(&threads[i].worker.scratch, arena);
        clv_arena_absorb(arena, &threads[i].lasting);
    }
    return !arena->exhausted && !running.stopped;
}
