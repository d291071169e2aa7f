#include "light/bake/tile_work.h"

#include <string.h>

/* Keeps the list sorted, with no entity twice. */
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

static void add_directions(const clv_tile_work *work, const clv_emission *emission, const clv_f8 *sums,
                           float share, clv_arrival from, clv_layer *layer) {
    if (!from.point && !from.direction && !from.ways) return;
    share *= emission->colour.x + emission->colour.y + emission->colour.z;
    for (uint32_t i = 0, packet = work->tile->packets.first; i < work->packets; i++, packet++) {
        const clv_f8 gain = share * CLV_WIDE(clv_dirt_factor)(work->buffer, packet, emission->dirt);
        const vec8 way = from.ways    ? from.ways[i]
                         : from.point ? unit8(minus8(splat3(*from.point), work->samples.points[i]))
                                      : splat3(*from.direction);
        clv_directed *directed = &layer->directed[packet];
        directed->toward = along8(directed->toward, way, from.ways ? gain : gain * sums[i]);
        directed->light += gain * sums[i];
    }
}

void CLV_WIDE(clv_add_to_tile)(const clv_tile_work *work, const clv_emission *emission, const clv_f8 *sums,
                               float share, clv_arrival from) {
    clv_layer *layer = CLV_WIDE(clv_layer_for)(work->worker, work->buffer, emission->style, emission->effect);
    if (!layer) return;
    note_entity(work->worker->arena, &layer->entities, emission->style ? emission->entity : 0);
    if (layer->directed) add_directions(work, emission, sums, share, from, layer);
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
