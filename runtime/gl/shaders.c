#include "gl/shaders.h"

#include "base/array.h"
#include "gl/program.h"

#include <stdio.h>

/* The build makes these from the files in glsl/. */
static const char common_source[] = {
#include "common.glsl.inc"
};
static const char lights_source[] = {
#include "lights.glsl.inc"
};
static const char face_vertex_source[] = {
#include "face.vert.inc"
};
static const char face_fragment_source[] = {
#include "face.frag.inc"
};
static const char pass_source[] = {
#include "pass.glsl.inc"
};
static const char pass_vertex_source[] = {
#include "pass.vert.inc"
};
static const char pass_fragment_source[] = {
#include "pass.frag.inc"
};

enum { DEFINES_ROOM = 256 };

/* `samplers` names the one on each unit. */
static bool build(const GladGLContext *gl, const char *preamble, const char *vertex_source,
                  const char *fragment_source, const char *const *samplers, GLint units, GLuint *program,
                  clv_error *error) {
    static const char *const blocks[] = {
        [CLV_FRAME_BLOCK] = "frame", [CLV_PASS_BLOCK] = "pass", [CLV_LIGHTS_BLOCK] = "lights"};
    if (!clv_program_link(gl, preamble, vertex_source, fragment_source, program, error)) {
        gl->DeleteProgram(*program);
        *program = 0;
        return false;
    }
    gl->UseProgram(*program);
    for (GLint unit = 0; unit < units; unit++)
        gl->Uniform1i(gl->GetUniformLocation(*program, samplers[unit]), unit);
    for (GLuint binding = 0; binding < CLV_COUNT_OF(blocks); binding++) {
        const GLuint block = gl->GetUniformBlockIndex(*program, blocks[binding]);
        if (block != GL_INVALID_INDEX) gl->UniformBlockBinding(*program, block, binding);
    }
    return true;
}

bool clv_need_face_program(const GladGLContext *gl, clv_face_program kind, GLuint *program,
                           clv_error *error) {
    static const char *const kinds[CLV_FACE_PROGRAMS] = {"WALL",    "SPECIAL", "SKY",
                                                         "SKY_BOX", "WALL",    "SPECIAL"};
    static const char *const samplers[CLV_UNITS] = {"textures", "lightmaps", "materials", "poses", "box"};
    if (*program) return true;
    char preamble[sizeof common_source + sizeof lights_source + DEFINES_ROOM];
    snprintf(preamble, sizeof preamble, "#define %s\n#define LIGHTS %d\n%s%s", kinds[kind],
             kind >= CLV_PROGRAM_LIT_WALL, common_source, lights_source);
    return build(gl, preamble, face_vertex_source, face_fragment_source, samplers, CLV_UNITS, program, error);
}

bool clv_need_pass_program(const GladGLContext *gl, const clv_stage_pass *pass, GLuint *program,
                           clv_error *error) {
    static const char *const samplers[CLV_PASS_SKY_UNIT + 1] = {"picture0", "picture1", "picture2",
                                                                "picture3", "picture4", "picture5",
                                                                "picture6", "picture7", "box"};
    if (*program) return true;
    const uint32_t has = pass->features;
    char preamble[sizeof common_source + sizeof lights_source + sizeof pass_source + DEFINES_ROOM];
    snprintf(preamble, sizeof preamble,
             "#define STAGES %u\n#define EFFECTS %u\n#define DISCARDS %u\n#define FOG %u\n#define SKY %u\n"
             "#define SKY_BOX %u\n#define DEFORMS %u\n#define LIGHTS %u\n%s%s%s",
             pass->stage_count, has & CLV_PASS_EFFECTS, has & CLV_PASS_DISCARDS, has & CLV_PASS_FOG,
             has & CLV_PASS_SKY, has & CLV_PASS_SKY_BOX, has & CLV_PASS_DEFORMS, has & CLV_PASS_LIGHTS,
             common_source, lights_source, pass_source);
    return build(gl, preamble, pass_vertex_source, pass_fragment_source, samplers, CLV_COUNT_OF(samplers),
                 program, error);
}
