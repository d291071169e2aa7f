#include "export/light.h"

#include "base/text.h"
#include "geometry/elementary.h"
#include "support/png_writer.h"
#include "support/srgb.h"

double clv_linear_light(const clv_export_job *job, uint8_t byte) {
    return byte ? clv_power((float)byte / (float)job->buffers->light.full_light, 2.2f) : 0;
}

uint8_t *clv_page_at_start(const clv_export_job *job, clv_arena *arena, uint32_t page) {
    const clv_light_atlas *atlas = &job->buffers->light;
    const clv_atmosphere atmosphere = clv_level_atmosphere(job->level);
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, (size_t)4 * atlas->width * atlas->height);
    if (rgba) clv_buffers_mix_light(job->buffers, page, &atmosphere, NULL, rgba);
    return rgba;
}

void clv_add_lightmap(clv_export_job *job, uint32_t page) {
    clv_export_mesh *mesh = &job->mesh;
    const bool is_black = page == CLV_NONE;
    const uint32_t width = is_black ? 1 : job->buffers->light.width,
                   height = is_black ? 1 : job->buffers->light.height;
    const size_t count = (size_t)width * height;
    mesh->light_strength = clv_linear_light(job, UINT8_MAX);
    double linear[UINT8_MAX + 1];
    uint8_t encoded[UINT8_MAX + 1];
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        linear[byte] = clv_linear_light(job, (uint8_t)byte);
        encoded[byte] = clv_srgb_byte(linear[byte] / mesh->light_strength);
    }
    clv_arena scratch = {0};
    const uint8_t *luxel =
        is_black ? CLV_ZEROED(&scratch, uint8_t, 4) : clv_page_at_start(job, &scratch, page);
    uint8_t *rgb = CLV_ALLOC(&scratch, uint8_t, 3 * count), *grey = CLV_ALLOC(&scratch, uint8_t, count);
    for (size_t i = 0; i < count && !scratch.exhausted; i++, luxel += 4) {
        for (size_t channel = 0; channel < 3; channel++) rgb[3 * i + channel] = encoded[luxel[channel]];
        const double luminance =
            0.2126 * linear[luxel[0]] + 0.7152 * linear[luxel[1]] + 0.0722 * linear[luxel[2]];
        grey[i] = (uint8_t)lround(UINT8_MAX * clv_min(luminance, 1));
    }
    const char *number = is_black ? "black" : clv_text_format(&mesh->arena, "%u", page);
    for (uint32_t twin = 0; twin < 2 && number && !scratch.exhausted; twin++) {
        const clv_export_image image = {
            clv_text_format(&mesh->arena, "%s.%s", twin ? "occlusion" : "lightmap", number),
            clv_png(&mesh->arena, width, height, twin ? 1 : 3, twin ? grey : rgb), CLV_IMAGE_PAGE};
        CLV_PUSH(&mesh->arena, mesh->images, image);
    }
    clv_arena_retire(&scratch, &mesh->arena);
}
