/* The renderer's programs, and the C side of what they read. */
#ifndef CLV_GL_SHADERS_H
#define CLV_GL_SHADERS_H

#include <cleave/view.h>

#include <glad/gl.h>

enum { CLV_TEXTURE_UNIT, CLV_LIGHTMAP_UNIT, CLV_MATERIAL_UNIT, CLV_POSE_UNIT, CLV_UNITS };

/* Walls have a program of their own, since one that can discard turns off early depth tests. */
typedef enum { CLV_PROGRAM_WALL, CLV_PROGRAM_SPECIAL, CLV_PROGRAM_SKY, CLV_PROGRAMS } clv_program_kind;

/* The block in glsl/common.glsl, at binding point 0. */
typedef struct {
    float matrix[16];
    float styles[CLV_LIGHT_STYLES];
    float liquid_alpha[CLV_LIQUID_KINDS];
    clv_vec3 eye;
    float seconds;
    float fog_colour[3], fog_exponent;
    float overdraw_step[4];
    float sky_fog, brightness, anisotropy, sharpness;
    float texture_share, light_share, texel_size, luxel_size;
} clv_uniforms;

/* A model's two texels of a buffer texture. */
typedef struct {
    clv_vec3 offset;
    float alpha, alternate, unused[3];
} clv_gl_pose;

/* Links a program whose two stages each start with `preamble`. Delete it even after a failure. */
bool clv_program_link(const GladGLContext *gl, const char *preamble, const char *vertex_source,
                      const char *fragment_source, GLuint *program, clv_error *error);

/* One of the programs that draw faces. */
bool clv_program_build(const GladGLContext *gl, clv_program_kind kind, GLuint *program, clv_error *error);

#endif
