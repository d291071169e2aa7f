/* Light from suns and sky domes. A ray first finds its sky face, and is then tested for shadow that far. */
#include "light/bake/tinted_light.h"

#include <string.h>

/* One sun on one tile. */
typedef struct {
    clv_f8 sums[CLV_TILE_PACKETS];
    vec8 ways[CLV_TILE_PACKETS]; /* as a clv_arrival's */
    const clv_sun *sun;
    uint32_t sets;                    /* of samples, for each direction */
    float share;                      /* the strength of one ray */
    uint8_t wanted[CLV_TILE_PACKETS]; /* the lanes to trace */
    uint8_t open[CLV_MAX_PACKETS];    /* the rays of the last direction that reached the sky */
} sun_work;

static bool add_veiled(const clv_tile_work *work, const sun_work *shine, const clv_shadow_rays *rays,
                       const clv_f8 *light) {
    clv_f8 of_rays[CLV_MAX_PACKETS];
    for (uint32_t at = 0; at < rays->count; at++) of_rays[at] = light[at % work->packets];
    return CLV_WIDE(clv_add_veiled_light)(work, &shine->sun->emission, rays, of_rays, shine->share);
}

CLV_HOT bool may_face(const clv_tile_work *work, clv_vec3 up) {
    return work->two_sided || work->buffer->curved || dot(up, work->normal) > -CLV_GRAZING_SUN;
}

/* The lanes of a packet that may take light from a direction. A mesh's own normals are taken at their word.
 */
CLV_HOT uint32_t facing_lanes(const clv_tile_work *work, clv_vec3 up, uint32_t packet) {
    if (work->two_sided || !work->buffer->curved || !work->job->level->normals.count)
        return work->open[packet];
    return work->open[packet] & clv_above(dot8(&work->normals[packet], up), -CLV_GRAZING_SUN);
}

/* On a smoothed face only a real shadow ends sunlight: else upright rock would be patchy under a high sun. */
CLV_HOT clv_f8 light_from(const clv_tile_work *work, const sun_work *shine, clv_vec3 up, uint32_t packet) {
    const clv_f8 cosine = dot8(&work->normals[packet], up);
    return clv_incidence(work, &shine->sun->emission,
                         work->two_sided ? cosine : clv_max8(cosine, clv_splat(0)));
}

static const clv_caster_tree *sky_of(const clv_tile_work *work, const clv_sun *sun) {
    return sun->sky == CLV_NONE ? &work->job->casters.sky : &work->job->casters.named_sky;
}

static clv_ray_filter sky_filter(const clv_sun *sun) {
    return (clv_ray_filter){UINT32_MAX, sun->sky, false};
}

static clv_ray_filter shadow_filter(const clv_tile_work *work, const clv_sun *sun) {
    return (clv_ray_filter){sun->emission.shadow_channels, work->lit->model, false};
}

/* Those of `shine->open`. */
CLV_HOT clv_shadow_rays rays_along(const clv_tile_work *work, sun_work *shine, clv_vec3 up,
                                   const vec8 *points, const clv_f8 *lengths) {
    const uint32_t count = shine->sets * work->packets;
    clv_f8 shortest = clv_splat(VAST), longest = {0};
    for (uint32_t at = 0; at < count; at++) {
        shortest = clv_min8(shortest, clv_select8(mask_of(shine->open[at]), lengths[at], shortest));
        longest = clv_max8(longest, clv_keep8(mask_of(shine->open[at]), lengths[at]));
    }
    return (clv_shadow_rays){.points = points,
                             .open = shine->open,
                             .count = count,
                             .bounds = work->samples.bounds,
                             .target = up,
                             .lengths = lengths,
                             .shortest = -greatest8(-shortest),
                             .longest = greatest8(longest),
                             .filter = shadow_filter(work, shine->sun)};
}

/* Adds the light of the rays in `shine->open`, which have reached the sky. */
CLV_HOT void add_open_rays(const clv_tile_work *work, sun_work *shine, clv_vec3 up, const vec8 *points,
                           const clv_f8 *lengths) {
    const uint32_t packets = work->packets;
    clv_f8 light[CLV_TILE_PACKETS];
    for (uint32_t i = 0; i < packets; i++) light[i] = light_from(work, shine, up, i);
    if (work->job->casters.veils.count) {
        const clv_shadow_rays rays = rays_along(work, shine, up, points, lengths);
        if (add_veiled(work, shine, &rays, light)) return;
    }
    for (uint32_t i = 0; i < packets; i++) {
        for (uint32_t at = i; at < shine->sets * packets; at += packets) {
            const clv_f8 passed = clv_keep8(mask_of(shine->open[at]), light[i]);
            shine->sums[i] += passed;
            if (work->buffer->has_directions) shine->ways[i] = along8(shine->ways[i], splat3(up), passed);
        }
    }
}

/* ---- a sun of many directions ---- */

static bool add_fans(const clv_tile_work *work, sun_work *shine, clv_fan_rays *rays) {
    CLV_WIDE(clv_clip_fans)(sky_of(work, shine->sun), sky_filter(shine->sun), rays);
    for (uint32_t way = 0; way < rays->fan.count; way++)
        for (clv_f8 *length = rays->lengths[way]; length < rays->lengths[way] + work->packets; length++)
            *length =
                clv_keep8(clv_less8(*length, clv_splat(CLV_ENDLESS_RAY)), *length - CLV_SAMPLE_CLEARANCE);
    CLV_WIDE(clv_shade_fans)(&work->job->casters.all, shadow_filter(work, shine->sun), rays);
    bool lit = false;
    for (uint32_t way = 0; way < rays->fan.count; way++) {
        uint32_t any = 0;
        for (uint32_t i = 0; i < work->packets; i++)
            any |= shine->open[i] = (uint8_t)clv_above(rays->lengths[way][i], 0);
        if (any) add_open_rays(work, shine, rays->fan.ways[way], rays->points[way], rays->lengths[way]);
        lit |= any != 0;
    }
    return lit;
}

static bool add_spread_sun(const clv_tile_work *work, sun_work *shine) {
    const clv_range directions = shine->sun->directions;
    bool lit = false;
    for (uint32_t next = 0; next < directions.count;) {
        clv_fan_rays rays;
        clv_start_fans(work, &rays);
        for (; next < directions.count && rays.fan.count < CLV_FAN_WAYS; next++) {
            const clv_vec3 up = work->job->sources.directions.at[directions.first + next];
            if (!may_face(work, up)) continue;
            rays.points[rays.fan.count] = clv_samples_for_ray(work, next);
            uint32_t any = 0;
            for (uint32_t i = 0; i < work->packets; i++) {
                const uint32_t lanes = facing_lanes(work, up, i);
                rays.lengths[rays.fan.count][i] = clv_keep8(mask_of(lanes), clv_splat(CLV_ENDLESS_RAY));
                any |= lanes;
            }
            if (any) clv_add_to_fan(&rays.fan, up);
        }
        lit |= add_fans(work, shine, &rays);
    }
    return lit;
}

/* ---- a sun of one ---- */

/* Adds what the samples get, and says whether that is anything. */
static bool add_beam(const clv_tile_work *work, sun_work *shine, const vec8 *points) {
    const uint32_t direction = shine->sun->directions.first, packets = work->packets,
                   count = shine->sets * packets;
    const clv_vec3 up = work->job->sources.directions.at[direction];
    if (!may_face(work, up)) return false;
    vec8 ways[CLV_MAX_PACKETS];
    clv_f8 lengths[CLV_MAX_PACKETS];
    for (uint32_t i = 0; i < packets; i++) {
        const uint32_t lanes =
            shine->wanted[i] & facing_lanes(work, up, i) & clv_above(light_from(work, shine, up, i), 0);
        for (uint32_t at = i; at < count; at += packets) {
            ways[at] = splat3(up);
            shine->open[at] = (uint8_t)lanes;
            lengths[at] = clv_keep8(mask_of(lanes), clv_splat(CLV_ENDLESS_RAY));
        }
    }
    const clv_ray_bundle to_sky = {.from = points,
                                   .ways = ways,
                                   .lengths = lengths,
                                   .count = count,
                                   .from_bounds = work->samples.bounds,
                                   .way_bounds = {up, up},
                                   .longest = CLV_ENDLESS_RAY,
                                   .filter = sky_filter(shine->sun)};
    if (!CLV_WIDE(clv_clip_bundle)(sky_of(work, shine->sun), &to_sky)) return false;
    for (uint32_t at = 0; at < count; at++) {
        shine->open[at] &= (uint8_t)clv_below(lengths[at], CLV_ENDLESS_RAY);
        lengths[at] -= CLV_SAMPLE_CLEARANCE;
    }
    const clv_shadow_rays rays = rays_along(work, shine, up, points, lengths);
    uint32_t *last_caster = &work->worker->last_casters[work->job->sources.lamps.count + direction];
    if (!CLV_WIDE(clv_cast_shadows)(&work->job->casters.all, &rays, last_caster)) return false;
    add_open_rays(work, shine, up, points, lengths);
    return true;
}

/* On a grid, a shadow's edge often falls just on a row of luxels. They count as lit, whichever way
 * it faces: those that one ray leaves dark try another, just apart from it. */
static bool add_hard_sun(const clv_tile_work *work, sun_work *shine) {
    const clv_vec3 aside = scaled((clv_vec3){0.9f, 0.5f, 0.2f}, CLV_SAMPLE_CLEARANCE);
    bool lit = false;
    for (uint32_t side = 0, dark = 1; side < 2 && dark; side++) {
        vec8 points[CLV_TILE_PACKETS];
        for (uint32_t i = 0; i < work->packets; i++)
            points[i] = along8(work->samples.points[i], splat3(aside), clv_splat(side ? 1 : -1));
        if (!add_beam(work, shine, points)) continue;
        lit = true;
        dark = 0;
        for (uint32_t i = 0; i < CLV_TILE_PACKETS; i++) dark |= shine->wanted[i] &= (uint8_t)~shine->open[i];
    }
    return lit;
}

void CLV_WIDE(clv_add_sun)(const clv_tile_work *work, const clv_sun *sun) {
    const clv_emission *emission = &sun->emission;
    if (!(emission->channels & work->lit->rules->channels)) return;
    /* One direction takes every subsample, and many take one each. */
    const uint32_t directions = sun->directions.count,
                   sets = directions == 1 && work->samples.subsamples ? work->samples.subsamples : 1;
    sun_work shine = {.sun = sun, .sets = sets, .share = emission->strength / (float)(directions * sets)};
    memcpy(shine.wanted, work->open, work->packets);
    const bool lit = directions > 1 ? add_spread_sun(work, &shine)
                     : sets > 1 || work->buffer->is_free
                         ? add_beam(work, &shine, clv_samples_for_ray(work, 0))
                         : add_hard_sun(work, &shine);
    if (lit)
        CLV_WIDE(clv_add_to_tile)(work, emission, shine.sums, shine.share, (clv_arrival){.ways = shine.ways});
}
