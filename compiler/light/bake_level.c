/* The passes of the lighting, in order, and what each takes from an earlier bake. */
#include "light/bake/direct.h"
#include "light/bake/encode.h"
#include "light/bake/samples.h"
#include "light/bounce/bounce.h"
#include "light/grid/grid.h"

/* With more changed lamps than this, it is quicker to light what they reach than to ask what they see. */
enum { FEW_LAMPS = 64 };

struct clv_bounce_work {
    clv_light_buffer *buffers; /* with direct light alone */
    clv_transport transport;   /* with no faces until a bake that is no draft */
    clv_bounce bounce;
};

typedef struct {
    clv_lighting *job;
    clv_bake *bake;
    struct clv_bounce_work work;
    bool *seen_runs;
} baker;

static clv_light_pass over_faces(baker *shared, clv_light_task *task, clv_interval progress) {
    return (clv_light_pass){.count = shared->job->level->faces.count, task, shared, progress};
}

static bool is_stale(const clv_lighting *job, uint32_t face) {
    return !job->edit.earlier || job->edit.stale_runs[face / CLV_FACE_RUN];
}

static void shape_face(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    clv_lit_face_shape(worker->arena, &worker->scratch, &shared->job->lit_faces, face);
}

static void copy_lightmap(const baker *shared, clv_arena *arena, uint32_t face) {
    clv_baked_lightmap map = shared->job->edit.earlier->lightmaps[face];
    const size_t luxels = (size_t)map.luxels * map.style_count;
    map.rgb = clv_duplicate(arena, map.rgb, 3 * luxels);
    if (map.colours) map.colours = clv_duplicate(arena, map.colours, luxels * sizeof *map.colours);
    if (map.directions)
        map.directions = clv_duplicate(arena, map.directions, luxels * sizeof *map.directions);
    map.dropped.at = clv_duplicate(arena, map.dropped.at, map.dropped.count * sizeof *map.dropped.at);
    map.dropped.capacity = 0;
    shared->bake->lightmaps[face] = map;
}

/* ---- without bounce, each face is done at one go ---- */

static void light_face(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    clv_arena *lasting = worker->arena;
    if (!is_stale(shared->job, face)) {
        copy_lightmap(shared, lasting, face);
        return;
    }
    clv_light_buffer buffer = {0};
    worker->arena = &worker->scratch;
    CLV_WIDE(clv_add_direct_light)(worker, face, &buffer);
    CLV_WIDE(clv_encode_lightmap)(worker, &buffer, lasting, &shared->bake->lightmaps[face]);
}

static bool bake_without_bounce(baker *shared) {
    clv_light_pass pass = over_faces(shared, light_face, (clv_interval){0, 1});
    pass.lights_directly = true;
    return CLV_WIDE(clv_run_pass)(&shared->bake->direct_arena, shared->job, pass);
}

/* ---- with bounce ---- */

static bool sees_lamp(const clv_lighting *job, const clv_light_buffer *buffer, const clv_lamp *lamp) {
    CLV_EACH (const clv_tile, tile, buffer->tiles) {
        const float reach = lamp->reach + CLV_SAMPLE_LIFT;
        if (square_gap(lamp->position, &tile->bounds) >= reach * reach) continue;
        uint8_t open[CLV_TILE_PACKETS];
        for (uint32_t i = 0; i < tile->packets.count; i++) open[i] = buffer->open[tile->packets.first + i];
        const clv_shadow_rays rays = {
            .points = buffer->points + tile->packets.first,
            .open = open,
            .count = tile->packets.count,
            .bounds = tile->bounds,
            .target = lamp->position,
            .filter = {lamp->emission.shadow_channels, job->lit_faces.at[buffer->face].model, false}};
        if (CLV_WIDE(clv_cast_shadows)(&job->casters.all, &rays, &(uint32_t){CLV_NONE})) return true;
    }
    return false;
}

static void look_for_changed_lamps(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    const clv_lighting *job = worker->job;
    bool *seen = &shared->seen_runs[face / CLV_FACE_RUN];
    *seen |= clv_takes_auto_minimum(&job->lit_faces.at[face]);
    CLV_EACH (const clv_lamp, lamp, job->edit.lamps)
        *seen = *seen || sees_lamp(job, &job->edit.earlier->work->buffers[face], lamp);
}

/* A lamp may reach a whole level and yet light one room. The earlier bake's samples can tell. */
static bool narrow_stale_runs(clv_arena *arena, baker *shared) {
    clv_lighting *job = shared->job;
    if (job->edit.lamps.count > FEW_LAMPS || job->settings.subsamples) return true;
    /* A fork changes the light of its branches even where it is hidden itself. */
    CLV_EACH (const clv_lamp, lamp, job->edit.lamps)
        if (lamp->fork.branches) return true;
    shared->seen_runs = CLV_ZEROED(arena, bool, clv_run_count(job->level->faces.count));
    clv_light_pass pass = over_faces(shared, look_for_changed_lamps, (clv_interval){0});
    pass.runs = job->edit.stale_runs;
    job->edit.stale_runs = shared->seen_runs;
    return CLV_WIDE(clv_run_pass)(arena, job, pass);
}

static void light_directly(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    CLV_WIDE(clv_add_direct_light)(worker, face, &shared->work.buffers[face]);
}

static void light_directly_again(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    const clv_light_buffer *earlier = &shared->job->edit.earlier->work->buffers[face];
    clv_light_buffer *buffer = &shared->work.buffers[face], relit = {0};
    clv_arena *lasting = worker->arena;
    worker->arena = &worker->scratch;
    if (is_stale(shared->job, face)) CLV_WIDE(clv_add_direct_light)(worker, face, &relit);
    *buffer = *earlier;
    CLV_WIDE(clv_copy_layers)(lasting, is_stale(shared->job, face) ? &relit : earlier, buffer);
}

/* The first bake's layers lie among its samples, and stay as long as those do. */
static bool add_direct_light(clv_arena *arena, baker *shared, clv_interval progress) {
    clv_bake *bake = shared->bake;
    const bool is_first = !shared->job->edit.earlier;
    shared->work.buffers = CLV_ZEROED(&bake->direct_arena, clv_light_buffer, shared->job->level->faces.count);
    clv_light_pass pass = over_faces(shared, is_first ? light_directly : light_directly_again, progress);
    pass.lights_directly = true;
    return !bake->direct_arena.exhausted && (is_first || narrow_stale_runs(arena, shared)) &&
           CLV_WIDE(clv_run_pass)(is_first ? &bake->shape_arena : &bake->direct_arena, shared->job, pass);
}

static bool find_transport(baker *shared) {
    clv_arena *arena = &shared->bake->shape_arena;
    const clv_lighting *job = shared->job;
    const clv_light_buffer *buffers = shared->work.buffers;
    clv_transport *transport = &shared->work.transport;
    return transport->faces ||
           (CLV_WIDE(clv_cut_patches)(arena, job, buffers, transport) &&
            (job->settings.game->true_gather || CLV_WIDE(clv_find_middles)(arena, job, transport)) &&
            CLV_WIDE(clv_place_probes)(arena, job, transport) &&
            CLV_WIDE(clv_trace_probes)(arena, job, buffers, transport, (clv_interval){0.5, 0.8}) &&
            CLV_WIDE(clv_link_probes)(arena, job, buffers, transport, (clv_interval){0.8, 0.9}));
}

static void finish_with_bounce(void *user, clv_light_worker *worker, uint32_t face) {
    const baker *shared = user;
    clv_arena *lasting = worker->arena;
    if (clv_is_draft(shared->job) && !is_stale(shared->job, face)) {
        copy_lightmap(shared, lasting, face);
        return;
    }
    worker->arena = &worker->scratch;
    clv_light_buffer buffer = shared->work.buffers[face];
    if (worker->job->context->options->light.view == CLV_VIEW_BOUNCE) buffer.layers.count = 0;
    if (!CLV_WIDE(clv_copy_layers)(worker->arena, &buffer, &buffer)) return;
    CLV_WIDE(clv_add_bounced_light)(worker, &shared->work.transport, &shared->work.bounce, &buffer);
    CLV_WIDE(clv_encode_lightmap)(worker, &buffer, lasting, &shared->bake->lightmaps[face]);
}

static bool bake_with_bounce(clv_arena *arena, baker *shared) {
    const clv_lighting *job = shared->job;
    clv_bake *bake = shared->bake;
    struct clv_bounce_work *work = &shared->work;
    const bool is_draft = clv_is_draft(job);
    if (job->edit.earlier) *work = *job->edit.earlier->work;
    if (!is_draft) work->bounce = (clv_bounce){0};
    const double direct_share = is_draft ? 0.9 : 0.5;
    if (!add_direct_light(arena, shared, (clv_interval){0, direct_share})) return false;
    if (!is_draft &&
        !(find_transport(shared) && CLV_WIDE(clv_solve_bounce)(&bake->bounce_arena, job, work->buffers,
                                                               &work->transport, &work->bounce)))
        return false;
    bake->work = clv_duplicate(&bake->direct_arena, work, sizeof *work);
    return CLV_WIDE(clv_run_pass)(&bake->direct_arena, job,
                                  over_faces(shared, finish_with_bounce, (clv_interval){0.9, 1}));
}

bool CLV_WIDE(clv_bake_level)(clv_arena *arena, clv_lighting *job, clv_bake *bake) {
    baker shared = {.job = job, .bake = bake};
    bake->lightmaps = CLV_ZEROED(&bake->direct_arena, clv_baked_lightmap, job->level->faces.count);
    if (!CLV_WIDE(clv_run_pass)(arena, job, over_faces(&shared, shape_face, (clv_interval){0})) ||
        !(job->settings.bounces ? bake_with_bounce(arena, &shared) : bake_without_bounce(&shared)))
        return false;
    for (uint32_t face = 0; face < job->level->faces.count; face++) job->reused += !is_stale(job, face);
    const clv_solved_bounce solved = {shared.work.buffers, &shared.work.transport, &shared.work.bounce};
    return CLV_WIDE(clv_bake_grid)(arena, job, job->settings.bounces ? &solved : NULL);
}
