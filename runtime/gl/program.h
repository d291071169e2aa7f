/* Compiling and linking GLSL. */
#ifndef CLV_GL_PROGRAM_H
#define CLV_GL_PROGRAM_H

#include <cleave/types.h>

#include <glad/gl.h>

/* Links a program whose two stages each start with `preamble`. Delete it even after a failure. */
bool clv_program_link(const GladGLContext *gl, const char *preamble, const char *vertex_source,
                      const char *fragment_source, GLuint *program, clv_error *error);

#endif
