/* Interpolates bounced light from probes to luxels: each takes a smooth mean of the probes that it can see.
 */
#include "light/bake/bounce.h"

#define FILTER_FLATTENING 3.0f /* a step off the surface counts as this many along it */
#define FILTER_COSINE 0.85f    /* a probe that is turned further from a luxel does not count */

/* A tile's sums of weights, and of weighted light in each style. */
typedef struct {
    clv_f8 weights[CLV_TILE_PACKETS];
    vec8 light[2 * CLV_FACE_STYLES][CLV_TILE_PACKETS];
    uint8_t styles[2 * CLV_FACE_STYLES];
    uint32_t style_count;
} blend;

static void blend_in(blend *sums, const clv_styled_light *styled, const clv_f8 *weights, uint32_t packets) {
    for (uint32_t i = 0; i < packets; i++) sums->weights[i] += weights[i];
    for (uint32_t slot = 0; slot < styled->count; slot++) {
        uint32_t at = 0;
        while (at < sums->style_count && sums->styles[at] != styled->styles[slot]) at++;
        if (at == CLV_COUNT_OF(sums->styles)) continue;
        if (at == sums->style_count) sums->styles[sums->style_count++] = styled->styles[slot];
        for (uint32_t i = 0; i < packets; i++)
            sums->light[at][i] = along8(sums->light[at][i], splat3(styled->colours[slot]), weights[i]);
    }
}

static void blend_probe(const clv_light_worker *worker, const clv_light_buffer *buffer, const clv_tile *tile,
                        const clv_probe *probe, blend *sums) {
    const uint32_t first = tile->packets.first, packets = tile->packets.count;
    clv_f8 weights[CLV_TILE_PACKETS];
    uint8_t open[CLV_TILE_PACKETS];
    uint32_t any = 0, last_caster = CLV_NONE;
    for (uint32_t i = 0; i < packets; i++) {
        const vec8 way = minus8(buffer->points[first + i], splat3(probe->position));
        const clv_f8 off = dot8(&way, probe->normal) * FILTER_FLATTENING;
        const clv_f8 near =
            clv_max8(1 - (dots8(way, way) + off * off) * (1 / (probe->reach * probe->reach)), clv_splat(0));
        const clv_f8 alike =
            clv_max8(dot8(&buffer->normals[first + i], probe->normal) - FILTER_COSINE, clv_splat(0));
        weights[i] = near * near * alike * alike * sqrtf(probe->area);
        any |= open[i] = (uint8_t)(buffer->open[first + i] & clv_above(weights[i], 0));
    }
    const clv_shadow_rays rays = {
        .points = buffer->points + first,
        .open = open,
        .count = packets,
        .bounds = tile->bounds,
        .target = probe->position,
        .filter = {CLV_DEFAULT_CHANNEL, worker->job->lit_faces.at[buffer->face].model, false}};
    if (!any || !CLV_WIDE(clv_cast_shadows)(&worker->job->casters.all, &rays, &last_caster)) return;
    for (uint32_t i = 0; i < packets; i++) weights[i] = clv_keep8(mask_of(open[i]), weights[i]);
    blend_in(sums, &probe->light, weights, packets);
}

/* A luxel that sees no probe takes the mean of its region's. */
static void blend_regions(const clv_bounce *bounce, const clv_light_buffer *buffer, clv_range packets,
                          blend *sums) {
    for (uint32_t region = 0; region < buffer->region_count; region++) {
        clv_f8 slight[CLV_TILE_PACKETS];
        for (uint32_t i = 0; i < packets.count; i++)
            slight[i] = clv_keep8(mask_of(clv_region_lanes(buffer, packets.first + i, region)),
                                  clv_splat(CLV_LEAST_PROBE_WEIGHT));
        blend_in(sums, &bounce->region_means[bounce->first_regions[buffer->face] + region], slight,
                 packets.count);
    }
}

static void filter_tile(clv_light_worker *worker, const clv_bounce *bounce, clv_light_buffer *buffer,
                        const clv_tile *tile) {
    const clv_lighting *job = worker->job;
    const clv_vec3 normal = clv_narrow(job->lit_faces.at[buffer->face].plane.normal);
    const clv_bounds area = clv_widen_box(tile->bounds);
    blend sums = {0};
    for (uint32_t cursor = 0, index = 0;
         (index = clv_box_index_next(&bounce->index, &area, &cursor)) != CLV_NONE;)
        CLV_EACH (const clv_probe, probe, bounce->groups.at[index])
            if (dot(probe->normal, normal) > (buffer->curved ? 0 : FILTER_COSINE))
                blend_probe(worker, buffer, tile, probe, &sums);
    blend_regions(bounce, buffer, tile->packets, &sums);
    for (uint32_t at = 0; at < sums.style_count; at++) {
        clv_layer *layer = CLV_WIDE(clv_layer_for)(worker, buffer, sums.styles[at], CLV_ADDS);
        for (uint32_t i = 0, packet = tile->packets.first; layer && i < tile->packets.count; i++, packet++)
            layer->light[packet] =
                along8(layer->light[packet], sums.light[at][i],
                       CLV_WIDE(clv_dirt_factor)(buffer, packet, job->settings.bounce_dirt) /
                           clv_max8(sums.weights[i], clv_splat(1 / VAST)));
    }
}

void CLV_WIDE(clv_add_bounced_light)(clv_light_worker *worker, const clv_bounce *bounce,
                                     clv_light_buffer *buffer) {
    if (!clv_takes_bounce(&worker->job->lit_faces.at[buffer->face], buffer)) return;
    CLV_EACH (const clv_tile, tile, buffer->tiles) filter_tile(worker, bounce, buffer, tile);
}
