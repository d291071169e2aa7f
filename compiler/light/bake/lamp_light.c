/* Light from point and spot lamps. */
#include "base/bits.h"
#include "light/bake/tinted_light.h"

/* A lamp that gives a tile less is sampled once in each luxel, or four times. */
#define FAINT_LAMP 4.0f
#define DIM_LAMP 16.0f

CLV_HOT clv_f8 falloff_at(const clv_lamp *lamp, clv_f8 distance) {
    const clv_f8 strength = clv_splat(lamp->emission.strength), fade = clv_splat(lamp->fade);
    if (lamp->falloff == CLV_AREA) {
        const clv_f8 held = clv_max8((distance + lamp->area.added) * fade, clv_splat(lamp->area.nearest));
        return strength / (held * held);
    }
    const clv_f8 x = distance * fade;
    if (lamp->falloff == CLV_LINEAR) return clv_max8(strength - x, clv_splat(0));
    if (lamp->falloff == CLV_CONSTANT || lamp->falloff == CLV_LOCAL_MINIMUM) return strength;
    const clv_f8 ratio = CLV_FALLOFF_UNIT / (lamp->falloff == CLV_SOFT_SQUARE ? x + CLV_FALLOFF_UNIT : x);
    return lamp->falloff == CLV_INVERSE ? strength * ratio : strength * ratio * ratio;
}

CLV_HOT clv_f8 lamp_light(const clv_tile_work *work, const clv_lamp *lamp, vec8 points, vec8 normals) {
    const vec8 way = minus8(splat3(lamp->position), points);
    const clv_f8 distance = clv_max8(clv_sqrt8(dots8(way, way)), clv_splat(CLV_SAMPLE_CLEARANCE)),
                 nearness = 1 / distance;
    clv_f8 light =
        falloff_at(lamp, distance) * clv_incidence(work, &lamp->emission, dots8(way, normals) * nearness);
    if (lamp->area.lean > 0) {
        const clv_f8 cosine = -dot8(&way, lamp->aim) * nearness;
        light = clv_keep8(clv_less8(clv_splat(-work->job->settings.game->grazing), cosine),
                          light * ((1 - lamp->area.lean) + lamp->area.lean * clv_max8(cosine, clv_splat(0))));
    }
    if (!lamp->is_spot) return light;
    const float softness = lamp->inner - lamp->outer;
    const clv_f8 within = -dot8(&way, lamp->aim) * nearness - lamp->outer;
    return light * clamp8(within * (softness > 0 ? 1 / softness : VAST), 0, 1);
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
CLV_HOT uint32_t sets_for(const clv_tile_work *work, const clv_lamp *lamp, float gap) {
    const clv_samples *samples = &work->samples;
    if (!samples->subsamples) return 1;
    const float peak = falloff_at(lamp, clv_splat(sqrtf(gap) + CLV_SAMPLE_CLEARANCE))[0] /
                       work->job->settings.game->faint_scale;
    if (peak < FAINT_LAMP) return 1;
    return peak < DIM_LAMP ? 4 : samples->subsamples;
}

static bool bleeds(const clv_sources *sources, const clv_lamp *lamp) {
    return lamp->extras && sources->extras.at[lamp->extras - 1].bleeds;
}

/* False where the light turns out to be plain, and is still to be added. */
static bool add_tinted(const clv_tile_work *work, const clv_lamp *lamp, const clv_shadow_rays *rays,
                       const clv_f8 *weights, float share) {
    clv_f8 light[CLV_MAX_PACKETS];
    for (uint32_t at = 0; at < rays->count; at++) {
        vec8 normals = work->normals[at % work->packets];
        if (bleeds(&work->job->sources, lamp)) {
            const clv_f8 facing = dots8(minus8(splat3(lamp->position), rays->points[at]), normals);
            normals = select3(clv_less8(facing, clv_splat(0)), scaled8(normals, clv_splat(-1)), normals);
        }
        light[at] = lamp_light(work, lamp, rays->points[at], normals);
        if (weights) light[at] *= weights[at % work->packets];
    }
    if (!lamp->extras) return CLV_WIDE(clv_add_veiled_light)(work, &lamp->emission, rays, light, share);
    CLV_WIDE(clv_add_light_with_extras)(work, lamp, rays, light, share);
    return true;
}

/* Those of a packet whose own normals, from a mesh, do not turn away from a lamp. */
CLV_HOT uint32_t facing_lanes(const clv_tile_work *work, const clv_lamp *lamp, uint32_t packet) {
    if (!work->buffer->curved || !work->job->level->normals.count || work->two_sided || lamp->extras)
        return UINT8_MAX;
    const vec8 way = unit8(minus8(splat3(lamp->position), work->samples.points[packet]));
    return clv_above(dots8(way, work->normals[packet]), -CLV_GRAZING_LIGHT);
}

/* Lights some lanes of each packet. `weights` multiply their light, and may be NULL. */
CLV_HOT void shine(const clv_tile_work *work, uint32_t index, float gap, const uint8_t *lanes,
                   const clv_f8 *weights) {
    const clv_lamp *lamp = &work->job->sources.lamps.at[index];
    const clv_samples *samples = &work->samples;
    const uint32_t sets = sets_for(work, lamp, gap), packets = work->packets;
    uint8_t open[CLV_MAX_PACKETS], facing[CLV_TILE_PACKETS];
    uint32_t any = 0;
    for (uint32_t i = 0; i < packets; i++)
        any |= facing[i] = (uint8_t)(lanes[i] & facing_lanes(work, lamp, i));
    if (!any) return;
    for (uint32_t set = 0, at = 0; set < sets; set++)
        for (uint32_t i = 0; i < packets; i++) open[at++] = facing[i];
    const clv_shadow_rays rays = {.points = sets > 1 ? samples->points + packets : samples->points,
                                  .open = open,
                                  .count = sets * packets,
                                  .bounds = sets > 1 ? samples->bounds : work->tile->bounds,
                                  .target = lamp->shadow_origin,
                                  .filter = {lamp->emission.shadow_channels, work->lit->model, false}};
    if (!CLV_WIDE(clv_cast_shadows)(&work->job->casters.all, &rays, &work->worker->last_casters[index]))
        return;
    if ((lamp->extras | work->job->casters.veils.count) &&
        add_tinted(work, lamp, &rays, weights, 1 / (float)sets))
        return;
    clv_f8 sums[CLV_TILE_PACKETS] = {0};
    uint32_t lit = 0;
    for (uint32_t i = 0; i < packets; i++) {
        for (uint32_t at = i; at < rays.count; at += packets)
            if (open[at])
                sums[i] +=
                    clv_keep8(mask_of(open[at]), lamp_light(work, lamp, rays.points[at], work->normals[i]));
        if (weights) sums[i] *= weights[i];
        lit |= clv_above(sums[i], 0);
    }
    if (lit) CLV_WIDE(clv_add_to_tile)
    (work, &lamp->emission, sums, 1 / (float)sets, (clv_arrival){.point = &lamp->position});
}

/* Whether a lamp, or any under it, may be on the side of the face that takes light. */
CLV_HOT bool is_in_front(const clv_tile_work *work, const clv_lamp *lamp) {
    return work->two_sided || work->buffer->curved ||
           clv_height(&work->lit->plane, clv_widen(lamp->position)) + lamp->fork.radius > 0;
}

/* Whether the tile is wholly behind a speck that shines only forward. */
CLV_HOT bool is_behind(const clv_tile_work *work, const clv_lamp *lamp) {
    const clv_box *box = &work->samples.bounds;
    const clv_vec3 aim = lamp->aim,
                   corner = {aim.x > 0 ? box->max.x : box->min.x, aim.y > 0 ? box->max.y : box->min.y,
                             aim.z > 0 ? box->max.z : box->min.z};
    const clv_vec3 way = along(corner, lamp->position, -1), size = along(box->max, box->min, -1);
    return lamp->area.lean > 0 && dot(way, aim) < -work->job->settings.game->grazing *
                                                      (sqrtf(dot(way, way)) + sqrtf(dot(size, size)));
}

static void shine_weighted(const clv_tile_work *work, uint32_t index, float gap, const clv_f8 *weights) {
    uint8_t lanes[CLV_TILE_PACKETS];
    uint32_t any = 0;
    for (uint32_t i = 0; i < work->packets; i++) any |= lanes[i] = (uint8_t)clv_above(weights[i], 0);
    if (any && !is_behind(work, &work->job->sources.lamps.at[index])) shine(work, index, gap, lanes, weights);
}

/* Each luxel shares its weight between a fork and its branches by its own distance alone. So light does not
 * depend on the tile, and has no step where one gives way to the other. */
static void add_subtree(const clv_tile_work *work, uint32_t index, const clv_f8 *weights) {
    const clv_lamp *lamp = &work->job->sources.lamps.at[index];
    const float gap = square_gap(lamp->position, &work->samples.bounds),
                far = lamp->fork.far * lamp->fork.far;
    if (gap >= lamp->reach * lamp->reach || !is_in_front(work, lamp)) return;
    if (gap >= far) {
        shine_weighted(work, index, gap, weights);
        return;
    }
    const float band = 1 / (far - lamp->fork.near * lamp->fork.near);
    clv_f8 own[CLV_TILE_PACKETS] = {0}, rest[CLV_TILE_PACKETS] = {0};
    uint32_t any = 0;
    for (uint32_t i = 0; i < work->packets; i++) {
        const vec8 way = minus8(splat3(lamp->position), work->samples.points[i]);
        rest[i] = weights[i] * clamp8((clv_splat(far) - dots8(way, way)) * clv_splat(band), 0, 1);
        own[i] = weights[i] - rest[i];
        any |= clv_above(rest[i], 0);
    }
    shine_weighted(work, index, gap, own);
    for (uint32_t i = 0; any && i < 2; i++) add_subtree(work, lamp->fork.branches + i, rest);
}

void CLV_WIDE(clv_add_lamp)(const clv_tile_work *work, uint32_t index) {
    const clv_lamp *lamp = &work->job->sources.lamps.at[index];
    const clv_box *bounds = &work->samples.bounds;
    const float gap = square_gap(lamp->position, bounds);
    if (gap >= lamp->reach * lamp->reach) return;
    if (!lamp->fork.branches) {
        if (!lamp->is_spot || !misses_cone(lamp, bounds)) shine(work, index, gap, work->open, NULL);
        return;
    }
    clv_f8 whole[CLV_TILE_PACKETS];
    for (uint32_t i = 0; i < work->packets; i++) whole[i] = clv_keep8(mask_of(work->open[i]), clv_splat(1));
    add_subtree(work, index, whole);
}

clv_indices CLV_WIDE(clv_lamps_near)(const clv_tile_work *work) {
    const clv_sources *sources = &work->job->sources;
    const clv_lit_face *lit = work->lit;
    const uint32_t words = sources->root_count / 64 + 1;
    uint64_t *chosen = CLV_ZEROED(&work->worker->scratch, uint64_t, words);
    clv_indices lamps = {.at = CLV_ALLOC(&work->worker->scratch, uint32_t, sources->root_count)};
    if (!chosen || !lamps.at) return lamps;
    const clv_bounds area = clv_lamp_search_bounds(lit);
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&sources->lamp_index, &area, &cursor)) != CLV_NONE;) {
        const clv_lamp *lamp = &sources->lamps.at[index];
        const bool in_front = is_in_front(work, lamp) || bleeds(sources, lamp);
        if (in_front && lamp->emission.channels & lit->rules->channels) clv_set_bit(chosen, index);
    }
    CLV_EACH_BIT (index, w, words, chosen[w]) lamps.at[lamps.count++] = index;
    return lamps;
}
