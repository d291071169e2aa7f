/* Shares the faces of a level among threads, for each pass of the lighting. */
#include "light/canvas.h"

#include <omp.h>
#include <string.h>

typedef struct {
    clv_arena *arena;
    clv_lighting *job;
    clv_lightmap *lightmaps;
    clv_canvas *canvases; /* kept between passes only where light bounces */
    clv_bounce bounce;
} studio;

typedef void face_task(studio *shared, clv_painter *painter, clv_arena *lasting, uint32_t face);

static void shape_face(studio *shared, clv_painter *painter, clv_arena *lasting, uint32_t face) {
    clv_patch_shape(lasting, &painter->scratch, &shared->job->patches, face);
}

static void paint_whole(studio *shared, clv_painter *painter, clv_arena *lasting, uint32_t face) {
    clv_canvas canvas = {0};
    painter->arena = &painter->scratch;
    CLV_WIDE(clv_paint_direct)(painter, face, &canvas);
    CLV_WIDE(clv_develop)(painter, &canvas, lasting, &shared->lightmaps[face]);
}

static void paint_direct(studio *shared, clv_painter *painter, clv_arena *lasting, uint32_t face) {
    painter->arena = lasting;
    CLV_WIDE(clv_paint_direct)(painter, face, &shared->canvases[face]);
    CLV_WIDE(clv_find_regions)(painter, &shared->canvases[face]);
}

static void paint_bounce(studio *shared, clv_painter *painter, clv_arena *lasting, uint32_t face) {
    painter->arena = &painter->scratch;
    CLV_WIDE(clv_paint_bounce)(painter, &shared->bounce, &shared->canvases[face]);
    CLV_WIDE(clv_develop)(painter, &shared->canvases[face], lasting, &shared->lightmaps[face]);
}

/* `progress` is the part of the whole stage that the pass is. */
static bool on_every_face(studio *shared, face_task *task, clv_interval progress) {
    const clv_lighting *job = shared->job;
    const uint32_t faces = job->level->faces.count;
    const size_t sources = (size_t)job->sources.lamps.count + job->sources.directions.count;
#pragma omp parallel num_threads(clv_thread_count(job->reporter->options))
    {
        clv_arena lasting = {0};
        clv_painter painter = {.job = job};
        painter.last_casters = CLV_ALLOC(&painter.scratch, uint32_t, sources);
        const clv_mark mark = clv_arena_mark(&painter.scratch);
#pragma omp for schedule(dynamic) nowait
        for (uint32_t first = 0; first < faces; first += CLV_FACE_RUN) {
            if (painter.scratch.exhausted || lasting.exhausted) continue;
            if (task == paint_whole && job->painted && job->painted[first / CLV_FACE_RUN]) continue;
            memset(painter.last_casters, 0xff, sources * sizeof *painter.last_casters);
            for (uint32_t face = first; face < faces && face < first + CLV_FACE_RUN; face++) {
                task(shared, &painter, &lasting, face);
                clv_arena_rewind(&painter.scratch, mark);
            }
            if (!omp_get_thread_num())
                clv_progress(job->reporter, "light",
                             progress.low + (progress.high - progress.low) * first / faces);
        }
        clv_arena_retire(&painter.scratch, &lasting);
#pragma omp critical(clv_paint_level)
        clv_arena_absorb(shared->arena, &lasting);
    }
    return !shared->arena->exhausted;
}

void CLV_WIDE(clv_paint_level)(clv_arena *arena, clv_lighting *job, clv_lightmap *lightmaps) {
    studio shared = {.arena = arena, .job = job, .lightmaps = lightmaps};
    if (!on_every_face(&shared, shape_face, (clv_interval){0, 0})) return;
    if (!job->settings.bounces) {
        on_every_face(&shared, paint_whole, (clv_interval){0, 1});
        return;
    }
    shared.canvases = CLV_ZEROED(arena, clv_canvas, job->level->faces.count);
    if (!shared.canvases || !on_every_face(&shared, paint_direct, (clv_interval){0, 1.0 / 3})) return;
    CLV_WIDE(clv_measure_bounce)(arena, job, shared.canvases, &shared.bounce);
    if (!arena->exhausted) on_every_face(&shared, paint_bounce, (clv_interval){2.0 / 3, 1});
}
