/* Finds the patch that each ray of each probe meets, and gathers light along those rays. */
#include "light/bounce/transport.h"
#include "light/rays/fans.h"
#include "light/setup/fitted.h"

/* Neighbouring probes look in different directions, so that their errors cancel. */
enum { PATTERNS = 16, MOST_RAYS = 256 };

/* Directions are rounded to the points of a square, which folds into an octahedron. */
enum { BEARING_STEPS = 15, BEARINGS_ACROSS = 2 * BEARING_STEPS + 1 };

/* One ray may count for this many, at most. More would show as noise. */
#define HEAVIEST_HIT 4.0f

/* One that ends sooner has next to no weight. Most of those that meet the probe's own surface do. */
#define SHORTEST_HIT 4.0f

static uint32_t rays_for(clv_light_quality quality) {
    return quality == CLV_QUALITY_HIGH ? 256 : quality == CLV_QUALITY_MEDIUM ? 128 : 64;
}

/* Each pattern is a golden spiral over the sphere, turned its own way. */
static void make_patterns(clv_fan *fans, uint32_t rays) {
    for (uint32_t pattern = 0, ray = 0; pattern < PATTERNS; pattern++) {
        for (uint32_t i = 0; i < rays; i++, ray++) {
            const double rise = 1 - (2.0 * i + 1) / rays, level = sqrt(1 - rise * rise);
            const clv_sincos heading = clv_sincos_of((i + pattern * M_SQRT2) * CLV_GOLDEN_DEGREES);
            const clv_vec upright = clv_xyz(heading.cosine * level, heading.sine * level, rise),
                          tilted = clv_turned_about(upright, 0, (pattern + 0.5) * 90 / PATTERNS);
            clv_add_to_fan(&fans[ray / CLV_FAN_WAYS],
                           clv_narrow(clv_turned_about(tilted, 2, pattern * CLV_GOLDEN_DEGREES)));
        }
    }
}

/* The lower half of the octahedron lies in the square's corners. */
CLV_HOT vec8 folded(vec8 way) {
    const vec8 corner = {(clv_f8)((clv_i8)(1 - clv_abs8(way.y)) | ((clv_i8)way.x & INT32_MIN)),
                         (clv_f8)((clv_i8)(1 - clv_abs8(way.x)) | ((clv_i8)way.y & INT32_MIN)), way.z};
    return select3(clv_less8(way.z, clv_splat(0)), corner, way);
}

CLV_HOT clv_i8 bearings_of(vec8 way) {
    const vec8 flat =
        folded(scaled8(way, 1 / (clv_abs8(way.x) + clv_abs8(way.y) + clv_abs8(way.z) + 1 / VAST)));
    return clv_truncate8((flat.x + 1) * BEARING_STEPS + 0.5f) +
           clv_truncate8((flat.y + 1) * BEARING_STEPS + 0.5f) * BEARINGS_ACROSS;
}

/* Under even light from all around, every side of a cube gets just that light. */
static void make_lobes(const clv_transport *transport) {
    clv_f8 *lobe = transport->lobes;
    for (int32_t row = -BEARING_STEPS; row <= BEARING_STEPS; row++) {
        for (int32_t column = -BEARING_STEPS; column <= BEARING_STEPS; column++) {
            const float x = (float)column / BEARING_STEPS, y = (float)row / BEARING_STEPS;
            const vec8 ways = unit8(folded(splat3((clv_vec3){x, y, 1 - fabsf(x) - fabsf(y)})));
            const clv_vec3 way = lane3(&ways, 0);
            *lobe++ = clv_max8((clv_f8){way.x, way.y, way.z, -way.x, -way.y, -way.z, 1, 0}, clv_splat(0)) *
                      (4.0f / (float)(transport->rays * CLV_WHOLE_HIT));
        }
    }
}

typedef struct {
    const clv_light_buffer *buffers;
    const clv_transport *transport;
    clv_fan *fans; /* of each pattern */
} probe_tracer;

static float luxel_place(const float axis[4], clv_vec3 point, uint32_t size) {
    const float place = dot((clv_vec3){axis[0], axis[1], axis[2]}, point) + axis[3], last = (float)(size - 1);
    return place > 0 ? (place < last ? place : last) : 0;
}

/* That of the nearest luxel, or on a divided face of one of the four around that the point can see. */
static uint32_t patch_at(const probe_tracer *trace, const clv_lighting *job, const clv_caster *hit,
                         clv_vec3 point) {
    const clv_bounce_face *face = &trace->transport->faces[hit->face];
    if (!face->patches.count) return CLV_NONE;
    const float x = luxel_place(face->axes[0], point, face->width),
                y = luxel_place(face->axes[1], point, face->height);
    if (!face->lanes)
        return face->patches.first +
               face->patch_of[(uint32_t)(y + 0.5f) * face->width + (uint32_t)(x + 0.5f)];
    const uint32_t left = (uint32_t)x, top = (uint32_t)y;
    const uint32_t right = left + (left + 1 < face->width), bottom = top + (top + 1 < face->height);
    const uint32_t luxels[] = {top * face->width + left, top * face->width + right,
                               bottom * face->width + left, bottom * face->width + right};
    const uint32_t first = face->patch_of[luxels[0]];
    if (first != CLV_NONE && first == face->patch_of[luxels[1]] && first == face->patch_of[luxels[2]] &&
        first == face->patch_of[luxels[3]])
        return face->patches.first + first;
    const clv_vec3 lifted = along(point, hit->normal, CLV_SAMPLE_LIFT);
    for (const uint32_t *luxel = luxels; luxel < luxels + CLV_COUNT_OF(luxels); luxel++) {
        if (face->lanes[*luxel] == CLV_NONE) continue;
        const clv_vec3 way =
            along(clv_lane_point(&trace->buffers[hit->face], face->lanes[*luxel]), lifted, -1);
        if (!CLV_WIDE(clv_cast_ray)(&job->casters.all, lifted, way, &(float){1}, clv_bounce_filter()))
            return face->patches.first + face->patch_of[*luxel];
    }
    return CLV_NONE;
}

/* A true gather would give every hit a weight of 1. But maps are tuned for light that leaves the middle of a
 * surface, and gets no brighter within CLV_FULL_DISTANCE. So the weight is the form factor of the middle over
 * that of the place hit. */
static void weigh_hits(const clv_transport *transport, clv_vec3 from, const float *lengths, uint32_t count,
                       clv_probe_hit *hits) {
    vec8 ways = {0};
    clv_f8 length = {0};
    for (uint32_t i = 0; i < count; i++) {
        set_lane3(&ways, i, transport->patches.at[hits[i].patch].middle);
        length[i] = lengths[i];
    }
    ways = minus8(ways, splat3(from));
    const clv_f8 away = clv_sqrt8(dots8(ways, ways)), held = clv_max8(away, clv_splat(CLV_FULL_DISTANCE));
    const clv_f8 weight = clv_min8(length * length * length / (away * held * held), clv_splat(HEAVIEST_HIT));
    const clv_i8 bearings = bearings_of(ways),
                 weights = clv_truncate8(clv_keep8(clv_less8(clv_splat(CLV_SAMPLE_CLEARANCE), away), weight) *
                                         CLV_WHOLE_HIT);
    for (uint32_t i = 0; i < count; i++)
        hits[i] = (clv_probe_hit){hits[i].patch, (uint16_t)bearings[i], (uint16_t)weights[i]};
}

/* For a true gather. `ways` has each hit's number in the fan. */
static void keep_hits(const clv_fan *fan, const uint8_t *ways, uint32_t count, clv_probe_hit *hits) {
    vec8 headings = {0};
    for (uint32_t i = 0; i < count; i++) set_lane3(&headings, i, fan->ways[ways[i]]);
    const clv_i8 bearings = bearings_of(headings);
    for (uint32_t i = 0; i < count; i++)
        hits[i] = (clv_probe_hit){hits[i].patch, (uint16_t)bearings[i], CLV_WHOLE_HIT};
}

/* Each step is a loop of its own, so that the reads from memory overlap. Returns how many rays bring light.
 */
static uint32_t trace_fan(const probe_tracer *trace, const clv_lighting *job, clv_vec3 from,
                          const clv_fan *fan, clv_probe_hit *hits) {
    clv_fan_hits found;
    CLV_WIDE(clv_cast_fan)(&job->casters.all, from, fan, clv_bounce_filter(), &found);
    uint32_t fronts = 0, count = 0;
    uint8_t ways[CLV_FAN_WAYS];
    for (uint32_t i = 0; i < CLV_FAN_WAYS; i++)
        fronts |= (uint32_t)((found.lengths[i] > SHORTEST_HIT) & (found.casters[i] != CLV_NONE)) << i;
    for (uint32_t rest = fronts; rest; rest &= rest - 1) {
        const uint32_t i = clv_lowest_bit(rest);
        const clv_caster *hit = &job->casters.all.at[found.casters[i]];
        if (hit->face == CLV_NONE || dot(hit->normal, fan->ways[i]) >= 0) continue;
        const uint32_t patch = patch_at(trace, job, hit, along(from, fan->ways[i], found.lengths[i]));
        hits[count].patch = patch;
        ways[count] = (uint8_t)i;
        found.lengths[count] = found.lengths[i];
        count += patch != CLV_NONE;
    }
    for (uint32_t i = 0; i < count; i += 8) {
        const uint32_t lanes = count - i < 8 ? count - i : 8;
        if (job->settings.game->true_gather)
            keep_hits(fan, ways + i, lanes, hits + i);
        else
            weigh_hits(trace->transport, from, found.lengths + i, lanes, hits + i);
    }
    return count;
}

static void trace_probe(void *user, clv_light_worker *worker, uint32_t probe) {
    const probe_tracer *trace = user;
    const clv_transport *transport = trace->transport;
    const uint32_t fans = transport->rays / CLV_FAN_WAYS;
    clv_probe_hit hits[MOST_RAYS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < fans; i++)
        count += trace_fan(trace, worker->job, transport->probes.at[probe].position,
                           &trace->fans[probe % PATTERNS * fans + i], hits + count);
    const clv_probe_hit *kept = clv_duplicate(worker->arena, hits, count * sizeof *hits);
    transport->hits[probe] = (clv_probe_hits){kept, kept ? count : 0};
}

bool CLV_WIDE(clv_trace_probes)(clv_arena *arena, const clv_lighting *job, const clv_light_buffer *buffers,
                                clv_transport *transport, clv_interval progress) {
    transport->rays = rays_for(job->settings.quality);
    probe_tracer trace = {buffers, transport,
                          CLV_ZEROED(arena, clv_fan, PATTERNS * transport->rays / CLV_FAN_WAYS)};
    transport->lobes = CLV_ALLOC(arena, clv_f8, (size_t)BEARINGS_ACROSS * BEARINGS_ACROSS);
    transport->hits = CLV_ALLOC(arena, clv_probe_hits, transport->probes.count);
    if (arena->exhausted) return false;
    make_patterns(trace.fans, transport->rays);
    make_lobes(transport);
    return CLV_WIDE(clv_run_pass)(
        arena, job, (clv_light_pass){.count = transport->probes.count, trace_probe, &trace, progress});
}

typedef struct {
    const clv_transport *transport;
    const clv_vec3 *emitted;
    clv_ambient_cube *cubes;
} probe_gatherer;

static void gather_at_probe(void *user, clv_light_worker *worker, uint32_t probe) {
    (void)worker;
    const probe_gatherer *gather = user;
    const clv_transport *transport = gather->transport;
    clv_ambient_cube sum = {0};
    CLV_EACH (const clv_probe_hit, hit, transport->hits[probe])
        sum = along8(sum, splat3(gather->emitted[hit->patch]),
                     transport->lobes[hit->bearing] * (float)hit->weight);
    gather->cubes[probe] = sum;
}

bool CLV_WIDE(clv_gather_at_probes)(clv_arena *scratch, const clv_lighting *job,
                                    const clv_transport *transport, const clv_vec3 *emitted,
                                    clv_ambient_cube *cubes) {
    return CLV_WIDE(clv_run_pass)(scratch, job,
                                  (clv_light_pass){.count = transport->probes.count,
                                                   gather_at_probe,
                                                   &(probe_gatherer){transport, emitted, cubes}});
}
