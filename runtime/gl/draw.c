/* One frame: the faces are sorted into passes without changing their order, and each pass is one call. */
#include "gl/renderer.h"

#include <math.h>
#include <string.h>

/* SPECIALS are fences and opaque liquids, which need the program that can discard and warp. */
typedef enum { WALLS, SPECIALS, SKY, SEE_THROUGH, PASSES } pass;

enum { MAX_SAMPLES = 16 };

/* The shaders count frames of animation in an int, and their % is undefined below zero. */
#define LATEST_SECONDS 1e8f

clv_draw_options clv_draw_defaults(void) {
    return (clv_draw_options){.brightness = 1, .anisotropy = 4};
}

static void set_poses(clv_renderer *renderer, const clv_frame *frame) {
    for (uint32_t model = 0; model < renderer->model_count; model++)
        renderer->poses[model] = (clv_gl_pose){.alpha = 1};
    for (uint32_t i = frame->prop_count; i--;) {
        const clv_prop *prop = &frame->props[i];
        if (prop->model < renderer->model_count)
            renderer->poses[prop->model] = (clv_gl_pose){
                prop->offset, 1 - fminf(fmaxf(prop->transparency, 0), 1), .alternate = prop->alternate};
    }
    renderer->gl.BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[CLV_POSE_BUFFER]);
    renderer->gl.BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(renderer->model_count * sizeof(clv_gl_pose)),
                            renderer->poses, GL_STREAM_DRAW);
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
        .anisotropy = fminf(fmaxf((float)options->anisotropy, 1), MAX_SAMPLES),
        .sharpness = options->pixelated,
        .texture_share = options->shading == CLV_SHADE_LIGHT_ONLY ? 0 : 1,
        .light_share = options->shading == CLV_SHADE_TEXTURES_ONLY ? 0 : 1,
        .texel_size = renderer->texel_size,
        .luxel_size = renderer->luxel_size,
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
    /* The data goes first: in OpenGL 3.3, BindBufferBase binds as much as the buffer holds by then. */
    renderer->gl.BindBuffer(GL_UNIFORM_BUFFER, renderer->buffers[CLV_UNIFORM_BUFFER]);
    renderer->gl.BufferData(GL_UNIFORM_BUFFER, sizeof values, &values, GL_STREAM_DRAW);
    renderer->gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->buffers[CLV_UNIFORM_BUFFER]);
}

static pass pass_of(const clv_renderer *renderer, const clv_atmosphere *atmosphere, const clv_gl_face *face) {
    if (face->surface == CLV_SURFACE_SKY) return SKY;
    if (renderer->poses[face->model].alpha < 1 ||
        (face->surface == CLV_SURFACE_LIQUID && atmosphere->liquid_alpha[face->liquid] < 1))
        return SEE_THROUGH;
    return face->surface == CLV_SURFACE_WALL ? WALLS : SPECIALS;
}

/* Appends the triangles of one pass's faces to the `used` indices, and returns how many there are then. */
static size_t list_triangles(clv_renderer *renderer, const clv_frame *frame, const clv_atmosphere *atmosphere,
                             pass wanted, bool backward, size_t used) {
    for (uint32_t i = 0; i < frame->face_count; i++) {
        const uint32_t index = frame->faces[backward ? frame->face_count - 1 - i : i];
        if (index >= renderer->face_count) continue;
        const clv_gl_face *face = &renderer->faces[index];
        if (pass_of(renderer, atmosphere, face) != wanted ||
            used + 3 * (size_t)face->vertex_count > renderer->index_capacity)
            continue;
        for (uint32_t corner = 2; corner < face->vertex_count; corner++) {
            renderer->indices[used++] = face->first_vertex;
            renderer->indices[used++] = face->first_vertex + corner - 1;
            renderer->indices[used++] = face->first_vertex + corner;
        }
    }
    return used;
}

/* A game shares the context, so nothing is taken to be at its default. */
static void bind(const clv_renderer *renderer) {
    const GladGLContext *gl = &renderer->gl;
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_LESS);
    gl->Enable(GL_CULL_FACE);
    gl->CullFace(GL_BACK);
    gl->FrontFace(GL_CW);
    gl->BlendEquation(GL_FUNC_ADD);
    gl->BindVertexArray(renderer->vertex_array);
    for (GLuint unit = 0; unit < CLV_UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(clv_unit_target(unit), renderer->textures[unit]);
        gl->BindSampler(unit, 0);
    }
}

static void set_blending(const GladGLContext *gl, bool see_through, bool shows_overdraw) {
    (see_through || shows_overdraw ? gl->Enable : gl->Disable)(GL_BLEND);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, shows_overdraw ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl->DepthMask(!see_through);
}

uint32_t clv_renderer_draw(clv_renderer *renderer, const clv_frame *frame, const clv_draw_options *options) {
    static const clv_program_kind programs[PASSES] = {CLV_PROGRAM_WALL, CLV_PROGRAM_SPECIAL, CLV_PROGRAM_SKY,
                                                      CLV_PROGRAM_SPECIAL};
    const GladGLContext *gl = &renderer->gl;
    const clv_atmosphere *atmosphere = frame->atmosphere ? frame->atmosphere : &renderer->atmosphere;
    set_poses(renderer, frame);
    set_uniforms(renderer, &frame->camera, atmosphere, options);
    bind(renderer);
    size_t starts[PASSES + 1] = {0};
    for (pass each = 0; each < PASSES; each++)
        starts[each + 1] = list_triangles(renderer, frame, atmosphere, each,
                                          each == SEE_THROUGH || options->back_to_front, starts[each]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(starts[PASSES] * sizeof *renderer->indices),
                   renderer->indices, GL_STREAM_DRAW);
    uint32_t calls = 0;
    for (pass each = 0; each < PASSES; each++) {
        if (starts[each] == starts[each + 1]) continue;
        set_blending(gl, each == SEE_THROUGH, options->shading == CLV_SHADE_OVERDRAW);
        gl->UseProgram(renderer->programs[programs[each]]);
        gl->DrawElements(
            GL_TRIANGLES, (GLsizei)(starts[each + 1] - starts[each]), GL_UNSIGNED_INT,
            (const void *)(starts[each] * sizeof(uint32_t))); /* NOLINT(performance-no-int-to-ptr) */
        calls++;
    }
    set_blending(gl, false, false);
    return calls;
}
