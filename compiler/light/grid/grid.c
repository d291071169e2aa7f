#include "light/grid/grid.h"

#include "base/bits.h"
#include "light/bake/encode.h"
#include "light/grid/field.h"
#include "light/sources/lamps.h"

#include <string.h>

/* A sun counts as one direction where the mean of its directions is this long: within about 11 degrees. */
#define NARROW_SUN 0.98f

/* A wider one keeps this many. */
enum { DOME_DIRECTIONS = 21 };

/* A lamp that gives a whole brick less light than this is not sampled at every point. */
#define FAINT_LAMP 16

static const clv_coarseness every_point = {.stride = 1},
                            for_domes = {.stride = 4, .difference = 16, .share = 0.3f, .extension = 1},
                            for_faint_lamps = {.stride = 4, .difference = 16, .share = 0.3f, .extension = 2};

typedef struct {
    const clv_lighting *job;
    clv_lighting thinned; /* the job, with fewer directions for its suns */
    clv_range narrow_suns, domes;
    clv_bounced_points bounced;
} grid_baker;

/* ---- from fields to bytes ---- */

/* Three lanes of eight points. */
CLV_HOT vec8 gather(const clv_point_value *values, uint32_t count, uint32_t lane) {
    vec8 packet = {0};
    for (uint32_t i = 0; i < count; i++)
        set_lane3(&packet, i,
                  (clv_vec3){clv_lane(values + i, lane), clv_lane(values + i, lane + 1),
                             clv_lane(values + i, lane + 2)});
    return packet;
}

/* A point keeps its brightest styles, and its steady light first. */
CLV_HOT void add_layer(clv_grid_sample *sample, clv_grid_layer layer, const int8_t toward[3]) {
    uint32_t at = sample->style_count;
    if (at == CLV_FACE_STYLES) {
        at--;
        for (uint32_t i = 0; i < CLV_FACE_STYLES; i++)
            if (sample->layers[i].style &&
                clv_brightest(sample->layers[i].rgb) < clv_brightest(sample->layers[at].rgb))
                at = i;
        if (clv_brightest(layer.rgb) <= clv_brightest(sample->layers[at].rgb)) return;
    } else {
        sample->style_count++;
    }
    sample->layers[at] = layer;
    memcpy(sample->toward[at], toward, sizeof sample->toward[at]);
}

static void encode_style(const clv_lighting *job, const clv_light_field *field, uint32_t style,
                         clv_grid_sample *samples) {
    const clv_point_value *parts[CLV_SUBTRACTS + 1] = {0};
    CLV_EACH (const clv_field_layer, layer, field->layers)
        if (layer->style == style) parts[layer->effect] = layer->values;
    const clv_face_rules *rules = &job->lit_faces.models[0].rules;
    for (uint32_t first = 0; first < field->points->count; first += 8) {
        const uint32_t count = field->points->count - first < 8 ? field->points->count - first : 8;
        vec8 light = style ? (vec8){0} : splat3(rules->minlight), toward = {0};
        if (parts[CLV_ADDS]) {
            light = clv_above_minimum(&job->settings, light, gather(parts[CLV_ADDS] + first, count, 0));
            toward = gather(parts[CLV_ADDS] + first, count, CLV_TOWARD);
        }
        if (parts[CLV_RAISES_TO]) light = max3(light, gather(parts[CLV_RAISES_TO] + first, count, 0));
        const clv_f8 scale = INT8_MAX / clv_max8(light.x + light.y + light.z, clv_splat(1 / VAST));
        if (parts[CLV_SUBTRACTS]) light = minus8(light, gather(parts[CLV_SUBTRACTS] + first, count, 0));
        clv_i8 rgb[3];
        clv_round_to_bytes(CLV_WIDE(clv_tone_mapped)(&job->settings, rules, light), rgb);
        const clv_i8 x = clv_truncate8(clamp8(toward.x * scale, -INT8_MAX, INT8_MAX)),
                     y = clv_truncate8(clamp8(toward.y * scale, -INT8_MAX, INT8_MAX)),
                     z = clv_truncate8(clamp8(toward.z * scale, -INT8_MAX, INT8_MAX));
        for (uint32_t i = 0; i < count; i++)
            if (rgb[0][i] | rgb[1][i] | rgb[2][i])
                add_layer(&samples[first + i],
                          (clv_grid_layer){(uint8_t)style,
                                           {(uint8_t)rgb[0][i], (uint8_t)rgb[1][i], (uint8_t)rgb[2][i]}},
                          (const int8_t[]){(int8_t)x[i], (int8_t)y[i], (int8_t)z[i]});
    }
}

static clv_grid_brick encode_brick(clv_arena *arena, const clv_lighting *job, const clv_light_field *field) {
    const clv_open_points *points = field->points;
    clv_grid_sample *samples = CLV_ZEROED(arena, clv_grid_sample, points->count);
    const uint16_t *slots = clv_duplicate(arena, points->slots, sizeof points->slots);
    if (!samples || !slots) return (clv_grid_brick){0};
    uint64_t styles[(CLV_NO_STYLE + 1) / 64] = {1}; /* style 0 has the minimum light, even with no layer */
    CLV_EACH (const clv_field_layer, layer, field->layers) clv_set_bit(styles, layer->style);
    CLV_EACH_BIT (style, w, CLV_COUNT_OF(styles), styles[w]) encode_style(job, field, style, samples);
    return (clv_grid_brick){slots, samples, points->count};
}

/* ---- the kinds of light ---- */

static void add_tiles(clv_light_field *sum, clv_coarseness coarseness, clv_tile_sources sources) {
    if (!sources.lamps.count && !sources.suns.count) return;
    clv_light_field part = {.worker = sum->worker, .points = sum->points};
    CLV_WIDE(clv_fill_field)(&part, coarseness, CLV_WIDE(clv_light_point_tiles), &sources);
    if (!sum->layers.count) {
        *sum = part;
        return;
    }
    CLV_EACH (const clv_field_layer, layer, part.layers) {
        clv_point_value *values = CLV_WIDE(clv_field_values)(sum, layer->style, layer->effect);
        for (uint32_t i = 0; values && i < sum->points->count; i++)
            values[i] = layer->effect == CLV_RAISES_TO ? clv_max8(values[i], layer->values[i])
                                                       : values[i] + layer->values[i];
    }
}

/* Takes out the lamps that fade slowly and are faint all over the brick. */
static clv_indices take_faint_lamps(const clv_light_field *field, clv_indices *lamps) {
    clv_indices faint = {.at = CLV_ALLOC(&field->worker->scratch, uint32_t, lamps->count)};
    if (!faint.at) return faint;
    const clv_box box = clv_narrow_bounds(clv_brick_bounds(field->points));
    uint32_t kept = 0;
    CLV_EACH (const uint32_t, index, *lamps) {
        const clv_lamp *lamp = &field->worker->job->sources.lamps.at[*index];
        const double bright = clv_lamp_range(lamp, FAINT_LAMP) + lamp->fork.radius;
        if (lamp->falloff != CLV_LINEAR && square_gap(lamp->position, &box) > bright * bright)
            faint.at[faint.count++] = *index;
        else
            lamps->at[kept++] = *index;
    }
    lamps->count = kept;
    return faint;
}

static void bake_brick(void *user, clv_light_worker *worker, uint32_t brick) {
    const grid_baker *baker = user;
    clv_open_points points;
    clv_find_open_points(baker->job, brick, &points);
    if (!points.count) return;
    clv_arena *lasting = worker->arena;
    worker->arena = &worker->scratch;
    clv_light_field field = {.worker = worker, .points = &points};
    CLV_WIDE(clv_fill_with_bounce)(&field, &baker->bounced, brick);
    clv_indices lamps = CLV_WIDE(clv_lamps_near_points)(&field);
    const clv_indices faint = take_faint_lamps(&field, &lamps);
    add_tiles(&field, every_point, (clv_tile_sources){&baker->thinned, lamps, baker->narrow_suns});
    add_tiles(&field, for_faint_lamps, (clv_tile_sources){&baker->thinned, .lamps = faint});
    add_tiles(&field, for_domes, (clv_tile_sources){&baker->thinned, .suns = baker->domes});
    baker->job->grid->bricks[brick] = encode_brick(lasting, baker->job, &field);
}

/* Copies the suns of one kind to `thinned`, each with a few of its directions. */
static clv_range thin_suns(clv_arena *arena, const clv_lighting *job, bool takes_narrow,
                           clv_sources *thinned) {
    const uint32_t first = thinned->suns.count;
    CLV_EACH (const clv_sun, sun, job->sources.suns) {
        const clv_vec3 *ways = job->sources.directions.at + sun->directions.first;
        const uint32_t all = sun->directions.count;
        clv_vec mean = clv_xyz(0, 0, 0);
        for (uint32_t i = 0; i < all; i++) mean = clv_along(mean, clv_widen(ways[i]), 1.0 / all);
        if (!job->casters.sky.count || (clv_length(mean) >= NARROW_SUN) != takes_narrow) continue;
        clv_sun copy = *sun;
        const uint32_t kept = takes_narrow ? 1 : all < DOME_DIRECTIONS ? all : DOME_DIRECTIONS;
        copy.directions = (clv_range){thinned->directions.count, kept};
        for (uint32_t i = 0; i < kept; i++)
            CLV_PUSH(arena, thinned->directions,
                     takes_narrow ? clv_narrow(clv_unit(mean)) : ways[(2 * i + 1) * all / (2 * kept)]);
        CLV_PUSH(arena, thinned->suns, copy);
    }
    return (clv_range){first, thinned->suns.count - first};
}

bool CLV_WIDE(clv_bake_grid)(clv_arena *arena, const clv_lighting *job, const clv_solved_bounce *solved) {
    if (!job->grid) return true;
    grid_baker baker = {.job = job, .thinned = *job};
    clv_sources *sources = &baker.thinned.sources;
    memset(&sources->suns, 0, sizeof sources->suns);
    memset(&sources->directions, 0, sizeof sources->directions);
    baker.narrow_suns = thin_suns(arena, job, true, sources);
    baker.domes = thin_suns(arena, job, false, sources);
    if (solved && !CLV_WIDE(clv_bounce_to_grid)(arena, job, solved, &baker.bounced)) return false;
    const clv_light_pass pass = {
        .count = clv_brick_count(job->grid), .task = bake_brick, .user = &baker, .lights_directly = true};
    return CLV_WIDE(clv_run_pass)(arena, job, pass);
}
