#include "light/bake/buffer.h"

#include "level/faces.h"

#include <string.h>

enum { TILE_LUXELS = 8 * CLV_TILE_PACKETS, WIDEST_TILE = 7 };

/* Rounded up. */
static uint32_t parts_of(uint32_t whole, uint32_t part) {
    return (whole + part - 1) / part;
}

/* Into a grid of nearly square tiles, or of wider ones where the face is too low to fill those. */
static void cut_tiles(clv_arena *arena, clv_light_buffer *buffer) {
    const uint32_t width = buffer->width, height = buffer->height;
    const uint32_t widest = height * WIDEST_TILE < TILE_LUXELS ? TILE_LUXELS / height : WIDEST_TILE;
    const uint32_t columns = parts_of(width, widest),
                   rows = parts_of(height, TILE_LUXELS / parts_of(width, columns));
    buffer->luxels =
        clv_alloc(arena, width * height / 8 + columns * rows, sizeof *buffer->luxels, _Alignof(uint32_t));
    for (uint32_t i = 0; buffer->luxels && i < columns * rows; i++) {
        const uint32_t column = i % columns, row = i / columns, first = buffer->packet_count;
        uint32_t lane = 8 * first;
        for (uint32_t y = row * height / rows; y < (row + 1) * height / rows; y++)
            for (uint32_t x = column * width / columns; x < (column + 1) * width / columns; x++, lane++)
                buffer->luxels[lane / 8][lane % 8] = y * width + x;
        for (; lane % 8; lane++) buffer->luxels[lane / 8][lane % 8] = CLV_NONE;
        buffer->packet_count = lane / 8;
        CLV_PUSH(arena, buffer->tiles, (clv_tile){.packets = {first, buffer->packet_count - first}});
    }
}

bool CLV_WIDE(clv_lay_out_buffer)(clv_light_worker *worker, uint32_t face, clv_light_buffer *buffer) {
    const clv_lighting *job = worker->job;
    const clv_lit_face *lit = &job->lit_faces.at[face];
    const clv_lightmap *layout = &job->level->lightmaps.at[face];
    if (!lit->edge_count || !clv_wants_lightmap(&job->lit_faces, face) || !layout->width) return false;
    clv_light_buffer made = {.face = face,
                             .width = layout->width,
                             .height = layout->height,
                             .first = {layout->first[0], layout->first[1]},
                             .has_directions = clv_wants_directions(&job->context->options->light)};
    cut_tiles(worker->arena, &made);
    made.open = CLV_ALLOC(worker->arena, uint8_t, made.packet_count);
    made.points = CLV_ALLOC(worker->arena, vec8, made.packet_count);

    if (job->sources.wants_dirt && !lit->rules->ignores_dirt && lit->surface != CLV_SURFACE_LIQUID)
        made.occlusion = CLV_ZEROED(worker->arena, clv_f8, made.packet_count);
    if (worker->arena->exhausted) return false;
    *buffer = made;
    return true;
}

clv_layer *CLV_WIDE(clv_layer_for)(clv_light_worker *worker, clv_light_buffer *buffer, uint32_t style,
                                   clv_effect effect) {
    CLV_EACH (clv_layer, layer, buffer->layers)
        if (layer->style == style && layer->effect == effect) return layer;
    clv_layer layer = {
        .style = style, .effect = effect, .light = CLV_ZEROED(worker->arena, vec8, buffer->packet_count)};
    if (buffer->has_directions && effect == CLV_ADDS)
        layer.directed = CLV_ZEROED(worker->arena, clv_directed, buffer->packet_count);
    return layer.light && CLV_PUSH(worker->arena, buffer->layers, layer)
               ? &buffer->layers.at[buffer->layers.count - 1]
               : NULL;
}

static void *duplicate_packets(clv_arena *arena, const void *packets, uint32_t count, size_t size) {
    void *copy = packets ? clv_alloc(arena, count, size, _Alignof(vec8)) : NULL;
    return copy ? memcpy(copy, packets, count * size) : NULL;
}

bool CLV_WIDE(clv_copy_layers)(clv_arena *arena, const clv_light_buffer *from, clv_light_buffer *to) {
    const uint32_t count = from->layers.count;
    clv_layer *layers = clv_duplicate(arena, from->layers.at, count * sizeof *layers);
    for (clv_layer *layer = layers; layers && layer < layers + count; layer++) {
        layer->light = duplicate_packets(arena, layer->light, from->packet_count, sizeof *layer->light);
        layer->directed =
            duplicate_packets(arena, layer->directed, from->packet_count, sizeof *layer->directed);
        layer->entities.at =
            clv_duplicate(arena, layer->entities.at, layer->entities.count * sizeof(uint32_t));
        layer->entities.capacity = layer->entities.count;
    }
    to->layers.at = layers;
    to->layers.count = to->layers.capacity = arena->exhausted ? 0 : count;
    return !arena->exhausted;
}

uint32_t *CLV_WIDE(clv_lanes_of_luxels)(clv_arena *arena, const clv_light_buffer *buffer) {
    uint32_t *lanes = CLV_ALLOC(arena, uint32_t, (size_t)buffer->width * buffer->height);
    for (uint32_t lane = 0; lanes && lane < 8 * buffer->packet_count; lane++) {
        const uint32_t luxel = buffer->luxels[lane / 8][lane % 8];
        if (luxel != CLV_NONE) lanes[luxel] = buffer->open[lane / 8] >> lane % 8 & 1 ? lane : CLV_NONE;
    }
    return lanes;
}

clv_f8 CLV_WIDE(clv_dirt_factor)(const clv_light_buffer *buffer, uint32_t packet, clv_dirt dirt) {
    if (!buffer->occlusion || dirt.scale == 0) return clv_splat(1);
    clv_f8 occlusion = buffer->occlusion[packet];
    if (dirt.gain != 1) occlusion = power8(occlusion, dirt.gain);
    return clv_max8(1 - dirt.scale * occlusion, clv_splat(0));
}
