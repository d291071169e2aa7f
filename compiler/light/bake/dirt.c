/* Dirt is ambient occlusion: the mean nearness of what a fixed cone of rays meets. */
#include "light/bake/tile_work.h"

typedef struct {
    vec8 tangent, bitangent, normal;
} tangent_frame;

CLV_HOT tangent_frame frame_about(vec8 normal) {
    const clv_i8 is_level = clv_less8(clv_splat(CLV_FLAT_COSINE), clv_abs8(normal.z));
    const vec8 other = select3(is_level, splat3((clv_vec3){0, 1, 0}), splat3((clv_vec3){0, 0, 1}));
    const vec8 tangent = unit8(cross8(normal, other));
    return (tangent_frame){tangent, cross8(normal, tangent), normal};
}

CLV_HOT vec8 in_frame(const tangent_frame *frame, clv_vec3 way) {
    const vec8 raised = scaled8(frame->normal, clv_splat(way.z));
    return along8(along8(raised, frame->tangent, clv_splat(way.x)), frame->bitangent, clv_splat(way.y));
}

void CLV_WIDE(clv_measure_dirt)(const clv_tile_work *work) {
    const float depth = work->job->settings.dirt_depth;
    /* The packets of a flat face share one tangent frame. */
    const uint32_t packets = work->packets, frames = work->buffer->curved ? packets : 1;
    tangent_frame frame[CLV_TILE_PACKETS];
    vec8 ways[CLV_TILE_PACKETS];
    clv_f8 lengths[CLV_TILE_PACKETS], *occlusion = work->buffer->occlusion + work->tile->packets.first;
    for (uint32_t i = 0; i < frames; i++) frame[i] = frame_about(work->normals[i]);
    clv_ray_bundle bundle = {.ways = ways,
                             .lengths = lengths,
                             .count = packets,
                             .from_bounds = work->samples.bounds,
                             .longest = depth,
                             .filter = {work->lit->rules->channels, work->lit->model, true}};
    for (uint32_t ray = 0; ray < CLV_DIRT_RAYS; ray++) {
        const clv_vec3 way = work->job->settings.dirt_rays[ray];
        for (uint32_t i = 0; i < packets; i++) {
            ways[i] = i < frames ? in_frame(&frame[i], way) : ways[0];
            lengths[i] = clv_keep8(mask_of(work->open[i]), clv_splat(depth));
        }
        bundle.from = clv_samples_for_ray(work, ray);
        bundle.way_bounds = work->buffer->curved ? bounds_of_packets(ways, packets)
                                                 : (clv_box){lane3(ways, 0), lane3(ways, 0)};
        if (!CLV_WIDE(clv_clip_bundle)(&work->job->casters.all, &bundle)) continue;
        for (uint32_t i = 0; i < packets; i++)
            occlusion[i] += (depth - lengths[i]) * (1 / (depth * CLV_DIRT_RAYS));
    }
}
