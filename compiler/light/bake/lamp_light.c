/* Light from point and spot lamps. */
#include "base/bits.h"
#include "light/bake/tile_work.h"

/* A lamp that gives a tile less is sampled once in each luxel, or four times. */
#define FAINT_LAMP 4.0f
#define DIM_LAMP 16.0f

CLV_HOT clv_f8 falloff_at(const clv_lamp *lamp, clv_f8 distance) {
    const clv_f8 x = distance * lamp->fade;
    const float strength = lamp->emission.strength;
    if (lamp->falloff == CLV_LINEAR) return clv_max8(strength - x, clv_splat(0));
    if (lamp->falloff == CLV_CONSTANT || lamp->falloff == CLV_LOCAL_MINIMUM) return clv_splat(strength);
    const clv_f8 ratio = CLV_FALLOFF_UNIT / (lamp->falloff == CLV_SOFT_SQUARE ? x + CLV_FALLOFF_UNIT : x);
    return lamp->falloff == CLV_INVERSE ? strength * ratio : strength * ratio * ratio;
}

CLV_HOT clv_f8 lamp_light(const clv_tile_work *work, const clv_lamp *lamp, vec8 points, vec8 normals) {
    const vec8 way = minus8(splat3(lamp->position), points);
    const clv_f8 distance = clv_max8(clv_sqrt8(dots8(way, way)), clv_splat(CLV_SAMPLE_CLEARANCE)),
                 nearness = 1 / distance;
    const clv_f8 light =
        falloff_at(lamp, distance) * clv_incidence(work, &lamp->emission, dots8(way, normals) * nearness);
    if (!lamp->is_spot) return light;
    const float softness = lamp->inner - lamp->outer;
    const clv_f8 within = -dot8(&way, lamp->aim) * nearness - lamp->outer;
    return light * clamp8(within * (softness > 0 ? 1 / softness : VAST), 0, 1);
}

CLV_HOT float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

CLV_HOT float square_distance(clv_vec3 point, const clv_box *box) {
    const clv_vec3 way = {point.x - clamp(point.x, box->min.x, box->max.x),
                          point.y - clamp(point.y, box->min.y, box->max.y),
                          point.z - clamp(point.z, box->min.z, box->max.z)};
    return dot(way, way);
}

/* Whether the sphere around a box lies outside a spot's cone. */
static bool misses_cone(const clv_lamp *lamp, const clv_box *box) {
    const clv_vec3 half = scaled(along(box->max, box->min, -1), 0.5f),
                   way = along(along(box->min, half, 1), lamp->position, -1);
    const float ahead = dot(way, lamp->aim), aside = sqrtf(fabsf(dot(way, way) - ahead * ahead));
    return lamp->outer > 0 &&
           aside * lamp->outer - ahead * sqrtf(1 - lamp->outer * lamp->outer) > sqrtf(dot(half, half));
}

/* How many sets of samples a lamp is worth, at a distance whose square is `gap`. */
CLV_HOT uint32_t sets_for(const clv_lamp *lamp, const clv_samples *samples, float gap) {
    if (!samples->subsamples) return 1;
    const float peak = falloff_at(lamp, clv_splat(sqrtf(gap) + CLV_SAMPLE_CLEARANCE))[0];
    if (peak < FAINT_LAMP) return 1;
    return peak < DIM_LAMP ? 4 : samples->subsamples;
}

void CLV_WIDE(clv_add_lamp)(const clv_tile_work *work, uint32_t index) {
    const clv_lamp *lamp = &work->job->sources.lamps.at[index];
    const clv_samples *samples = &work->samples;
    const float gap = square_distance(lamp->position, &samples->bounds);
    if (gap >= lamp->reach * lamp->reach || (lamp->is_spot && misses_cone(lamp, &samples->bounds))) return;
    const uint32_t sets = sets_for(lamp, samples, gap), packets = work->packets;
    uint8_t open[CLV_MAX_PACKETS];
    for (uint32_t set = 0, at = 0; set < sets; set++)
        for (uint32_t i = 0; i < packets; i++) open[at++] = work->open[i];
    const clv_shadow_rays rays = {.points = sets > 1 ? samples->points + packets : samples->points,
                                  .open = open,
                                  .count = sets * packets,
                                  .bounds = sets > 1 ? samples->bounds : work->tile->bounds,
                                  .target = lamp->position,
                                  .filter = {lamp->emission.shadow_channels, work->lit->model, false}};
    if (!CLV_WIDE(clv_cast_shadows)(&work->job->casters.all, &rays, &work->worker->last_casters[index]))
        return;
    clv_f8 sums[CLV_TILE_PACKETS] = {0};
    uint32_t lit = 0;
    for (uint32_t i = 0; i < packets; i++) {
        for (uint32_t at = i; at < rays.count; at += packets)
            if (open[at])
                sums[i] +=
                    clv_keep8(mask_of(open[at]), lamp_light(work, lamp, rays.points[at], work->normals[i]));
        lit |= clv_above(sums[i], 0);
    }
    if (lit) CLV_WIDE(clv_add_to_tile)(work, &lamp->emission, sums, 1 / (float)sets);
}

clv_indices CLV_WIDE(clv_lamps_near)(const clv_tile_work *work) {
    const clv_sources *sources = &work->job->sources;
    const clv_lit_face *lit = work->lit;
    const uint32_t words = sources->lamps.count / 64 + 1;
    uint64_t *chosen = CLV_ZEROED(&work->worker->scratch, uint64_t, words);
    clv_indices lamps = {.at = CLV_ALLOC(&work->worker->scratch, uint32_t, sources->lamps.count)};
    if (!chosen || !lamps.at) return lamps;
    const clv_bounds area = clv_lamp_search_bounds(lit);
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&sources->lamp_index, &area, &cursor)) != CLV_NONE;) {
        const clv_lamp *lamp = &sources->lamps.at[index];
        const bool in_front =
            work->two_sided || work->buffer->curved || clv_height(&lit->plane, clv_widen(lamp->position)) > 0;
        if (in_front && lamp->emission.channels & lit->rules->channels) clv_set_bit(chosen, index);
    }
    CLV_EACH_BIT (index, w, words, chosen[w]) lamps.at[lamps.count++] = index;
    return lamps;
}
