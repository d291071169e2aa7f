/* Paints a face with dirt, lamps and suns. Dirt and soft suns already take many rays for a luxel,
 * so each of their rays leaves from another subsample, and supersampling adds none. */
#include "base/bits.h"
#include "light/canvas.h"

#include <string.h>

enum { MOST_PACKETS = CLV_MOST_SUBSAMPLES * CLV_TILE_PACKETS };

/* A lamp that gives a tile less is sampled once in each luxel, or four times. */
#define FAINT_LAMP 4.0f
#define DIM_LAMP 16.0f

typedef struct {
    clv_painter *painter;
    const clv_lighting *job;
    const clv_patch *patch;
    clv_canvas *canvas;
    clv_vec3 normal;
    bool two_sided;

    /* The tile. */
    const clv_tile *tile;
    uint32_t packets;
    const vec8 *normals;
    const uint8_t *open;
    clv_samples samples;
} brush;

clv_layer *CLV_WIDE(clv_layer_for)(clv_painter *painter, clv_canvas *canvas, uint32_t style,
                                   clv_effect effect) {
    CLV_EACH (clv_layer, layer, canvas->layers)
        if (layer->style == style && layer->effect == effect) return layer;
    const clv_layer layer = {
        .style = style, .effect = effect, .light = CLV_ZEROED(painter->arena, vec8, canvas->packet_count)};
    return layer.light && CLV_PUSH(painter->arena, canvas->layers, layer)
               ? &canvas->layers.at[canvas->layers.count - 1]
               : NULL;
}

clv_f8 CLV_WIDE(clv_cleanness)(const clv_canvas *canvas, uint32_t packet, clv_dirt dirt) {
    if (!canvas->occlusion || dirt.scale == 0) return clv_splat(1);
    clv_f8 occlusion = canvas->occlusion[packet];
    for (uint32_t lane = 0; dirt.gain != 1 && lane < 8; lane++)
        occlusion[lane] = powf(occlusion[lane], dirt.gain);
    return clv_max8(1 - dirt.scale * occlusion, clv_splat(0));
}

static void note_entity(clv_arena *arena, clv_layer *layer, uint32_t entity) {
    for (uint32_t i = layer->entities.count; i--;)
        if (layer->entities.at[i] == entity) return;
    CLV_PUSH(arena, layer->entities, entity);
}

/* Puts `share` times the sums on the tile. */
static void deposit(const brush *paint, const clv_glow *glow, const clv_f8 *sums, float share) {
    clv_layer *layer = CLV_WIDE(clv_layer_for)(paint->painter, paint->canvas, glow->style, glow->effect);
    if (!layer) return;
    note_entity(paint->painter->arena, layer, glow->style ? glow->entity : 0);
    clv_f8 total = {0};
    for (uint32_t i = 0, packet = paint->tile->packets.first; i < paint->packets; i++, packet++) {
        const clv_f8 light = sums[i] * share * CLV_WIDE(clv_cleanness)(paint->canvas, packet, glow->dirt);
        const vec8 old = layer->light[packet], tinted = scaled8(splat3(glow->colour), light);
        layer->light[packet] =
            glow->effect == CLV_RAISES_TO
                ? (vec8){clv_max8(old.x, tinted.x), clv_max8(old.y, tinted.y), clv_max8(old.z, tinted.z)}
                : (vec8){old.x + tinted.x, old.y + tinted.y, old.z + tinted.z};
        total += light;
    }
    layer->reflected = along(layer->reflected, glow->colour, clv_sum8(total) * glow->bounce_scale);
}

CLV_HOT clv_f8 incidence(const brush *paint, const clv_glow *glow, clv_f8 cosine) {
    if (paint->two_sided) cosine = clv_abs8(cosine);
    return clv_keep8(clv_less8(clv_splat(-CLV_GRAZING_LIGHT), cosine),
                     (1 - glow->angle_scale) + glow->angle_scale * cosine);
}

/* The sheet for one of many rays. */
static const vec8 *sheet_for(const brush *paint, uint32_t ray) {
    const clv_samples *samples = &paint->samples;
    return samples->points +
           (samples->subsamples ? (size_t)(1 + ray % samples->subsamples) * paint->packets : 0);
}

/* ---- dirt ---- */

static void measure_dirt(const brush *paint) {
    const float depth = paint->job->settings.dirt_depth;
    const uint32_t packets = paint->packets, frames = paint->canvas->curved ? packets : 1;
    vec8 sideways[CLV_TILE_PACKETS], onward[CLV_TILE_PACKETS], ways[CLV_TILE_PACKETS];
    clv_f8 lengths[CLV_TILE_PACKETS], *occlusion = paint->canvas->occlusion + paint->tile->packets.first;
    for (uint32_t i = 0; i < frames; i++) {
        const vec8 normals = paint->normals[i];
        const clv_i8 level = clv_less8(clv_splat(CLV_FLAT_COSINE), clv_abs8(normals.z));
        sideways[i] =
            unit8(cross8(normals, select3(level, splat3((clv_vec3){0, 1, 0}), splat3((clv_vec3){0, 0, 1}))));
        onward[i] = cross8(normals, sideways[i]);
    }
    clv_bundle bundle = {.ways = ways,
                         .lengths = lengths,
                         .count = packets,
                         .from_bounds = paint->samples.bounds,
                         .longest = depth,
                         .filter = {paint->patch->rules->channels, paint->patch->model, true}};
    for (uint32_t ray = 0; ray < CLV_DIRT_RAYS; ray++) {
        const clv_vec3 way = paint->job->settings.dirt_rays[ray];
        for (uint32_t i = 0; i < packets; i++) {
            ways[i] = i < frames ? along8(along8(scaled8(paint->normals[i], clv_splat(way.z)), sideways[i],
                                                 clv_splat(way.x)),
                                          onward[i], clv_splat(way.y))
                                 : *ways;
            lengths[i] = clv_keep8(mask_of(paint->open[i]), clv_splat(depth));
        }
        bundle.from = sheet_for(paint, ray);
        bundle.way_bounds = paint->canvas->curved ? bounds_of_packets(ways, packets)
                                                  : (clv_box){lane3(ways, 0), lane3(ways, 0)};
        if (!CLV_WIDE(clv_cut_bundle)(&paint->job->casters.all, &bundle)) continue;
        for (uint32_t i = 0; i < packets; i++)
            occlusion[i] += (depth - lengths[i]) * (1 / (depth * CLV_DIRT_RAYS));
    }
}

/* ---- lamps ---- */

CLV_HOT clv_f8 faded(const clv_lamp *lamp, clv_f8 distance) {
    const clv_f8 x = distance * lamp->fade;
    const float strength = lamp->glow.strength;
    if (lamp->falloff == CLV_LINEAR) return clv_max8(strength - x, clv_splat(0));
    if (lamp->falloff == CLV_CONSTANT || lamp->falloff == CLV_LOCAL_MINIMUM) return clv_splat(strength);
    const clv_f8 ratio = CLV_FALLOFF_UNIT / (lamp->falloff == CLV_SOFT_SQUARE ? x + CLV_FALLOFF_UNIT : x);
    return lamp->falloff == CLV_INVERSE ? strength * ratio : strength * ratio * ratio;
}

CLV_HOT clv_f8 lamp_light(const brush *paint, const clv_lamp *lamp, vec8 points, vec8 normals) {
    const vec8 way = minus8(splat3(lamp->position), points);
    const clv_f8 distance = clv_max8(clv_sqrt8(dots8(way, way)), clv_splat(CLV_SAMPLE_CLEARANCE)),
                 nearness = 1 / distance;
    const clv_f8 light =
        faded(lamp, distance) * incidence(paint, &lamp->glow, dots8(way, normals) * nearness);
    if (!lamp->is_spot) return light;
    const float softness = lamp->inner - lamp->outer;
    return light *
           clamp8((-dot8(&way, lamp->aim) * nearness - lamp->outer) * (softness > 0 ? 1 / softness : VAST), 0,
                  1);
}

CLV_HOT float clamped(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

CLV_HOT float square_distance(clv_vec3 point, const clv_box *box) {
    const clv_vec3 way = {point.x - clamped(point.x, box->min.x, box->max.x),
                          point.y - clamped(point.y, box->min.y, box->max.y),
                          point.z - clamped(point.z, box->min.z, box->max.z)};
    return dot(way, way);
}

static bool misses_cone(const clv_lamp *lamp, const clv_box *box) {
    const clv_vec3 half = scaled(along(box->max, box->min, -1), 0.5f),
                   way = along(along(box->min, half, 1), lamp->position, -1);
    const float ahead = dot(way, lamp->aim), aside = sqrtf(fabsf(dot(way, way) - ahead * ahead));
    return lamp->outer > 0 &&
           aside * lamp->outer - ahead * sqrtf(1 - lamp->outer * lamp->outer) > sqrtf(dot(half, half));
}

static void shine_lamp(const brush *paint, uint32_t index) {
    const clv_lamp *lamp = &paint->job->sources.lamps.at[index];
    const clv_samples *samples = &paint->samples;
    const float gap = square_distance(lamp->position, &samples->bounds);
    if (gap >= lamp->reach * lamp->reach || (lamp->is_spot && misses_cone(lamp, &samples->bounds))) return;
    const float peak = samples->subsamples ? faded(lamp, clv_splat(sqrtf(gap) + CLV_SAMPLE_CLEARANCE))[0] : 0;
    const uint32_t sheets = peak < FAINT_LAMP ? 1
                            : peak < DIM_LAMP ? 4
                                              : samples->subsamples,
                   packets = paint->packets;
    uint8_t open[MOST_PACKETS];
    for (uint32_t sheet = 0, at = 0; sheet < sheets; sheet++)
        for (uint32_t i = 0; i < packets; i++) open[at++] = paint->open[i];
    const clv_sheaf sheaf = {.points = sheets > 1 ? samples->points + packets : samples->points,
                             .open = open,
                             .count = sheets * packets,
                             .bounds = sheets > 1 ? samples->bounds : paint->tile->bounds,
                             .target = lamp->position,
                             .filter = {lamp->glow.shadow_channels, paint->patch->model, false}};
    if (!CLV_WIDE(clv_cast_shadows)(&paint->job->casters.all, &sheaf, &paint->painter->last_casters[index]))
        return;
    clv_f8 sums[CLV_TILE_PACKETS] = {0};
    uint32_t lit = 0;
    for (uint32_t i = 0; i < packets; i++) {
        for (uint32_t at = i; at < sheaf.count; at += packets)
            if (open[at])
                sums[i] += clv_keep8(mask_of(open[at]),
                                     lamp_light(paint, lamp, sheaf.points[at], paint->normals[i]));
        lit |= clv_above(sums[i], 0);
    }
    if (lit) deposit(paint, &lamp->glow, sums, 1 / (float)sheets);
}

/* The lamps that may reach a face, in the order of their numbers, so that sums do not depend on the index. */
static clv_indices lamps_near(const brush *paint) {
    const clv_sources *sources = &paint->job->sources;
    const clv_patch *patch = paint->patch;
    const uint32_t words = sources->lamps.count / 64 + 1;
    uint64_t *chosen = CLV_ZEROED(&paint->painter->scratch, uint64_t, words);
    clv_indices lamps = {.at = CLV_ALLOC(&paint->painter->scratch, uint32_t, sources->lamps.count)};
    if (!chosen || !lamps.at) return lamps;
    const clv_bounds area = clv_lamp_catchment(patch);
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&sources->lamp_index, &area, &cursor)) != CLV_NONE;) {
        const clv_lamp *lamp = &sources->lamps.at[index];
        const bool in_front = paint->two_sided || paint->canvas->curved ||
                              clv_height(&patch->plane, clv_widen(lamp->position)) > 0;
        if (in_front && lamp->glow.channels & patch->rules->channels) clv_set_bit(chosen, index);
    }
    CLV_EACH_BIT (index, w, words, chosen[w]) lamps.at[lamps.count++] = index;
    return lamps;
}

/* ---- suns ---- */

/* Adds what some sheets get from one direction, and says whether that is anything. */
static bool shine_from(const brush *paint, const clv_glow *glow, uint32_t direction, const vec8 *points,
                       uint32_t sheets, clv_f8 *sums) {
    const clv_casters *casters = &paint->job->casters;
    const clv_vec3 up = paint->job->sources.directions.at[direction];
    if (!paint->two_sided && !paint->canvas->curved && dot(up, paint->normal) <= -CLV_GRAZING_SUN)
        return false;
    const uint32_t packets = paint->packets, count = sheets * packets;
    vec8 ways[MOST_PACKETS];
    clv_f8 lengths[MOST_PACKETS], light[CLV_TILE_PACKETS];
    uint8_t open[MOST_PACKETS];
    for (uint32_t i = 0; i < packets; i++) {
        /* On a smoothed face only a real shadow ends sunlight, or upright rock would be patchy under a high
         * sun. */
        const clv_f8 cosine = dot8(&paint->normals[i], up);
        light[i] = incidence(paint, glow, paint->two_sided ? cosine : clv_max8(cosine, clv_splat(0)));
        for (uint32_t at = i; at < count; at += packets) {
            ways[at] = splat3(up);
            open[at] = (uint8_t)(paint->open[i] & clv_above(light[i], 0));
            lengths[at] = clv_keep8(mask_of(open[at]), clv_splat(CLV_ENDLESS_RAY));
        }
    }
    const clv_ray_filter filter = {glow->shadow_channels, paint->patch->model, false};
    const clv_bundle to_sky = {points,
                               ways,
                               lengths,
                               count,
                               paint->samples.bounds,
                               {up, up},
                               CLV_ENDLESS_RAY,
                               {UINT32_MAX, 0, false}};
    if (!CLV_WIDE(clv_cut_bundle)(&casters->sky, &to_sky)) return false;

    clv_f8 shortest = clv_splat(VAST), longest = {0};
    for (uint32_t at = 0; at < count; at++) {
        open[at] &= (uint8_t)clv_below(lengths[at], CLV_ENDLESS_RAY);
        lengths[at] -= CLV_SAMPLE_CLEARANCE;
        shortest = clv_min8(shortest, clv_select8(mask_of(open[at]), lengths[at], shortest));
        longest = clv_max8(longest, clv_keep8(mask_of(open[at]), lengths[at]));
    }
    const clv_sheaf sheaf = {
        points, open, count, paint->samples.bounds, up, lengths, -greatest8(-shortest), greatest8(longest),
        filter};
    uint32_t *last_caster = &paint->painter->last_casters[paint->job->sources.lamps.count + direction];
    if (!CLV_WIDE(clv_cast_shadows)(&casters->all, &sheaf, last_caster)) return false;
    for (uint32_t i = 0; i < packets; i++)
        for (uint32_t at = i; at < count; at += packets) sums[i] += clv_keep8(mask_of(open[at]), light[i]);
    return true;
}

/* On a grid, a shadow's edge often falls just on a row of luxels. They count as lit, whichever way
 * it faces: the light is the greater of that on two rays a hair apart. */
static bool shine_past_edges(const brush *paint, const clv_sun *sun, clv_f8 *sums) {
    const clv_vec3 aside = scaled((clv_vec3){0.9f, 0.5f, 0.2f}, CLV_SAMPLE_CLEARANCE);
    bool lit = false;
    for (uint32_t side = 0; side < 2; side++) {
        vec8 points[CLV_TILE_PACKETS];
        clv_f8 light[CLV_TILE_PACKETS] = {0};
        for (uint32_t i = 0; i < paint->packets; i++)
            points[i] = along8(paint->samples.points[i], splat3(aside), clv_splat(side ? 1 : -1));
        lit |= shine_from(paint, &sun->glow, sun->directions.first, points, 1, light);
        for (uint32_t i = 0; i < paint->packets; i++) sums[i] = clv_max8(sums[i], light[i]);
    }
    return lit;
}

static void shine_sun(const brush *paint, const clv_sun *sun) {
    if (!(sun->glow.channels & paint->patch->rules->channels)) return;
    const uint32_t rays = sun->directions.count,
                   sheets = rays == 1 && paint->samples.subsamples ? paint->samples.subsamples : 1;
    clv_f8 sums[CLV_TILE_PACKETS] = {0};
    bool lit = rays * sheets == 1 && shine_past_edges(paint, sun, sums);
    for (uint32_t ray = 0; rays * sheets > 1 && ray < rays; ray++)
        lit |=
            shine_from(paint, &sun->glow, sun->directions.first + ray, sheet_for(paint, ray), sheets, sums);
    if (lit) deposit(paint, &sun->glow, sums, sun->glow.strength / (float)(rays * sheets));
}

void CLV_WIDE(clv_paint_direct)(clv_painter *painter, uint32_t face, clv_canvas *canvas) {
    clv_layout layout;
    if (!CLV_WIDE(clv_lay_out_canvas)(painter, face, canvas, &layout)) return;
    brush paint; /* not zeroed: the samples are large */
    paint.painter = painter;
    paint.job = painter->job;
    paint.patch = &painter->job->patches.at[face];
    paint.canvas = canvas;
    paint.normal = clv_narrow(paint.patch->plane.normal);
    paint.two_sided = clv_is_two_sided(paint.patch);
    const clv_indices lamps = lamps_near(&paint);
    CLV_EACH (clv_tile, tile, canvas->tiles) {
        CLV_WIDE(clv_place_samples)(painter, canvas, &layout, tile, &paint.samples);
        paint.tile = tile;
        paint.packets = tile->packets.count;
        paint.normals = canvas->normals + tile->packets.first;
        paint.open = canvas->open + tile->packets.first;
        uint32_t open = 0;
        for (uint32_t i = 0; i < paint.packets; i++) open |= paint.open[i];
        if (open && canvas->occlusion) measure_dirt(&paint);
        if (!open || paint.patch->rules->ignores_light) continue;
        CLV_EACH (const uint32_t, lamp, lamps) shine_lamp(&paint, *lamp);
        if (painter->job->casters.sky.count)
            CLV_EACH (const clv_sun, sun, painter->job->sources.suns) shine_sun(&paint, sun);
    }
}
