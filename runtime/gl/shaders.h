/* The renderer's programs, and the C side of what they read. */
#ifndef CLV_GL_SHADERS_H
#define CLV_GL_SHADERS_H

#include "shading/passes.h"

#include <cleave/gl.h>

#include <glad/gl.h>

enum { CLV_TEXTURE_UNIT, CLV_LIGHTMAP_UNIT, CLV_MATERIAL_UNIT, CLV_POSE_UNIT, CLV_SKY_UNIT, CLV_UNITS };

/* A pass has each stage's picture on the unit of that number, and then its sky box. */
enum { CLV_PASS_SKY_UNIT = CLV_MAX_STAGES };

/* Binding points of uniform blocks. */
enum { CLV_FRAME_BLOCK, CLV_PASS_BLOCK, CLV_LIGHTS_BLOCK };

/* Walls have a program of their own, since one that can discard turns off early depth tests. */
typedef enum {
    CLV_PROGRAM_WALL,
    CLV_PROGRAM_SPECIAL,
    CLV_PROGRAM_SKY,
    CLV_PROGRAM_SKY_BOX,
    CLV_PROGRAM_LIT_WALL, /* with moving lights, or a prop's own */
    CLV_PROGRAM_LIT_SPECIAL,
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

/* The block in glsl/lights.glsl. */
typedef struct {
    struct {
        clv_vec3 from_eye;
        float per_radius;
        clv_vec3 colour;
        float unused;
    } moving[CLV_MAX_MOVING_LIGHTS];
    clv_vec3 ambient;
    float baked_share;
    clv_vec3 directed;
    float handedness;
    clv_vec3 direction;
    int32_t count;
} clv_light_values;

/* The pass as it is drawn under moving lights. */
static inline clv_stage_pass clv_lit_pass(clv_stage_pass pass) {
    if (clv_pass_takes_light(&pass)) pass.features |= CLV_PASS_LIGHTS;
    return pass;
}

/* Each builds a program unless `program` has it already, and leaves 0 there after a failure. */
bool clv_need_face_program(const GladGLContext *gl, clv_face_program kind, GLuint *program, clv_error *error);
bool clv_need_pass_program(const GladGLContext *gl, const clv_stage_pass *pass, GLuint *program,
                           clv_error *error);

#endif
