/* The numbers that one pass is drawn with at one moment. All that is the same for every vertex is worked out
 * here: a chain of tcmods becomes one matrix, and a wave one colour. */
#ifndef CLV_SHADING_PASS_VALUES_H
#define CLV_SHADING_PASS_VALUES_H

#include "shading/passes.h"

/* These three are the block in gl/glsl/pass.glsl, which says what each member is. */
typedef struct {
    float s[4], t[4];
    float vectors[2][4];
    float swirl[4];
    float colour[4], by_vertex[4];
    float blend[4];
    float product, least_alpha, most_alpha, unused;
    float from_light, from_environment, in_page, swirl_phase;
    float specular, by_distance, unused_too[2];
} clv_stage_values;

typedef struct {
    float wave[4];
    float by_place, by_s, normals, unused;
} clv_deform_values;

typedef struct {
    float pose[16];
    float local_eye[3], is_sprite;
    float left[3], is_beam;
    float up[3], deform_count;
    float forward[3], cloud_height;
    float fog_plane[4], fog_depth[4], fog_target[4], fog_share[4];
    float page_size[2], opaque, lift;
    clv_deform_values deforms[CLV_MAX_DEFORMS];
    clv_stage_values stages[CLV_MAX_STAGES];
} clv_pass_values;

float clv_wave_value(const clv_wave *wave, double seconds);

/* The image that a stage with frames shows. */
uint32_t clv_stage_frame(const clv_look_stage *stage, double seconds);

/* Without `is_lit`, the colours of vertices count as white. */
clv_stage_values clv_stage_values_at(const clv_look_stage *stage, double seconds, bool is_lit);

/* Fills in the deforms, and adds to the pose those that only move it. */
void clv_set_deforms(clv_pass_values *values, const clv_shader *shader, double seconds);

/* Fills in fog_target and fog_share. */
void clv_set_fogging(clv_pass_values *values, clv_fogging fogging, const float colour[3]);

#endif
