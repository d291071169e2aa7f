/* Shares the faces of a level among threads, for each pass of the lighting. */
#include "light/bake/bounce.h"
#include "light/bake/direct.h"
#include "light/bake/encode.h"
#include "support/jobs.h"

#include <string.h>

typedef struct {
    clv_arena *arena;
    clv_lighting *job;
    clv_baked_lightmap *lightmaps;
    clv_light_buffer *buffers; /* kept between passes only where light bounces */
    clv_bounce bounce;
} baker;

/* `lasting` is the thread's arena for what outlives the pass. */
typedef void face_task(baker *shared, clv_light_worker *worker, clv_arena *lasting, uint32_t face);

static void shape_face(baker *shared, clv_light_worker *worker, clv_arena *lasting, uint32_t face) {
    clv_lit_face_shape(lasting, &worker->scratch, &shared->job->lit_faces, face);
}

static void light_face(baker *shared, clv_light_worker *worker, clv_arena *lasting, uint32_t face) {
    clv_light_buffer buffer = {0};
    worker->arena = &worker->scratch;
    CLV_WIDE(clv_add_direct_light)(worker, face, &buffer);
    CLV_WIDE(clv_encode_lightmap)(worker, &buffer, lasting, &shared->lightmaps[face]);
}

static void light_directly(baker *shared, clv_light_worker *worker, clv_arena *lasting, uint32_t face) {
    worker->arena = lasting;
    CLV_WIDE(clv_add_direct_light)(worker, face, &shared->buffers[face]);
    CLV_WIDE(clv_find_regions)(worker, &shared->buffers[face]);
}

static void finish_with_bounce(baker *shared, clv_light_worker *worker, clv_arena *lasting, uint32_t face) {
    worker->arena = &worker->scratch;
    CLV_WIDE(clv_add_bounced_light)(worker, &shared->bounce, &shared->buffers[face]);
    CLV_WIDE(clv_encode_lightmap)(worker, &shared->buffers[face], lasting, &shared->lightmaps[face]);
}

typedef struct {
    _Alignas(CLV_THREAD_ALIGNMENT) clv_light_worker worker;
    clv_arena lasting;
} bake_thread;

typedef struct {
    baker *shared;
    face_task *task;
    const bool *skipped_runs; /* or NULL */
    clv_interval progress;    /* the part of the whole stage that the pass is */
    bake_thread *threads;
} bake_pass;

static void bake_run(void *user, uint32_t run, uint32_t thread) {
    const bake_pass *pass = user;
    const clv_lighting *job = pass->shared->job;
    clv_light_worker *worker = &pass->threads[thread].worker;
    clv_arena *lasting = &pass->threads[thread].lasting;
    const size_t sources = (size_t)job->sources.lamps.count + job->sources.directions.count;
    if (pass->skipped_runs && pass->skipped_runs[run]) return;
    if (!worker->last_casters) worker->last_casters = CLV_ALLOC(&worker->scratch, uint32_t, sources);
    if (worker->scratch.exhausted || lasting->exhausted) return;
    memset(worker->last_casters, 0xff, sources * sizeof *worker->last_casters);
    const clv_mark mark = clv_arena_mark(&worker->scratch);
    const uint32_t first = run * CLV_FACE_RUN, faces = job->level->faces.count;
    for (uint32_t face = first; face < faces && face < first + CLV_FACE_RUN; face++) {
        pass->task(pass->shared, worker, lasting, face);
        clv_arena_rewind(&worker->scratch, mark);
    }
    if (!thread)
        clv_progress(job->context, "light",
                     pass->progress.low + (pass->progress.high - pass->progress.low) * first / faces);
}

static bool run_pass(baker *shared, face_task *task, const bool *skipped_runs, clv_interval progress) {
    const clv_lighting *job = shared->job;
    const uint32_t count = clv_thread_count(job->context->options);
    bake_thread *threads = CLV_ALLOC(shared->arena, bake_thread, count);
    if (!threads) return false;
    for (uint32_t i = 0; i < count; i++) threads[i] = (bake_thread){.worker.job = job};
    clv_parallel_for(count, (job->level->faces.count + CLV_FACE_RUN - 1) / CLV_FACE_RUN, bake_run,
                     &(bake_pass){shared, task, skipped_runs, progress, threads});
    for (uint32_t i = 0; i < count; i++) {
        clv_arena_retire(&threads[i].worker.scratch, shared->arena);
        clv_arena_absorb(shared->arena, &threads[i].lasting);
    }
    return !shared->arena->exhausted;
}

void CLV_WIDE(clv_bake_level)(clv_arena *arena, clv_lighting *job, clv_baked_lightmap *lightmaps) {
    baker shared = {.arena = arena, .job = job, .lightmaps = lightmaps};
    if (!run_pass(&shared, shape_face, NULL, (clv_interval){0, 0})) return;
    if (!job->settings.bounces) {
        run_pass(&shared, light_face, job->reused_runs, (clv_interval){0, 1});
        return;
    }
    shared.buffers = CLV_ZEROED(arena, clv_light_buffer, job->level->faces.count);
    if (!shared.buffers || !run_pass(&shared, light_directly, NULL, (clv_interval){0, 1.0 / 3})) return;
    CLV_WIDE(clv_solve_bounce)(arena, job, shared.buffers, &shared.bounce);
    if (!arena->exhausted) run_pass(&shared, finish_with_bounce, NULL, (clv_interval){2.0 / 3, 1});
}
