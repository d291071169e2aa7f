/* The state that renderer.c sets up and draw.c uses. */
#ifndef CLV_GL_RENDERER_H
#define CLV_GL_RENDERER_H

#include "gl/shaders.h"
#include "render/vertex_buffer.h"

#include <cleave/gl.h>

enum {
    CLV_VERTEX_BUFFER,
    CLV_INDEX_BUFFER,
    CLV_MATERIAL_BUFFER,
    CLV_POSE_BUFFER,
    CLV_UNIFORM_BUFFER,
    CLV_BUFFERS
};

struct clv_renderer {
    clv_arena arena;
    clv_mark before_level;
    uint64_t materials_hash; /* of those that are uploaded, or 0 */
    GladGLContext gl;
    GLuint programs[CLV_PROGRAMS], vertex_array, buffers[CLV_BUFFERS], textures[CLV_UNITS];
    float texel_size, luxel_size; /* as shares of a page */
    clv_atmosphere atmosphere;
    const clv_gl_face *faces;
    uint32_t face_count, model_count;

    /* Working memory for a frame. */
    clv_gl_pose *poses;
    uint32_t *indices; /* room for every face once */
    size_t index_capacity;
};

static inline GLenum clv_unit_target(GLuint unit) {
    return unit < CLV_MATERIAL_UNIT ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_BUFFER;
}

#endif
