/* A list of faces, in a level that has no draw surfaces. They are sorted into passes without changing their
 * order, and each pass is one call. */
#include "gl/renderer.h"

#include <string.h>

/* SPECIALS are fences, opaque liquids and what flows, which need the program that can discard and warp. */
typedef enum { WALLS, SPECIALS, SKY, SEE_THROUGH, PASSES } pass;

static pass pass_of(const clv_painter *paint, const clv_buffer_batch *batch) {
    const clv_buffer_material *material = &paint->renderer->level.materials[batch->material];
    if (material->surface == CLV_SURFACE_SKY) return SKY;
    if (clv_pose_is_blended(&paint->renderer->poses[batch->model]) || material->alpha < 1 ||
        (material->surface == CLV_SURFACE_LIQUID && paint->atmosphere->liquid_alpha[material->liquid] < 1))
        return SEE_THROUGH;
    return material->surface == CLV_SURFACE_WALL && material->flow == 0 && material->warp[0] == 0 ? WALLS
                                                                                                  : SPECIALS;
}

/* Gives each batch its pass, or PASSES where it is not of the list. Returns a bit for each pass in use. */
static uint32_t sort_batches(const clv_painter *paint, const clv_face_list *list) {
    const clv_buffers *level = &paint->renderer->level;
    uint8_t *passes = paint->renderer->by_faces.passes;
    uint32_t used = 0;
    memset(passes, PASSES, level->batch_count);
    for (uint32_t model = 0; model < level->model_count; model++) {
        if (!clv_list_has_model(paint->renderer, list, model)) continue;
        const clv_buffer_model *own = &level->models[model];
        for (uint32_t batch = own->first_batch; batch < own->first_batch + own->batch_count; batch++) {
            passes[batch] = (uint8_t)pass_of(paint, &level->batches[batch]);
            used |= 1u << passes[batch];
        }
    }
    return used;
}

/* Appends the triangles of one pass's faces to the `used` indices, and returns how many there are then. */
static size_t list_triangles(clv_renderer *renderer, const clv_face_list *list, pass wanted, bool backward,
                             size_t used) {
    const clv_buffers *level = &renderer->level;
    for (uint32_t i = 0; i < list->count; i++) {
        const uint32_t index = list->faces[backward ? list->count - 1 - i : i];
        if (index >= level->face_count) continue;
        const clv_buffer_face *face = &level->faces[index];
        if (face->batch == CLV_NONE || renderer->by_faces.passes[face->batch] != wanted ||
            used + face->index_count > level->index_count)
            continue;
        memcpy(renderer->indices + used, level->indices + face->first_index,
               face->index_count * sizeof(uint32_t));
        used += face->index_count;
    }
    return used;
}

void clv_bind_faces(const clv_renderer *renderer) {
    static const GLenum targets[CLV_UNITS] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER,
                                              GL_TEXTURE_BUFFER, GL_TEXTURE_CUBE_MAP};
    const GladGLContext *gl = &renderer->gl;
    gl->BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[CLV_POSE_BUFFER]);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(renderer->level.model_count * sizeof(clv_gl_pose)),
                   renderer->poses, GL_STREAM_DRAW);
    for (GLuint unit = 0; unit < (renderer->by_faces.has_sky_box ? CLV_UNITS : CLV_SKY_UNIT); unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(targets[unit], renderer->textures[unit]);
        gl->BindSampler(unit, 0);
    }
}

/* The programs multiply their colours by their alpha, so that one blend serves glass and what adds light. */
static void set_blending(const GladGLContext *gl, bool see_through, bool shows_overdraw) {
    clv_enable_if(gl, GL_BLEND, see_through || shows_overdraw);
    gl->BlendFuncSeparate(GL_ONE, shows_overdraw ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    gl->DepthMask(!see_through);
}

static clv_face_program program_of(const clv_renderer *renderer, pass kind, bool has_lights) {
    if (kind == SKY) return renderer->by_faces.has_sky_box ? CLV_PROGRAM_SKY_BOX : CLV_PROGRAM_SKY;
    if (kind == WALLS) return has_lights ? CLV_PROGRAM_LIT_WALL : CLV_PROGRAM_WALL;
    return has_lights ? CLV_PROGRAM_LIT_SPECIAL : CLV_PROGRAM_SPECIAL;
}

bool clv_draw_face_list(clv_painter *paint, const clv_face_list *list) {
    clv_renderer *renderer = paint->renderer;
    const GladGLContext *gl = &renderer->gl;
    const uint32_t used = sort_batches(paint, list);
    size_t starts[PASSES + 1] = {0};
    for (pass each = 0; each < PASSES; each++) {
        const bool is_late = each == SEE_THROUGH;
        starts[each + 1] =
            used >> each & 1 && list->phases & (is_late ? CLV_LATE_FACES : CLV_EARLY_FACES)
                ? list_triangles(renderer, list, each, is_late || paint->options->back_to_front, starts[each])
                : starts[each];
    }
    if (list->model != CLV_NONE)
        gl->BufferSubData(GL_TEXTURE_BUFFER, (GLintptr)(list->model * sizeof(clv_gl_pose)),
                          sizeof(clv_gl_pose), &renderer->poses[list->model]);
    gl->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(starts[PASSES] * sizeof *renderer->indices),
                   renderer->indices, GL_STREAM_DRAW);
    for (pass each = 0; each < PASSES; each++) {
        if (starts[each] == starts[each + 1]) continue;
        set_blending(gl, each == SEE_THROUGH, paint->options->shading == CLV_SHADE_OVERDRAW);
        gl->UseProgram(renderer->face_programs[program_of(renderer, each, list->has_lights)]);
        clv_draw_indices(gl, starts[each], starts[each + 1] - starts[each]);
        paint->calls++;
    }
    return used >> SEE_THROUGH & 1;
}
