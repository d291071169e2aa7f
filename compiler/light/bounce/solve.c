/* Passes light between patches and probes along the rays that are already traced, a style at a time. */
#include "base/bits.h"
#include "light/bounce/bounce.h"

#include <string.h>

/* Keeps light finite where _bouncescale makes it grow with every pass. */
#define BRIGHTEST 1e9f

/* Passes end when one adds less than this share of the first. */
#define NEGLIGIBLE_PASS 0.005

typedef struct {
    const clv_lighting *job;
    const clv_light_buffer *buffers;
    const clv_transport *transport;
    clv_arena scratch;
    uint32_t style;
    clv_vec3 *emitted, *total; /* by each patch, in the last pass and in all so far */
    clv_clusters bright;
    clv_ambient_cube *gathered; /* at each probe */
} bounce_solver;

static bool run(bounce_solver *solve, uint32_t count, clv_light_task *task) {
    return CLV_WIDE(clv_run_pass)(&solve->scratch, solve->job, (clv_light_pass){.count = count, task, solve});
}

static clv_vec3 albedo_of(const clv_lighting *job, uint32_t face) {
    return scaled(clv_face_albedo(job, face), job->settings.game->reflectance);
}

static clv_vec3 reflection(clv_vec3 light, clv_vec3 albedo) {
    return (clv_vec3){fminf(light.x * albedo.x, BRIGHTEST), fminf(light.y * albedo.y, BRIGHTEST),
                      fminf(light.z * albedo.z, BRIGHTEST)};
}

/* The share of a layer that its lights' own _bouncescale lets bounce. */
static clv_vec3 bouncing_share(const clv_light_buffer *buffer, const clv_layer *layer) {
    vec8 sum = splat3((clv_vec3){1 / VAST, 1 / VAST, 1 / VAST});
    for (uint32_t i = 0; i < buffer->packet_count; i++) sum = plus8(sum, layer->light[i]);
    return (clv_vec3){layer->reflected.x / clv_sum8(sum.x), layer->reflected.y / clv_sum8(sum.y),
                      layer->reflected.z / clv_sum8(sum.z)};
}

static void reflect_direct_light(void *user, clv_light_worker *worker, uint32_t face) {
    const bounce_solver *solve = user;
    const clv_light_buffer *buffer = &solve->buffers[face];
    const clv_bounce_face *cut = &solve->transport->faces[face];
    clv_vec3 *emitted = solve->emitted + cut->patches.first;
    memset(emitted, 0, cut->patches.count * sizeof *emitted);
    CLV_EACH (const clv_layer, layer, buffer->layers) {
        if (layer->effect != CLV_ADDS || layer->style != solve->style) continue;
        for (uint32_t packet = 0; packet < buffer->packet_count; packet++)
            for (uint32_t open = buffer->open[packet]; open; open &= open - 1) {
                const uint32_t lane = clv_lowest_bit(open);
                clv_vec3 *mean = &emitted[cut->patch_of[buffer->luxels[packet][lane]]];
                *mean = along(*mean, lane3(&layer->light[packet], lane), cut->shares[8 * packet + lane]);
            }
        const clv_vec3 albedo = reflection(bouncing_share(buffer, layer), albedo_of(worker->job, face));
        for (uint32_t i = 0; i < cut->patches.count; i++) emitted[i] = reflection(emitted[i], albedo);
    }
}

/* It is blurred twice more before it shows, so a patch takes the light of its one probe. */
static void reflect_bounced_light(void *user, clv_light_worker *worker, uint32_t face) {
    const bounce_solver *solve = user;
    const clv_range patches = solve->transport->faces[face].patches;
    if (!patches.count) return;
    const clv_lit_face *lit = &worker->job->lit_faces.at[face];
    const clv_vec3 albedo = albedo_of(worker->job, face);
    const clv_f8 sides = clv_cube_sides(clv_narrow(lit->plane.normal), clv_is_two_sided(lit));
    for (uint32_t i = patches.first; i < patches.first + patches.count; i++) {
        const clv_patch *patch = &solve->transport->patches.at[i];
        const clv_vec3 light =
            patch->probe == CLV_NONE ? (clv_vec3){0} : clv_cube_light(&solve->gathered[patch->probe], sides);
        solve->emitted[i] = reflection(scaled(light, patch->dirt_factor), albedo);
        solve->total[i] = along(solve->total[i], solve->emitted[i], 1);
    }
}

static bool gather(bounce_solver *solve, const clv_vec3 *emitted) {
    return CLV_WIDE(clv_gather_at_probes)(&solve->scratch, solve->job, solve->transport, emitted,
                                          solve->gathered);
}

static double power_emitted(const bounce_solver *solve) {
    double power = 0;
    for (uint32_t i = 0; i < solve->transport->patches.count; i++)
        power += clv_peak(solve->emitted[i]) * solve->transport->patches.at[i].area;
    return power;
}

/* Leaves what the patches emit in `total` and `bright`. */
static bool run_passes(bounce_solver *solve) {
    const uint32_t faces = solve->job->level->faces.count;
    if (!run(solve, faces, reflect_direct_light)) return false;
    memcpy(solve->total, solve->emitted, solve->transport->patches.count * sizeof *solve->total);
    const double first_power = power_emitted(solve);
    for (uint32_t pass = 1;
         pass < solve->job->settings.bounces && power_emitted(solve) > NEGLIGIBLE_PASS * first_power; pass++)
        if (!gather(solve, solve->emitted) || !run(solve, faces, reflect_bounced_light)) return false;
    return gather(solve, solve->total) &&
           CLV_WIDE(clv_take_bright_patches)(&solve->scratch, solve->job, solve->transport, solve->gathered,
                                             solve->total, &solve->bright);
}

/* Fills in a style's `slots` and `cubes` from what it emits. Most styles reach few probes. `cubes` is
 * room for every probe's. */
static bool light_probes(clv_arena *arena, clv_arena *scratch, const clv_lighting *job,
                         const clv_transport *transport, clv_ambient_cube *cubes, clv_probe_light *light) {
    const uint32_t probes = transport->probes.count;

    uint32_t *slots = CLV_ALLOC(arena, uint32_t, probes), count = 0;
    if (!cubes || !slots || !CLV_WIDE(clv_gather_at_probes)(scratch, job, transport, light->emitted, cubes) ||
        !CLV_WIDE(clv_shine_bright_patches)(scratch, job, transport, &light->bright, cubes))
        return false;
    for (uint32_t i = 0; i < probes; i++) {
        const bool is_lit = clv_peak(lane3(&cubes[i], CLV_CUBE_ALL_ROUND)) > CLV_FAINTEST_LIGHT;
        slots[i] = is_lit ? count : CLV_NONE;
        if (is_lit) cubes[count++] = cubes[i];
    }
    clv_ambient_cube *kept = CLV_ALLOC(arena, clv_ambient_cube, count);
    if (kept) memcpy(kept, cubes, count * sizeof *kept);
    light->slots = slots;
    light->cubes = kept;
    return !arena->exhausted;
}

static bool solve_style(clv_arena *arena, bounce_solver *solve, clv_bounce *bounce) {
    if (!run_passes(solve)) return false;
    clv_probe_light light = {.style = solve->style, .emitted = solve->total, .bright = solve->bright};
    if (!light_probes(arena, &solve->scratch, solve->job, solve->transport, solve->gathered, &light))
        return false;
    light.emitted =
        clv_duplicate(arena, light.emitted, solve->transport->patches.count * sizeof *light.emitted);
    light.bright.at = clv_duplicate(arena, light.bright.at, light.bright.count * sizeof *light.bright.at);
    return CLV_PUSH(arena, *bounce, light);
}

bool CLV_WIDE(clv_solve_bounce)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                const clv_transport *transport, clv_bounce *bounce) {
    uint64_t styles[(CLV_NO_STYLE + 1) / 64] = {0};
    for (uint32_t face = 0; transport->probes.count && face < job->level->faces.count; face++)
        CLV_EACH (const clv_layer, layer, buffers[face].layers)
            if (!layer->style || job->settings.bounce_styled) clv_set_bit(styles, layer->style);
    bounce_solver solve = {.job = job, .buffers = buffers, .transport = transport};
    solve.emitted = CLV_ALLOC(&solve.scratch, clv_vec3, transport->patches.count);
    solve.total = CLV_ALLOC(&solve.scratch, clv_vec3, transport->patches.count);
    solve.gathered = CLV_ALLOC(&solve.scratch, clv_ambient_cube, transport->probes.count);
    const clv_mark mark = clv_arena_mark(&solve.scratch);
    bool solved = true;
    CLV_EACH_BIT (style, w, CLV_COUNT_OF(styles), styles[w]) {
        solve.style = style;
        solved = solved && solve_style(arena, &solve, bounce);
        clv_arena_rewind(&solve.scratch, mark);
    }
    clv_arena_retire(&solve.scratch, arena);
    return solved && !arena->exhausted;
}

bool CLV_WIDE(clv_bounce_at_points)(clv_arena *arena, const clv_lighting *job,
                                    const clv_light_buffer *buffers, const clv_transport *transport,
                                    const clv_bounce *bounce, const clv_vec3 *points, uint32_t count,
                                    clv_bounce *at_points) {
    clv_arena scratch = {0};
    clv_transport to_points = *transport;
    to_points.probes.at = CLV_ZEROED(&scratch, clv_probe, count);
    to_points.probes.count = count;
    for (uint32_t i = 0; to_points.probes.at && i < count; i++) to_points.probes.at[i].position = points[i];
    bool done =
        !bounce->count || CLV_WIDE(clv_trace_probes)(&scratch, job, buffers, &to_points, (clv_interval){0});
    const clv_mark mark = clv_arena_mark(&scratch);
    for (uint32_t i = 0; done && i < bounce->count; i++) {
        clv_probe_light light = bounce->at[i];
        done = light_probes(arena, &scratch, job, &to_points, CLV_ALLOC(&scratch, clv_ambient_cube, count),
                            &light) &&
               CLV_PUSH(arena, *at_points, light);
        clv_arena_rewind(&scratch, mark);
    }
    clv_arena_retire(&scratch, arena);
    return done && !arena->exhausted;
}
