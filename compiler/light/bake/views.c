#include "light/bake/views.h"

#include "light/bake/minimum.h"

/* A mottle is added to a minimum, which this stands for. */
#define FAINT_MINIMUM 1.0f

vec8 CLV_WIDE(clv_emitted_light)(const clv_lighting *job, uint32_t face, vec8 light) {
    const clv_vec3 albedo = clv_face_albedo(job, face);
    return (vec8){light.x * albedo.x, light.y * albedo.y, light.z * albedo.z};
}

vec8 CLV_WIDE(clv_surface_view)(const clv_lighting *job, const clv_light_buffer *buffer, uint32_t packet) {
    const clv_light_view view = job->context->options->light.view;
    if (view == CLV_VIEW_MOTTLE)
        return CLV_WIDE(clv_mottled)((clv_vec3){FAINT_MINIMUM, FAINT_MINIMUM, FAINT_MINIMUM},
                                     &buffer->points[packet]);
    const vec8 normals = buffer->normals[packet];
    vec8 shown = {clv_abs8(normals.x), clv_abs8(normals.y), clv_abs8(normals.z)};
    if (view == CLV_VIEW_DIRT)
        shown.x = shown.y = shown.z = CLV_WIDE(clv_dirt_factor)(buffer, packet, job->settings.dirt);
    if (view == CLV_VIEW_OCCLUDED)
        shown =
            select3(mask_of(buffer->open[packet]), splat3((clv_vec3){0, 1, 0}), splat3((clv_vec3){1, 0, 0}));
    return scaled8(shown, clv_splat(CLV_FULL_LIGHT));
}
