#ifndef CLV_SHADERS_H
#define CLV_SHADERS_H

#include <cleave/types.h>

#include <glad/gl.h>

enum { CLV_TEXTURE_UNIT, CLV_LIGHTMAP_UNIT };

/* The vertex attributes are clv_gl_vertex's members, in order. */
typedef struct {
    GLuint name;
    GLint matrix, eye; /* uniforms */
} clv_program;

/* Faces with holes have a program of their own, since discarding turns off early depth tests. */
bool clv_program_build(const GladGLContext *gl, bool with_holes, uint32_t page_size, clv_program *program,
                       clv_error *error);

#endif
