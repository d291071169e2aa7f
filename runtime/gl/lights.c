/* Moving lights, and props that have a light of their own. These have programs of their own, so that a frame
 * with neither pays nothing for them. */
#include "gl/renderer.h"
#include "view/props.h"

#include <float.h>

static bool need_pass_programs(clv_renderer *renderer, clv_stage_passes passes, clv_error *error) {
    for (uint32_t i = 0; i < passes.count; i++) {
        const clv_stage_pass lit = clv_lit_pass(passes.at[i]);
        if (!clv_need_pass_program(&renderer->gl, &lit, &renderer->pass_programs[clv_pass_program(&lit)],
                                   error))
            return false;
    }
    return true;
}

bool clv_renderer_prepare_lights(clv_renderer *renderer, clv_error *error) {
    const clv_surface_state *state = &renderer->by_surfaces;
    bool done = true;
    for (clv_face_program kind = CLV_PROGRAM_LIT_WALL;
         done && !state->face_batches && kind < CLV_FACE_PROGRAMS; kind++)
        done = clv_need_face_program(&renderer->gl, kind, &renderer->face_programs[kind], error);
    for (uint32_t i = 0; done && i < state->batches.count; i++)
        done = need_pass_programs(renderer, state->batches.at[i].passes, error) &&
               need_pass_programs(renderer, state->batches.at[i].light_passes, error);
    renderer->lights = done ? CLV_LIGHTS_READY : CLV_LIGHTS_FAILED;
    return done;
}

void clv_choose_lights(clv_painter *paint, const clv_frame *frame) {
    clv_light_values *values = &paint->lights;
    double gaps[CLV_MAX_MOVING_LIGHTS] = {0}; /* from the eye to the edge of each one's reach */
    values->handedness = paint->lens.is_mirrored ? -1 : 1;
    for (uint32_t i = 0; i < frame->light_count; i++) {
        const clv_moving_light *light = &frame->lights[i];
        const clv_vec origin = clv_widen(light->origin), from_eye = clv_sub(origin, paint->lens.eye);
        if (!clv_light_shines(light) ||
            !clv_lens_may_see(&paint->lens,
                              clv_bounds_padded((clv_bounds){origin, origin}, fminf(light->radius, FLT_MAX))))
            continue;
        const double gap = clv_length(from_eye) - light->radius;
        int32_t slot = values->count;
        if (slot < CLV_MAX_MOVING_LIGHTS) {
            values->count++;
        } else {
            slot = 0;
            for (int32_t other = 1; other < CLV_MAX_MOVING_LIGHTS; other++)
                if (gaps[other] > gaps[slot]) slot = other;
            if (gap >= gaps[slot]) continue;
        }
        gaps[slot] = gap;
        values->moving[slot].from_eye = clv_narrow(from_eye);
        values->moving[slot].per_radius = 1 / fmaxf(light->radius, FLT_MIN);
        values->moving[slot].colour = light->colour;
    }
}

static clv_vec3 or_zero(clv_vec3 v) {
    return clv_is_finite(v) ? v : (clv_vec3){0};
}

bool clv_set_lights(clv_painter *paint, const clv_point_light *own) {
    clv_renderer *renderer = paint->renderer;
    if ((!own && !paint->lights.count) || paint->options->shading == CLV_SHADE_TEXTURES_ONLY) return false;
    if (renderer->lights == CLV_LIGHTS_UNTRIED) clv_renderer_prepare_lights(renderer, NULL);
    if (renderer->lights != CLV_LIGHTS_READY) return false;
    clv_light_values values = paint->lights;
    values.baked_share = own ? 0 : 1;
    if (own) {
        values.ambient = or_zero(own->ambient);
        values.directed = or_zero(own->directed);
        values.direction = or_zero(own->direction);
    }
    clv_set_block(&renderer->gl, CLV_LIGHTS_BLOCK, renderer->buffers[CLV_LIGHTS_BUFFER], &values,
                  sizeof values);
    return true;
}
