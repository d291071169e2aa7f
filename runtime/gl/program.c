#include "gl/program.h"

#include "base/error.h"

static bool attach(const GladGLContext *gl, GLuint program, GLenum stage, const char *preamble,
                   const char *source, clv_error *error) {
    const char *const pieces[] = {"#version 330 core\n", preamble, source};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 3, pieces, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[512] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "the OpenGL driver refused a shader: %s", log);
}

bool clv_program_link(const GladGLContext *gl, const char *preamble, const char *vertex_source,
                      const char *fragment_source, GLuint *program, clv_error *error) {
    const GLuint name = *program = gl->CreateProgram();
    if (!attach(gl, name, GL_VERTEX_SHADER, preamble, vertex_source, error) ||
        !attach(gl, name, GL_FRAGMENT_SHADER, preamble, fragment_source, error))
        return false;
    gl->LinkProgram(name);
    GLint linked = 0;
    char log[512] = "";
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(name, sizeof log, NULL, log);
    return linked ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "the OpenGL driver refused a program: %s", log);
}
