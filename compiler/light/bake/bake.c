/* Shares the faces of a level among threads, for each pass of the lighting. */
#include "light/bake/bounce.h"
#include "light/bake/direct.h"
#include "light/bake/encode.h"

#include <omp.h>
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

/* `skipped_runs` may be NULL. `progress` is the part of the whole stage that the pass is. */
static bool run_pass(baker *shared, face_task *task, const bool *skipped_runs, clv_interval progress) {
    const clv_lighting *job = shared->job;
    const uint32_t faces = job->level->faces.count;
    const size_t sources = (size_t)job->sources.lamps.count + job->sources.directions.count;
#pragma omp parallel num_threads(clv_thread_count(job->context->options))
    {
        clv_arena lasting = {0};
        clv_light_worker worker = {.job = job};
        worker.last_casters = CLV_ALLOC(&worker.scratch, uint32_t, sources);
        const clv_mark mark = clv_arena_mark(&worker.scratch);
#pragma omp for schedule(dynamic) nowait
        for (uint32_t first = 0; first < faces; first += CLV_FACE_RUN) {
            if (worker.scratch.exhausted || lasting.exhausted) continue;
            if (skipped_runs && skipped_runs[first / CLV_FACE_RUN]) continue;
            memset(worker.last_casters, 0xff, sources * sizeof *worker.last_casters);
            for (uint32_t face = first; face < faces && face < first + CLV_FACE_RUN; face++) {
                task(shared, &worker, &lasting, face);
                clv_arena_rewind(&worker.scratch, mark);
            }
            if (!omp_get_thread_num())
                clv_progress(job->context, "light",
                             progress.low + (progress.high - progress.low) * first / faces);
        }
        clv_arena_retire(&worker.scratch, &lasting);
#pragma omp critical(clv_bake_level)
        clv_arena_absorb(shared->arena, &lasting);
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
