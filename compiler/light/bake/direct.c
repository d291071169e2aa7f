#include "light/bake/direct.h"

#include "light/bake/minimum.h"

void CLV_WIDE(clv_add_direct_light)(clv_light_worker *worker, uint32_t face, clv_light_buffer *buffer) {
    if (!CLV_WIDE(clv_lay_out_buffer)(worker, face, buffer)) return;
    const clv_sample_layout layout = CLV_WIDE(clv_lay_out_samples)(worker, buffer);
    const bool keeps_normals = buffer->curved || buffer->has_directions ||
                               worker->job->context->options->light.view != CLV_VIEW_LIGHT;
    buffer->normals = CLV_ALLOC(keeps_normals ? worker->arena : &worker->scratch, vec8, buffer->packet_count);
    if (!buffer->normals) {
        *buffer = (clv_light_buffer){0};
        return;
    }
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
        if (clv_is_glowing(&worker->job->sources, face)) CLV_WIDE(clv_add_glow)(&work);
        if (!open || ignores_light) continue;
        CLV_EACH (const uint32_t, lamp, lamps) CLV_WIDE(clv_add_lamp)(&work, *lamp);
        if (worker->job->casters.sky.count)
            CLV_EACH (const clv_sun, sun, worker->job->sources.suns) CLV_WIDE(clv_add_sun)(&work, sun);
    }
    if (clv_takes_auto_minimum(work.lit)) CLV_WIDE(clv_add_auto_minimum)(&work);
    if (!keeps_normals) buffer->normals = NULL;
}
