/* The renderer's programs, and the C side of what they read. */
#ifndef CLV_GL_SHADERS_H
#define CLV_GL_SHADERS_H

#include "render/passes.h"

#include <cleave/view.h>

#include <glad/gl.h>

enum { CLV_TEXTURE_UNIT, CLV_LIGHTMAP_UNIT, CLV_MATERIAL_UNIT, CLV_POSE_UNIT, CLV_SKY_UNIT, CLV_UNITS };

/* A pass has each stage's picture on the unit of that number, and then its sky box. */
enum { CLV_PASS_SKY_UNIT = CLV_MAX_STAGES };

/* Binding points of uniform blocks. */
enum { CLV_FRAME_BLOCK, CLV_PASS_BLOCK };

/* Walls have a program of their own, since one that can discard turns off early depth tests. */
typedef enum {
    CLV_PROGRAM_WALL,
    CLV_PROGRAM_SPECIAL,
    CLV_PROGRAM_SKY,
    CLV_PROGRAM_SKY_BOX,
    CLV_FACE_PROGRAMS
} clv_face_program;

enum { CLV_PASS_PROGRAMS = (CLV_MAX_STAGES + 1) << CLV_PASS_FEATURE_BITS };

static inline uint32_t clv_pass_program(const clv_stage_pass *pass) {
    return pass->stage_count << CLV_PASS_FEATURE_BITS | pass->features;
}

/* The block in glsl/common.glsl. */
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
    float frames_a_second, unused[3];
} clv_uniforms;

/* Each builds a program unless `program` has it already, and leaves 0 there after a failure. */
bool clv_need_face_program(const GladGLContext *gl, clv_face_program kind, GLuint *program, clv_error *error);
bool clv_need_pass_program(const GladGLContext *gl, const clv_stage_pass *pass, GLuint *program,
                           clv_error *error);

#endif
