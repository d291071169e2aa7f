/* A frame: its uniforms and poses, and the order of its lists of faces. */
#include "geometry/basis.h"
#include "gl/renderer.h"
#include "view/props.h"

#include <math.h>
#include <string.h>

enum { MAX_SAMPLES = 16 };

/* The shaders count frames of animation in an int, and their % is undefined below zero. */
#define LATEST_SECONDS 1e8f

clv_draw_options clv_draw_defaults(void) {
    return (clv_draw_options){.brightness = 1, .anisotropy = CLV_DEFAULT_ANISOTROPY};
}

static void set_uniforms(const clv_painter *paint) {
    const clv_renderer *renderer = paint->renderer;
    const clv_atmosphere *atmosphere = paint->atmosphere;
    const clv_draw_options *options = paint->options;
    const bool foggy = options->shading == CLV_SHADE_FULL;
    const float density = foggy ? atmosphere->fog_density / 64 : 0;
    clv_uniforms values = {
        .eye = clv_narrow(paint->lens.eye),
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
    memcpy(values.matrix, paint->lens.matrix, sizeof values.matrix);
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

static bool draw_list(clv_painter *paint, clv_face_list list, const clv_point_light *own_light) {
    list.has_lights = clv_set_lights(paint, own_light);
    return (paint->renderer->by_surfaces.face_batches ? clv_draw_surface_list : clv_draw_face_list)(paint,
                                                                                                    &list);
}

/* ---- props ---- */

/* A model has one pose in the frame's own list. Returns whether any is drawn apart from that. */
static bool set_poses(clv_renderer *renderer, const clv_frame *frame) {
    for (uint32_t i = 0; i < renderer->level.model_count; i++) {
        clv_model_state *model = &renderer->models[i];
        model->has_prop = model->is_apart = model->is_listed = model->has_late_faces = false;
        renderer->poses[i] = model->resting;
    }
    bool any_apart = false;
    for (uint32_t i = 0; i < frame->prop_count; i++) {
        const clv_prop *prop = &frame->props[i];
        if (prop->model >= renderer->level.model_count) continue;
        clv_model_state *model = &renderer->models[prop->model];
        model->is_apart = model->has_prop || prop->has_light || !clv_prop_has_place(prop);
        model->has_prop = true;
        any_apart |= model->is_apart;
        if (!model->is_apart)
            renderer->poses[prop->model] = clv_posed_as(&renderer->level.models[prop->model], prop);
    }
    return any_apart;
}

static void find_listed_models(clv_renderer *renderer, const clv_frame *frame) {
    const clv_buffers *level = &renderer->level;
    for (uint32_t i = 0; i < frame->face_count; i++) {
        const uint32_t batch =
            frame->faces[i] < level->face_count ? level->faces[frame->faces[i]].batch : CLV_NONE;
        if (batch != CLV_NONE) renderer->models[level->batches[batch].model].is_listed = true;
    }
}

/* Its model's state, or NULL for a prop that is not drawn apart. */
static clv_model_state *model_apart(const clv_renderer *renderer, const clv_prop *prop) {
    if (prop->model >= renderer->level.model_count || !clv_prop_has_place(prop)) return NULL;
    clv_model_state *model = &renderer->models[prop->model];
    return model->is_apart && model->is_listed ? model : NULL;
}

static clv_bounds bounds_of(const clv_model_state *model, const clv_prop *prop) {
    const clv_basis basis = clv_basis_at(prop->offset, prop->angles);
    return clv_bounds_out(&basis, clv_widen_box(model->info.bounds));
}

static void draw_prop(clv_painter *paint, const clv_prop *prop, uint32_t phases) {
    clv_renderer *renderer = paint->renderer;
    clv_model_state *model = model_apart(renderer, prop);
    if (!model ||
        !clv_lens_may_see(&paint->lens, clv_bounds_padded(bounds_of(model, prop), CLV_DEFORM_REACH)))
        return;
    renderer->poses[prop->model] = clv_posed_as(&renderer->level.models[prop->model], prop);
    const clv_face_list list = {renderer->every_face + model->info.first_face, model->info.face_count,
                                prop->model, .phases = phases};
    model->has_late_faces |= draw_list(paint, list, prop->has_light ? &prop->light : NULL);
}

/* A prop's place in the order from far to near, which rises and has no ties. 0 for one with nothing late. */
static uint64_t late_key(const clv_painter *paint, const clv_frame *frame, uint32_t index) {
    const clv_prop *prop = &frame->props[index];
    const clv_model_state *model = model_apart(paint->renderer, prop);
    if (!model || !model->has_late_faces) return 0;
    const clv_bounds bounds = bounds_of(model, prop);
    const clv_vec sight = clv_sub(clv_bounds_centre(&bounds), paint->lens.eye);
    const double distance =
        paint->lens.is_parallel ? fabs(clv_dot(sight, paint->lens.forward)) : clv_length(sight);
    return (uint64_t)clv_falling_key(distance) << 32 | index;
}

/* With no memory for a list of them all, each look through the props finds the next few. */
static void draw_late_props(clv_painter *paint, const clv_frame *frame) {
    enum { AT_ONCE = 128 };
    uint64_t keys[AT_ONCE + 1];
    for (uint64_t last = 0;; last = keys[AT_ONCE - 1]) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < frame->prop_count; i++) {
            const uint64_t key = late_key(paint, frame, i);
            if (key <= last) continue;
            uint32_t place = count;
            for (; place && keys[place - 1] > key; place--) keys[place] = keys[place - 1];
            keys[place] = key;
            count += count < AT_ONCE;
        }
        for (uint32_t i = 0; i < count; i++)
            draw_prop(paint, &frame->props[(uint32_t)keys[i]], CLV_LATE_FACES);
        if (count < AT_ONCE) return;
    }
}

uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_frame *frame, const clv_draw_options *options) {
    clv_painter paint = {renderer, frame->atmosphere ? frame->atmosphere : &renderer->atmosphere, options,
                         .lens = clv_lens_of(&frame->camera)};
    set_usual_state(renderer);
    if (!renderer->level.model_count || !paint.lens.is_valid) return 0;
    if (paint.lens.is_mirrored) renderer->gl.FrontFace(GL_CCW);
    const bool any_apart = set_poses(renderer, frame);
    set_uniforms(&paint);
    clv_choose_lights(&paint, frame);
    if (!renderer->by_surfaces.face_batches) clv_bind_faces(renderer);
    if (any_apart) find_listed_models(renderer, frame);
    for (uint32_t i = 0; any_apart && i < frame->prop_count; i++)
        draw_prop(&paint, &frame->props[i], CLV_EARLY_FACES);
    draw_list(&paint,
              (clv_face_list){frame->faces, frame->face_count, CLV_NONE,
                              .phases = CLV_EARLY_FACES | CLV_LATE_FACES},
              NULL);
    if (any_apart) draw_late_props(&paint, frame);
    set_usual_state(renderer);
    return paint.calls;
}
