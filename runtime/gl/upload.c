#include "gl/upload.h"

#include "base/error.h"
#include "level/level.h"
#include "render/bitmaps.h"

uint32_t clv_driver_limit(const GladGLContext *gl, GLenum name) {
    GLint most = 0;
    gl->GetIntegerv(name, &most);
    return (uint32_t)most;
}

/* A driver has a flag for each kind, and one that
 * has lost its context may never stop reporting that. */
bool clv_take_errors(const GladGLContext *gl) {
    enum { MAX_FLAGS = 16 };
    uint32_t count = 0;
    while (count < MAX_FLAGS && gl->GetError() != GL_NO_ERROR) count++;
    return count > 0;
}

bool clv_driver_had_room(const clv_uploader *job, const char *what) {
    return !clv_take_errors(&job->renderer->gl) || CLV_FAIL(job->error, CLV_ERROR_OPENGL, job->level->name, 0,
                                                            "the OpenGL driver has no room for its %s", what);
}

bool clv_build_buffers(clv_uploader *job, clv_buffer_store *store) {
    const clv_buffer_options options = {job->palette, job->looks, .hdr = true};
    return clv_buffers_build(&job->renderer->arena, &job->scratch, job->level, &options, store, job->error);
}

bool clv_upload_vertices(const clv_uploader *job, const clv_buffers *buffers) {
    /* At locations from 0 on. Whole numbers stay whole. */
    static const struct {
        GLint size;
        GLenum type;
        size_t offset;
    } attributes[] = {
        {3, GL_FLOAT, offsetof(clv_buffer_vertex, position)},
        {3, GL_FLOAT, offsetof(clv_buffer_vertex, normal)},
        {2, GL_FLOAT, offsetof(clv_buffer_vertex, s)},
        {2, GL_FLOAT, offsetof(clv_buffer_vertex, light_s)},
        {4, GL_UNSIGNED_BYTE, offsetof(clv_buffer_vertex, colour)},
        {4, GL_UNSIGNED_BYTE, offsetof(clv_buffer_vertex, styles)},
        {4, GL_UNSIGNED_SHORT, offsetof(clv_buffer_vertex, light_page)},
        {2, GL_UNSIGNED_INT, offsetof(clv_buffer_vertex, material)},
    };
    const size_t size = sizeof *buffers->vertices;
    const clv_renderer *renderer = job->renderer;
    const GladGLContext *gl = &renderer->gl;
    gl->BindVertexArray(renderer->vertex_array);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->buffers[CLV_INDEX_BUFFER]);
    gl->BindBuffer(GL_ARRAY_BUFFER, renderer->buffers[CLV_VERTEX_BUFFER]);
    gl->BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(buffers->vertex_count * size), buffers->vertices,
                   GL_STATIC_DRAW);
    for (GLuint i = 0; i < CLV_COUNT_OF(attributes); i++) {
        const void *offset = (const void *)attributes[i].offset; /* NOLINT(performance-no-int-to-ptr) */
        gl->EnableVertexAttribArray(i);
        if (attributes[i].type == GL_FLOAT)
            gl->VertexAttribPointer(i, attributes[i].size, GL_FLOAT, GL_FALSE, (GLsizei)size, offset);
        else
            gl->VertexAttribIPointer(i, attributes[i].size, attributes[i].type, (GLsizei)size, offset);
    }
    return clv_driver_had_room(job, "vertices");
}

/* A box that is too large for the driver is shrunk. */
bool clv_upload_sky_box(clv_uploader *job, const clv_sky_box *box, GLuint texture) {
    const GladGLContext *gl = &job->renderer->gl;
    const uint32_t wanted = clv_sky_box_size(job->looks, box);
    const uint32_t most = clv_driver_limit(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE),
                   size = wanted < most ? wanted : most;
    const clv_mark mark = clv_arena_mark(&job->scratch);
    uint8_t *rgba = CLV_ALLOC(&job->scratch, uint8_t, (size_t)4 * size * size);
    if (!rgba) return CLV_OUT_OF_MEMORY(job->error, job->level->name);
    gl->BindTexture(GL_TEXTURE_CUBE_MAP, texture);
    clv_filter_without_mipmaps(gl, GL_TEXTURE_CUBE_MAP);
    for (uint32_t face = 0; face < CLV_SKY_SIDES; face++) {
        clv_paint_sky_face(job->looks, box, face, size, rgba);
        gl->TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGBA8, (GLsizei)size, (GLsizei)size, 0,
                       GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    }
    clv_arena_rewind(&job->scratch, mark);
    return clv_driver_had_room(job, "sky box");
}

void clv_filter_without_mipmaps(const GladGLContext *gl, GLenum target) {
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}
