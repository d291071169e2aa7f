/* A shader's stages as draw calls. Stages are folded into one pass wherever that gives the same picture:
 * blending in a fragment program is far cheaper than drawing the triangles again. */
#ifndef CLV_SHADING_PASSES_H
#define CLV_SHADING_PASSES_H

#include "base/arena.h"

#include <cleave/looks.h>

/* What a pass's program must be able to do. Each costs time, so there is a program for each set in use. */
enum {
    CLV_PASS_EFFECTS = 1 << 0, /* coordinates or alpha that go by a vertex's place */
    CLV_PASS_DISCARDS = 1 << 1,
    CLV_PASS_FOG = 1 << 2,
    CLV_PASS_SKY = 1 << 3,
    CLV_PASS_SKY_BOX = 1 << 4,
    CLV_PASS_DEFORMS = 1 << 5,
    CLV_PASS_LIGHTS = 1 << 6, /* moving ones, or a prop's own; only a frame that has those asks for it */
    CLV_PASS_FEATURE_BITS = 7,
};

typedef enum {
    CLV_FOG_COVERS, /* the pass is all of an opaque surface */
    CLV_FOG_ALONE,  /* it has no stages, and lays fog over the passes before it */
    /* It is blended with what has its fog already, and fades away. */
    CLV_FOG_FADES_COLOUR,
    CLV_FOG_FADES_ALPHA,
    CLV_FOG_FADES_BOTH,
} clv_fogging;

/* Each stage but the first is blended with those before it, and the result with the framebuffer. A sky has
 * one pass, which blends its first stage too, with its box or with black. */
typedef struct {
    const clv_look_stage *stages;
    uint32_t stage_count, features;
    clv_blend_factor source, destination;
    clv_fogging fogging;
    bool writes_depth, needs_equal_depth;
} clv_stage_pass;

typedef struct {
    const clv_stage_pass *at;
    uint32_t count;
} clv_stage_passes;

static inline bool clv_pass_is_opaque(const clv_stage_pass *pass) {
    return pass->source == CLV_BLEND_ONE && pass->destination == CLV_BLEND_ZERO;
}

/* Whether any stage shows a lightmap or the light of its vertices. */
bool clv_pass_takes_light(const clv_stage_pass *pass);

/* The passes point into the shader. There are none when memory runs out. */
clv_stage_passes clv_plan_passes(clv_arena *arena, const clv_shader *shader, bool in_fog);

#endif
