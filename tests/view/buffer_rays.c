#include "view/buffer_rays.h"

#include "support/files.h"

uploads upload_frame(const clv_buffers *buffers, const clv_visible *visible,
                     const clv_atmosphere *atmosphere) {
    const size_t page = (size_t)4 * buffers->light.width * buffers->light.height;
    uploads frame = {buffers, CLV_ALLOC(test_arena(), uint32_t, buffers->index_count),
                     CLV_ALLOC(test_arena(), clv_buffer_batch, buffers->batch_count),
                     .light = CLV_ALLOC(test_arena(), uint8_t, page * buffers->light.page_count)};
    frame.chosen =
        clv_buffers_select(buffers, visible->faces, visible->face_count, frame.indices, frame.batches);
    for (uint32_t i = 0; i < buffers->light.page_count; i++)
        clv_buffers_mix_light(buffers, i, atmosphere, NULL, frame.light + i * page);
    return frame;
}

/* RGB9_E5 as OpenGL defines it, in bytes. */
static clv_vec texel_at(const uint8_t *texel, bool is_hdr) {
    uint32_t bits = 0;
    memcpy(&bits, texel, 4);
    if (!is_hdr) return V(texel[0], texel[1], texel[2]);
    return clv_scale(V(bits & 511, bits >> 9 & 511, bits >> 18 & 511), ldexp(255, (int)(bits >> 27) - 24));
}

clv_vec filter_pixels(const uint8_t *rgba, uint32_t width, uint32_t height, double s, double t, bool is_hdr) {
    const double x = (s - floor(s) + 1) * width - 0.5, y = (t - floor(t) + 1) * height - 0.5;
    clv_vec sum = V(0, 0, 0);
    for (size_t i = 0; i < 4; i++) {
        const size_t column = (size_t)x + i % 2, row = (size_t)y + i / 2;
        sum = clv_along(sum, texel_at(rgba + 4 * (row % height * width + column % width), is_hdr),
                        (1 - fabs(x - (double)column)) * (1 - fabs(y - (double)row)));
    }
    return sum;
}

static void shade(const uploads *frame, const clv_buffer_batch *batch, const uint32_t *index,
                  const double shares[3], buffer_sample *sample) {
    const clv_light_atlas *atlas = &frame->buffers->light;
    double light_s = 0, light_t = 0;
    for (int i = 0; i < 3; i++) {
        const clv_buffer_vertex *corner = &frame->buffers->vertices[index[i]];
        sample->s += shares[i] * corner->s;
        sample->t += shares[i] * corner->t;
        light_s += shares[i] * corner->light_s;
        light_t += shares[i] * corner->light_t;
        sample->normal = clv_along(sample->normal, clv_widen(corner->normal), shares[i]);
        sample->light = clv_along(sample->light, texel_at(corner->colour, false), shares[i]);
    }
    if (batch->light_page != CLV_NONE)
        sample->light =
            filter_pixels(frame->light + (size_t)4 * atlas->width * atlas->height * batch->light_page,
                          atlas->width, atlas->height, light_s, light_t, atlas->is_hdr);
    sample->light = clv_scale(sample->light, 1.0 / atlas->full_light);
}

buffer_sample sample_along(const uploads *frame, clv_vec from, clv_vec way) {
    buffer_sample best = {.distance = INFINITY};
    for (const clv_buffer_batch *batch = frame->batches; batch < frame->batches + frame->chosen.batch_count;
         batch++) {
        for (uint32_t at = 0; at < batch->index_count; at += 3) {
            const uint32_t *index = frame->indices + batch->first_index + at;
            clv_vec corners[3], point = V(0, 0, 0);
            for (int i = 0; i < 3; i++)
                corners[i] = clv_sub(clv_widen(frame->buffers->vertices[index[i]].position), from);
            /* All three are positive only where the ray sees it clockwise. */
            double shares[3];
            for (int i = 0; i < 3; i++)
                shares[i] = clv_dot(clv_cross(corners[(i + 1) % 3], corners[(i + 2) % 3]), way);
            const double sum = shares[0] + shares[1] + shares[2],
                         least = fmin(fmin(shares[0], shares[1]), shares[2]);
            if (least < 0 || sum <= 0) continue;
            for (int i = 0; i < 3; i++) point = clv_along(point, corners[i], shares[i] /= sum);
            const double distance = clv_dot(point, way);
            if (distance <= 0 || distance >= best.distance) continue;
            best = (buffer_sample){distance, least / sum, .material = batch->material};
            shade(frame, batch, index, shares, &best);
        }
    }
    return best;
}
