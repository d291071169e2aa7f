/* Light from suns and sky domes. A ray first finds its sky face, and is then tested for shadow that far. */
#include "light/bake/tile_work.h"

/* Adds what some sets of samples get from one direction, and says whether that is anything. */
static bool add_direction(const clv_tile_work *work, const clv_emission *emission, uint32_t direction,
                          const vec8 *points, uint32_t sets, clv_f8 *sums) {
    const clv_casters *casters = &work->job->casters;
    const clv_vec3 up = work->job->sources.directions.at[direction];
    if (!work->two_sided && !work->buffer->curved && dot(up, work->normal) <= -CLV_GRAZING_SUN) return false;
    const uint32_t packets = work->packets, count = sets * packets;
    vec8 ways[CLV_MAX_PACKETS];
    clv_f8 lengths[CLV_MAX_PACKETS], light[CLV_TILE_PACKETS];
    uint8_t open[CLV_MAX_PACKETS];
    for (uint32_t i = 0; i < packets; i++) {
        /* On a smoothed face only a real shadow ends sunlight: else upright rock would be patchy under a
         * high sun. */
        const clv_f8 cosine = dot8(&work->normals[i], up);
        light[i] = clv_incidence(work, emission, work->two_sided ? cosine : clv_max8(cosine, clv_splat(0)));
        for (uint32_t at = i; at < count; at += packets) {
            ways[at] = splat3(up);
            open[at] = (uint8_t)(work->open[i] & clv_above(light[i], 0));
            lengths[at] = clv_keep8(mask_of(open[at]), clv_splat(CLV_ENDLESS_RAY));
        }
    }

    const clv_ray_bundle to_sky = {.from = points,
                                   .ways = ways,
                                   .lengths = lengths,
                                   .count = count,
                                   .from_bounds = work->samples.bounds,
                                   .way_bounds = {up, up},
                                   .longest = CLV_ENDLESS_RAY,
                                   .filter = {UINT32_MAX, 0, false}};
    if (!CLV_WIDE(clv_clip_bundle)(&casters->sky, &to_sky)) return false;

    clv_f8 shortest = clv_splat(VAST), longest = {0};
    for (uint32_t at = 0; at < count; at++) {
        open[at] &= (uint8_t)clv_below(lengths[at], CLV_ENDLESS_RAY);
        lengths[at] -= CLV_SAMPLE_CLEARANCE;
        shortest = clv_min8(shortest, clv_select8(mask_of(open[at]), lengths[at], shortest));
        longest = clv_max8(longest, clv_keep8(mask_of(open[at]), lengths[at]));
    }
    const clv_shadow_rays rays = {.points = points,
                                  .open = open,
                                  .count = count,
                                  .bounds = work->samples.bounds,
                                  .target = up,
                                  .lengths = lengths,
                                  .shortest = -greatest8(-shortest),
                                  .longest = greatest8(longest),
                                  .filter = {emission->shadow_channels, work->lit->model, false}};
    uint32_t *last_caster = &work->worker->last_casters[work->job->sources.lamps.count + direction];
    if (!CLV_WIDE(clv_cast_shadows)(&casters->all, &rays, last_caster)) return false;
    for (uint32_t i = 0; i < packets; i++)
        for (uint32_t at = i; at < count; at += packets) sums[i] += clv_keep8(mask_of(open[at]), light[i]);
    return true;
}

/* On a grid, a shadow's edge often falls just on a row of luxels. They count as lit, whichever way
 * it faces: the light is the greater of that on two rays that are just apart. */
static bool add_hard_sun(const clv_tile_work *work, const clv_sun *sun, clv_f8 *sums) {
    const clv_vec3 aside = scaled((clv_vec3){0.9f, 0.5f, 0.2f}, CLV_SAMPLE_CLEARANCE);
    bool lit = false;
    for (uint32_t side = 0; side < 2; side++) {
        vec8 points[CLV_TILE_PACKETS];
        clv_f8 light[CLV_TILE_PACKETS] = {0};
        for (uint32_t i = 0; i < work->packets; i++)
            points[i] = along8(work->samples.points[i], splat3(aside), clv_splat(side ? 1 : -1));
        lit |= add_direction(work, &sun->emission, sun->directions.first, points, 1, light);
        for (uint32_t i = 0; i < work->packets; i++) sums[i] = clv_max8(sums[i], light[i]);
    }
    return lit;
}

void CLV_WIDE(clv_add_sun)(const clv_tile_work *work, const clv_sun *sun) {
    const clv_emission *emission = &sun->emission;
    if (!(emission->channels & work->lit->rules->channels)) return;
    /* One direction takes every subsample, and many take one each. */
    const uint32_t directions = sun->directions.count,
                   sets = directions == 1 && work->samples.subsamples ? work->samples.subsamples : 1;
    clv_f8 sums[CLV_TILE_PACKETS] = {0};
    bool lit = false;
    if (directions * sets == 1) {
        lit = add_hard_sun(work, sun, sums);
    } else {
        for (uint32_t i = 0; i < directions; i++)
            lit |= add_direction(work, emission, sun->directions.first + i, clv_samples_for_ray(work, i),
                                 sets, sums);
    }
    if (lit) CLV_WIDE(clv_add_to_tile)(work, emission, sums, emission->strength / (float)(directions * sets));
}
