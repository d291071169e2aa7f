/* A list of faces, in a level of draw surfaces. They are grouped by batch. Opaque batches go first, in the
 * order of their nearest faces. Then comes the sky, and then the rest in the order of their sorts, each from
 * back to front. */
#include "geometry/vec.h"
#include "gl/renderer.h"
#include "shading/pass_values.h"

#include <string.h>

/* From EXT_texture_filter_anisotropic. */
enum { TEXTURE_MAX_ANISOTROPY = 0x84FE };

static double seconds_of(const clv_painter *paint) {
    return fmaxf(paint->atmosphere->seconds, 0);
}

static bool is_late(const clv_renderer *renderer, const clv_draw_batch *batch) {
    return batch->shader->sort > CLV_SORT_OPAQUE || !batch->passes.count ||
           !clv_pass_is_opaque(batch->passes.at) || renderer->poses[batch->model].alpha < 1;
}

static uint32_t batch_of(const clv_renderer *renderer, uint32_t face) {
    return face < renderer->level.face_count ? renderer->by_surfaces.face_batches[face] : CLV_NONE;
}

/* Lays out the runs and their order, and returns how many there are. A list that repeats faces is cut short
 * where the indices are full. */
static uint32_t count_runs(clv_renderer *renderer, const clv_face_list *list) {
    clv_surface_state *state = &renderer->by_surfaces;
    uint32_t count = 0, triangles = 0;
    memset(state->runs, 0, state->batches.count * sizeof *state->runs);
    for (uint32_t i = 0; i < list->count && triangles < renderer->level.index_count / 3; i++) {
        const uint32_t batch = batch_of(renderer, list->faces[i]);
        if (batch == CLV_NONE) continue;
        if (!state->runs[batch].count++) state->order[count++] = batch;
        triangles++;
    }
    for (uint32_t i = 0, first = 0; i < count; i++) {
        clv_batch_run *run = &state->runs[state->order[i]];
        run->first = first;
        run->is_late = is_late(renderer, &state->batches.at[state->order[i]]);
        first += run->count;
    }
    return count;
}

static void list_triangles(clv_renderer *renderer, const clv_face_list *list, bool back_to_front) {
    const clv_surface_state *state = &renderer->by_surfaces;
    size_t triangles = 0;
    for (uint32_t i = 0; i < list->count && triangles < renderer->level.index_count / 3; i++) {
        const uint32_t batch = batch_of(renderer, list->faces[i]);
        if (batch == CLV_NONE) continue;
        clv_batch_run *run = &state->runs[batch];
        const size_t place =
            run->first + (run->is_late || back_to_front ? run->count - 1 - run->filled : run->filled);
        memcpy(&renderer->indices[3 * place],
               &renderer->level.indices[renderer->level.faces[list->faces[i]].first_index],
               sizeof(uint32_t[3]));
        run->filled++;
        triangles++;
    }
    renderer->gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(triangles * sizeof(uint32_t[3])),
                            renderer->indices, GL_STREAM_DRAW);
}

/* ---- one batch ---- */

static void put(float out[3], clv_vec vector) {
    for (size_t i = 0; i < 3; i++) out[i] = (float)vector.at[i];
}

static clv_vec into_model(const clv_gl_pose *pose, clv_vec direction) {
    clv_vec local = {0};
    for (size_t row = 0; row < 3; row++)
        local = clv_along(local, clv_xyz(pose->rows[row][0], pose->rows[row][1], pose->rows[row][2]),
                          direction.at[row]);
    return local;
}

static void set_places(const clv_painter *paint, const clv_gl_pose *pose, clv_pass_values *values) {
    const clv_vec from_eye =
        clv_sub(clv_xyz(pose->rows[0][3], pose->rows[1][3], pose->rows[2][3]), paint->lens.eye);
    for (size_t column = 0; column < 3; column++)
        for (size_t row = 0; row < 3; row++) values->pose[4 * column + row] = pose->rows[row][column];
    put(&values->pose[12], from_eye);
    values->pose[15] = 1;
    put(values->local_eye, into_model(pose, clv_scale(from_eye, -1)));
    put(values->left, into_model(pose, paint->lens.left));
    put(values->up, into_model(pose, paint->lens.up));
    put(values->forward, into_model(pose, paint->lens.forward));
}

/* A fog with no side to be seen through is all around. */
static void set_fog(const clv_painter *paint, const clv_draw_batch *batch, clv_pass_values *values) {
    if (batch->fog.opaque_distance <= 0 || paint->options->shading != CLV_SHADE_FULL) return;
    const clv_plane side = {clv_widen(batch->fog_volume.normal), batch->fog_volume.dist};
    put(values->fog_plane, clv_scale(side.normal, -1));
    values->fog_plane[3] = (float)-clv_height(&side, paint->lens.eye);
    put(values->fog_depth, clv_scale(paint->lens.forward, 1 / batch->fog.opaque_distance));
}

static void set_shape(const GladGLContext *gl, const clv_shader *shader) {
    clv_enable_if(gl, GL_CULL_FACE, shader->sides != CLV_SHOW_BOTH);
    gl->CullFace(shader->sides == CLV_SHOW_BACK ? GL_FRONT : GL_BACK);
    clv_enable_if(gl, GL_POLYGON_OFFSET_FILL, shader->is_decal);
}

static void bind_stage(const clv_painter *paint, const clv_draw_batch *batch, const clv_look_stage *stage,
                       GLuint unit) {
    const clv_renderer *renderer = paint->renderer;
    const clv_surface_state *state = &renderer->by_surfaces;
    GLuint texture = state->white;
    uint32_t sampler = CLV_SAMPLER_CLAMPS | CLV_SAMPLER_LACKS_MIPMAPS;
    if (stage->is_lightmap) {
        if (batch->has_light_page && paint->options->shading != CLV_SHADE_TEXTURES_ONLY)
            texture = state->light;
    } else if (stage->frame_count) {
        const uint32_t image = clv_stage_frame(stage, seconds_of(paint));
        texture = image == CLV_NONE ? state->checker : state->images[image];
        sampler = (stage->clamps ? CLV_SAMPLER_CLAMPS : 0) |
                  (batch->shader->lacks_mipmaps ? CLV_SAMPLER_LACKS_MIPMAPS : 0) |
                  (paint->options->pixelated ? CLV_SAMPLER_PIXELATES : 0);
    }
    renderer->gl.ActiveTexture(GL_TEXTURE0 + unit);
    renderer->gl.BindTexture(GL_TEXTURE_2D, texture);
    renderer->gl.BindSampler(unit, renderer->samplers[sampler]);
}

/* A prop that is see-through mixes its opaque passes with what is behind them. */
static void set_blending(const clv_painter *paint, const clv_stage_pass *pass, float alpha) {
    static const GLenum factors[] = {GL_ZERO,      GL_ONE,
                                     GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                     GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                     GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA};
    const GladGLContext *gl = &paint->renderer->gl;
    const bool shows_overdraw = paint->options->shading == CLV_SHADE_OVERDRAW;
    clv_enable_if(gl, GL_BLEND, shows_overdraw || alpha < 1 || !clv_pass_is_opaque(pass));
    if (shows_overdraw) {
        gl->BlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    } else if (!clv_pass_is_opaque(pass)) {
        gl->BlendFuncSeparate(factors[pass->source], factors[pass->destination], GL_ZERO, GL_ONE);
    } else if (alpha < 1) {
        gl->BlendColor(0, 0, 0, alpha);
        gl->BlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
    }
    gl->DepthMask(pass->writes_depth);
    gl->DepthFunc(pass->needs_equal_depth ? GL_EQUAL : GL_LEQUAL);
}

static void set_pass(const clv_painter *paint, const clv_draw_batch *batch, const clv_stage_pass *pass,
                     clv_pass_values *values) {
    const clv_renderer *renderer = paint->renderer;
    const GladGLContext *gl = &renderer->gl;
    const bool is_lit = paint->options->shading != CLV_SHADE_TEXTURES_ONLY;
    for (uint32_t i = 0; i < pass->stage_count; i++) {
        values->stages[i] = clv_stage_values_at(&pass->stages[i], seconds_of(paint), is_lit);
        bind_stage(paint, batch, &pass->stages[i], i);
    }
    if (pass->features & CLV_PASS_SKY_BOX) {
        gl->ActiveTexture(GL_TEXTURE0 + CLV_PASS_SKY_UNIT);
        gl->BindTexture(GL_TEXTURE_CUBE_MAP, renderer->by_surfaces.sky_boxes[batch->texture]);
        gl->BindSampler(CLV_PASS_SKY_UNIT, 0);
    }
    clv_set_fogging(values, pass->fogging, batch->fog.colour);
    values->opaque = clv_pass_is_opaque(pass);
    /* What multiplies the framebuffer finds it lifted already. */
    values->lift =
        pass->source == CLV_BLEND_ONE || pass->source == CLV_BLEND_SRC_ALPHA ? paint->options->brightness : 1;
    clv_set_block(gl, CLV_PASS_BLOCK, renderer->buffers[CLV_PASS_BUFFER], values, sizeof *values);
    set_blending(paint, pass, batch->shader->is_sky ? 1 : renderer->poses[batch->model].alpha);
    gl->UseProgram(renderer->pass_programs[clv_pass_program(pass)]);
}

static void draw_batch(clv_painter *paint, const clv_face_list *list, uint32_t index) {
    const clv_renderer *renderer = paint->renderer;
    const clv_surface_state *state = &renderer->by_surfaces;
    const clv_draw_batch *batch = &state->batches.at[index];
    if (!clv_list_has_model(renderer, list, batch->model)) return;
    const clv_stage_passes passes =
        paint->options->shading == CLV_SHADE_LIGHT_ONLY ? batch->light_passes : batch->passes;
    clv_pass_values values = {.cloud_height = fmaxf(batch->shader->cloud_height, 1),
                              .page_size = {state->page_size[0], state->page_size[1]}};
    set_places(paint, &renderer->poses[batch->model], &values);
    clv_set_deforms(&values, batch->shader, seconds_of(paint));
    set_fog(paint, batch, &values);
    set_shape(&renderer->gl, batch->shader);
    for (uint32_t i = 0; i < passes.count; i++, paint->calls++) {
        const clv_stage_pass pass = list->has_lights ? clv_lit_pass(passes.at[i]) : passes.at[i];
        set_pass(paint, batch, &pass, &values);
        clv_draw_indices(&renderer->gl, (size_t)3 * state->runs[index].first,
                         (size_t)3 * state->runs[index].count);
    }
}

/* ---- the list ---- */

/* llvmpipe filters along a slant at up to ten times the cost, so there it takes more than the default to ask.
 */
static void set_anisotropy(clv_renderer *renderer, uint32_t asked) {
    if (renderer->is_llvmpipe && asked <= CLV_DEFAULT_ANISOTROPY) asked = 1;
    const float wanted = fminf(fmaxf((float)asked, 1), renderer->most_anisotropy);
    if (renderer->most_anisotropy <= 1 || wanted == renderer->anisotropy) return;
    renderer->anisotropy = wanted;
    for (uint32_t kind = 0; kind < CLV_SAMPLERS; kind++)
        if (!(kind & CLV_SAMPLER_LACKS_MIPMAPS))
            renderer->gl.SamplerParameterf(renderer->samplers[kind], TEXTURE_MAX_ANISOTROPY, wanted);
}

/* As in the engine, a sky is infinitely far and hides nothing. */
static void draw_skies(clv_painter *paint, const clv_face_list *list, uint32_t count) {
    const GladGLContext *gl = &paint->renderer->gl;
    const clv_surface_state *state = &paint->renderer->by_surfaces;
    while (count && !state->batches.at[state->order[count - 1]].shader->is_sky) count--;
    if (!count) return; /* as for nearly every prop, which then costs no query of the driver */
    GLdouble range[2] = {0, 1};
    gl->GetDoublev(GL_DEPTH_RANGE, range);
    gl->DepthRange(range[1], range[1]);
    for (uint32_t i = count; i--;)
        if (state->batches.at[state->order[i]].shader->is_sky) draw_batch(paint, list, state->order[i]);
    gl->DepthRange(range[0], range[1]);
}

bool clv_draw_surface_list(clv_painter *paint, const clv_face_list *list) {
    clv_renderer *renderer = paint->renderer;
    const GladGLContext *gl = &renderer->gl;
    const clv_surface_state *state = &renderer->by_surfaces;
    const bool backward = paint->options->back_to_front;
    const uint32_t count = count_runs(renderer, list);
    list_triangles(renderer, list, backward);
    set_anisotropy(renderer, paint->options->anisotropy);
    gl->PolygonOffset(-1, -2);
    for (uint32_t i = 0; i < count && list->phases & CLV_EARLY_FACES; i++) {
        const uint32_t batch = state->order[backward ? count - 1 - i : i];
        if (!state->runs[batch].is_late && !state->batches.at[batch].shader->is_sky)
            draw_batch(paint, list, batch);
    }
    if (list->phases & CLV_EARLY_FACES) draw_skies(paint, list, count);
    bool any_late = false;
    for (uint32_t batch = 0; batch < state->batches.count; batch++) {
        if (!state->runs[batch].is_late || state->batches.at[batch].shader->is_sky) continue;
        any_late = true;
        if (list->phases & CLV_LATE_FACES) draw_batch(paint, list, batch);
    }
    gl->Disable(GL_POLYGON_OFFSET_FILL);
    for (GLuint unit = 0; unit < CLV_MAX_STAGES; unit++) gl->BindSampler(unit, 0);
    return any_late;
}
