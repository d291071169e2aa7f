/* A frame of a level of faces. They are sorted into passes without changing their order, and each pass is one
 * call. */
#include "gl/renderer.h"

/* SPECIALS are fences, opaque liquids and what flows, which need the program that can discard and warp. */
typedef enum { WALLS, SPECIALS, SKY, SEE_THROUGH, PASSES } pass;

static pass pass_of(const clv_renderer *renderer, const clv_atmosphere *atmosphere, const clv_gl_face *face) {
    if (face->surface == CLV_SURFACE_SKY) return SKY;
    if (clv_pose_is_blended(&renderer->poses[face->model]) || face->is_translucent ||
        (face->surface == CLV_SURFACE_LIQUID && atmosphere->liquid_alpha[face->liquid] < 1))
        return SEE_THROUGH;
    return face->surface == CLV_SURFACE_WALL && !face->moves ? WALLS : SPECIALS;
}

/* Appends the triangles of one pass's faces to the `used` indices, and returns how many there are then. */
static size_t list_triangles(clv_renderer *renderer, const clv_frame *frame, const clv_atmosphere *atmosphere,
                             pass wanted, bool backward, size_t used) {
    for (uint32_t i = 0; i < frame->face_count; i++) {
        const uint32_t index = frame->faces[backward ? frame->face_count - 1 - i : i];
        if (index >= renderer->face_count) continue;
        const clv_gl_face *face = &renderer->by_faces.faces[index];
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

static void bind(const clv_renderer *renderer) {
    static const GLenum targets[CLV_UNITS] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BUFFER,
                                              GL_TEXTURE_BUFFER, GL_TEXTURE_CUBE_MAP};
    const GladGLContext *gl = &renderer->gl;
    gl->BindBuffer(GL_TEXTURE_BUFFER, renderer->buffers[CLV_POSE_BUFFER]);
    gl->BufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(renderer->model_count * sizeof(clv_gl_pose)),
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

uint32_t clv_draw_face_frame(clv_renderer *renderer, const clv_frame *frame, const clv_atmosphere *atmosphere,
                             const clv_draw_options *options) {
    const clv_face_program programs[PASSES] = {
        CLV_PROGRAM_WALL, CLV_PROGRAM_SPECIAL,
        renderer->by_faces.has_sky_box ? CLV_PROGRAM_SKY_BOX : CLV_PROGRAM_SKY, CLV_PROGRAM_SPECIAL};
    const GladGLContext *gl = &renderer->gl;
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
        gl->UseProgram(renderer->face_programs[programs[each]]);
        clv_draw_indices(gl, starts[each], starts[each + 1] - starts[each]);
        calls++;
    }
    return calls;
}
