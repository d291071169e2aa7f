#include "light/bake/direct.h"

#include <string.h>

static void note_entity(clv_arena *arena, clv_indices *entities, uint32_t entity) {
    uint32_t at = 0;
    for (uint32_t end = entities->count; at < end;) {
        const uint32_t middle = at + (end - at) / 2;
        if (entities->at[middle] == entity) return;
        if (entities->at[middle] < entity)
            at = middle + 1;
        else
            end = middle;
    }
    if (!CLV_RESERVE(arena, *entities, 1)) return;
    memmove(entities->at + at + 1, entities->at + at, (entities->count++ - at) * sizeof *entities->at);
    entities->at[at] = entity;
}

void CLV_WIDE(clv_add_to_tile)(const clv_tile_work *work, const clv_emission *emission, const clv_f8 *sums,
                               float share) {
    clv_layer *layer = CLV_WIDE(clv_layer_for)(work->worker, work->buffer, emission->style, emission->effect);
    if (!layer) return;
    note_entity(work->worker->arena, &layer->entities, emission->style ? emission->entity : 0);
    clv_f8 total = {0};
    for (uint32_t i = 0, packet = work->tile->packets.first; i < work->packets; i++, packet++) {
        const clv_f8 light =
            sums[i] * share * CLV_WIDE(clv_dirt_factor)(work->buffer, packet, emission->dirt);
        const vec8 old = layer->light[packet], tinted = scaled8(splat3(emission->colour), light);
        layer->light[packet] = emission->effect == CLV_RAISES_TO ? max3(old, tinted) : plus8(old, tinted);
        total += light;
    }
    layer->reflected = along(layer->reflected, emission->colour, clv_sum8(total) * emission->bounce_scale);
}

void CLV_WIDE(clv_add_direct_light)(clv_light_worker *worker, uint32_t face, clv_light_buffer *buffer) {
    if (!CLV_WIDE(clv_lay_out_buffer)(worker, face, buffer)) return;
    const clv_sample_layout layout = CLV_WIDE(clv_lay_out_samples)(worker, buffer);
    clv_tile_work work; /* not zeroed: the samples are large */
    work.worker = worker;
    work.job = worker->job;
    work.lit = &worker->job->lit_faces.at[face];
    work.buffer = buffer;
    work.normal = clv_narrow(work.lit->plane.normal);
    work.two_sided = clv_is_two_sided(work.lit);
    const bool ignores_light = work.lit->rules->ignores_light;
    const clv_indices lamps = ignores_light ? (clv_indices){0} : CLV_WIDE(clv_lamps_near)(&work);
    CLV_EACH (clv_tile, tile, buffer->tiles) {
        CLV_WIDE(clv_place_samples)(worker, buffer, &layout, tile, &work.samples);
        work.tile = tile;
        work.packets = tile->packets.count;
        work.normals = buffer->normals + tile->packets.first;
        work.open = buffer->open + tile->packets.first;
        uint32_t open = 0;
        for (uint32_t i = 0; i < work.packets; i++) open |= work.open[i];
        if (open && buffer->occlusion) CLV_WIDE(clv_measure_dirt)(&work);
        if (!open || ignores_light) continue;
        CLV_EACH (const uint32_t, lamp, lamps) CLV_WIDE(clv_add_lamp)(&work, *lamp);
        if (worker->job->casters.sky.count)
            CLV_EACH (const clv_sun, sun, worker->job->sources.suns) CLV_WIDE(clv_add_sun)(&work, sun);
    }
}
