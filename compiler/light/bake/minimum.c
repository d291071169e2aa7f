#include "light/bake/minimum.h"

#include "base/table.h"
#include "base/text.h"

#include <string.h>

#define MOTTLE_CELL 16.0f  /* units */
#define MOTTLE_LIGHT 48.0f /* the most that it adds */

clv_vec3 CLV_WIDE(clv_minimum_of)(const clv_lit_face *lit) {
    const clv_face_rules *rules = lit->rules;
    for (size_t i = 0; i < CLV_MINLIGHT_EXCLUSIONS; i++) {
        const char *texture = rules->without_minlight[i];
        if (texture && (strcmp(texture, "*") == 0 || clv_same_name(texture, lit->material->name)))
            return (clv_vec3){0};
    }
    return rules->minlight;
}

/* From 0 to 1: a hash at each corner of a lattice, and linear between them. */
static float noise_at(clv_vec3 point) {
    const float place[] = {point.x / MOTTLE_CELL, point.y / MOTTLE_CELL, point.z / MOTTLE_CELL};
    float sum = 0;
    for (uint32_t corner = 0; corner < 8; corner++) {
        uint64_t hash = 1;
        float weight = 1;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const float line = floorf(place[axis]) + (float)(corner >> axis & 1);
            hash = clv_hash_mix(hash, (uint64_t)(int64_t)line);
            weight *= 1 - fabsf(place[axis] - line);
        }
        sum += weight * (float)(uint8_t)(hash >> 32) / UINT8_MAX;
    }
    return sum;
}

vec8 CLV_WIDE(clv_mottled)(clv_vec3 minimum, const vec8 *points) {
    const float level = fmaxf(minimum.x, fmaxf(minimum.y, minimum.z));
    clv_f8 gains = clv_splat(1);
    for (uint32_t lane = 0; level > 0 && lane < 8; lane++)
        gains[lane] += MOTTLE_LIGHT * noise_at(lane3(points, lane)) / level;
    return scaled8(splat3(minimum), gains);
}

static void add_evenly(const clv_tile_work *work, const clv_emission *emission) {
    clv_f8 whole[CLV_TILE_PACKETS];
    for (uint32_t i = 0; i < CLV_TILE_PACKETS; i++) whole[i] = clv_splat(1);
    CLV_WIDE(clv_add_to_tile)(work, emission, whole, emission->strength, (clv_arrival){0});
}

void CLV_WIDE(clv_add_glow)(const clv_tile_work *work) {
    CLV_EACH (const clv_emission, glow, work->job->sources.glows[work->buffer->face])
        if (glow->strength > 0) add_evenly(work, glow);
}

/* ---- the light at a point ---- */

enum { CUBE_LANES = 0x3f }; /* a lane for each side of a cube */

/* Adds the steady light of the brightest side to `sum`, and empties the buffer. */
static void take_brightest(clv_light_buffer *buffer, clv_vec3 *sum) {
    CLV_EACH (clv_layer, layer, buffer->layers) {
        const vec8 light = *layer->light;
        const clv_vec3 most = {greatest8(light.x), greatest8(light.y), greatest8(light.z)};
        if (!layer->style && layer->effect != CLV_RAISES_TO)
            *sum = along(*sum, most, layer->effect == CLV_ADDS ? 1 : -1);
        *layer->light = (vec8){0};
    }
}

/* A small cube at the model's point. Where that is buried, as in a model that shades itself, each side goes
 * just outside the model's. */
static void place_cube(const clv_lighting *job, uint32_t model, vec8 *points, vec8 *normals) {
    *normals = (vec8){{1, -1, 0, 0, 0, 0, 1, 1}, {0, 0, 1, -1, 0, 0, 0, 0}, {0, 0, 0, 0, 1, -1, 0, 0}};
    *points = splat3(job->sources.auto_points[model]);
    if (!CLV_WIDE(clv_buried_lanes)(job, model, points, 1)) return;
    const clv_bounds bounds = clv_bounds_padded(job->lit_faces.models[model].bounds, CLV_SAMPLE_LIFT);
    const clv_vec3 half = clv_narrow(clv_scale(clv_sub(bounds.max, bounds.min), 0.5));
    *points = plus8(splat3(clv_narrow(clv_bounds_centre(&bounds))),
                    (vec8){normals->x * half.x, normals->y * half.y, normals->z * half.z});
}

/* The cube is lit as a tile of one packet, a source at a time. */
static clv_vec3 light_at_point(const clv_tile_work *face) {
    const clv_sources *sources = &face->job->sources;
    vec8 normals;
    const uint8_t open = CUBE_LANES;
    clv_light_buffer buffer = {.face = face->buffer->face, .curved = true, .packet_count = 1};
    clv_tile tile = {.packets = {0, 1}};
    clv_tile_work work = {.worker = face->worker,
                          .job = face->job,
                          .lit = face->lit,
                          .buffer = &buffer,
                          .tile = &tile,
                          .packets = 1,
                          .normals = &normals,
                          .open = &open};
    place_cube(face->job, face->lit->model, work.samples.points, &normals);
    tile.bounds = bounds_of_packets(work.samples.points, 1);
    const clv_bounds area = clv_bounds_padded(clv_widen_box(tile.bounds), CLV_SAMPLE_CLEARANCE);
    work.samples.bounds = clv_narrow_bounds(area);
    clv_vec3 sum = {0};
    for (uint32_t cursor = 0, i = 0;
         (i = clv_box_index_next(&sources->lamp_index, &area, &cursor)) != CLV_NONE;) {
        if (!(sources->lamps.at[i].emission.channels & face->lit->rules->channels)) continue;
        CLV_WIDE(clv_add_lamp)(&work, i);
        take_brightest(&buffer, &sum);
    }
    CLV_EACH (const clv_sun, sun, sources->suns) {
        CLV_WIDE(clv_add_sun)(&work, sun);
        take_brightest(&buffer, &sum);
    }
    return sum;
}

void CLV_WIDE(clv_add_auto_minimum)(clv_tile_work *work) {
    uint32_t open = 0;
    for (uint32_t i = 0; i < work->buffer->packet_count; i++) open |= work->buffer->open[i];
    if (open && work->lit->rules->auto_minimum == CLV_AUTO_HIDDEN) return;
    /* As in ericw-tools, the minimum is the byte that the point would have. */
    const clv_emission emission = {.strength = 1,
                                   .colour = scaled(light_at_point(work), work->job->settings.range),
                                   .effect = CLV_RAISES_TO,
                                   .dirt = work->job->settings.minlight_dirt};
    CLV_EACH (const clv_tile, tile, work->buffer->tiles) {
        work->tile = tile;
        work->packets = tile->packets.count;
        work->normals = work->buffer->normals + tile->packets.first;
        work->open = work->buffer->open + tile->packets.first;
        add_evenly(work, &emission);
    }
}
