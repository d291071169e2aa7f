/* What every frame starts and ends with. */
#include "gl/renderer.h"

#include <math.h>
#include <string.h>

enum { MAX_SAMPLES = 16 };

/* The shaders count frames of animation in an int, and their % is undefined below zero. */
#define LATEST_SECONDS 1e8f

clv_draw_options clv_draw_defaults(void) {
    return (clv_draw_options){.brightness = 1, .anisotropy = CLV_DEFAULT_ANISOTROPY};
}

/* Of props that share a model, the first counts. */
static void set_poses(clv_renderer *renderer, const clv_frame *frame) {
    memcpy(renderer->poses, renderer->resting_poses, renderer->model_count * sizeof *renderer->poses);
    for (uint32_t i = frame->prop_count; i--;) {
        const clv_prop *prop = &frame->props[i];
        if (prop->model < renderer->model_count)
            renderer->poses[prop->model] = clv_posed_as(renderer->resting_poses[prop->model], prop);
    }
}

static void set_uniforms(const clv_renderer *renderer, const clv_camera *camera,
                         const clv_atmosphere *atmosphere, const clv_draw_options *options) {
    const bool foggy = options->shading == CLV_SHADE_FULL;
    const float density = foggy ? atmosphere->fog_density / 64 : 0;
    clv_uniforms values = {
        .eye = camera->eye,
        .seconds = fminf(fmaxf(atmosphere->seconds, 0), LATEST_SECONDS),
        .fog_exponent = -density * density * (float)M_LOG2E,
        .sky_fog = foggy ? atmosphere->sky_fog : 0,
        .brightness = options->brightness,
        .frames_a_second = renderer->by_faces.frames_a_second,
        .anisotropy = fminf(fmaxf((float)options->anisotropy, 1), MAX_SAMPLES),
        .sharpness = options->pixelated,
        .texture_share = options->shading == CLV_SHADE_LIGHT_ONLY ? 0 : 1,
        .light_share = options->shading == CLV_SHADE_TEXTURES_ONLY ? 0 : 1,
        .texel_size = renderer->by_faces.texel_size,
        .luxel_size = renderer->by_faces.luxel_size,
    };
    clv_camera centred = *camera;
    centred.eye = (clv_vec3){0};
    clv_camera_matrix(&centred, values.matrix);
    memcpy(values.styles, atmosphere->styles, sizeof values.styles);
    memcpy(values.liquid_alpha, atmosphere->liquid_alpha, sizeof values.liquid_alpha);
    memcpy(values.fog_colour, atmosphere->fog_colour, sizeof values.fog_colour);
    if (options->shading == CLV_SHADE_OVERDRAW)
        memcpy(values.overdraw_step, (const float[]){64 / 255.0f, 24 / 255.0f, 8 / 255.0f, 1},
               sizeof values.overdraw_step);
    clv_set_block(&renderer->gl, CLV_FRAME_BLOCK, renderer->buffers[CLV_UNIFORM_BUFFER], &values,
                  sizeof values);
}

/* A game shares the context, so nothing is taken to be at its default. */
static void set_usual_state(const clv_renderer *renderer) {
    const GladGLContext *gl = &renderer->gl;
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LESS);
    gl->DepthMask(GL_TRUE);
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CW);
    gl->Disable(GL_BLEND);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BindVertexArray(renderer->vertex_array);
}

uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_frame *frame, const clv_draw_options *options) {
    const clv_atmosphere *atmosphere = frame->atmosphere ? frame->atmosphere : &renderer->atmosphere;
    set_usual_state(renderer);
    if (!renderer->model_count) return 0; /* the last upload failed */
    set_poses(renderer, frame);
    set_uniforms(renderer, &frame->camera, atmosphere, options);
    const uint32_t calls = (renderer->by_surfaces.faces ? clv_draw_surface_frame : clv_draw_face_frame)(
        renderer, frame, atmosphere, options);
    set_usual_state(renderer);
    return calls;
}
