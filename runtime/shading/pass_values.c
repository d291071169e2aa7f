#include "shading/pass_values.h"

#include "base/table.h"
#include "geometry/vec.h"

#include <string.h>

static double fraction(double value) {
    return value - floor(value);
}

static double phase_at(const clv_wave *wave, double seconds) {
    return wave->phase + wave->frequency * seconds;
}

/* From -1 to 1, for a whole number. */
static double random_height(double step) {
    return (double)(clv_hash_bytes(&step, sizeof step) % 2001) / 1000 - 1;
}

/* The vertex shader's `waveform` is the same, but for noise. */
static double waveform(clv_waveform form, double phase) {
    const double within = fraction(phase);
    switch (form) {
    case CLV_WAVE_TRIANGLE: return 1 - 4 * fabs(fraction(within + 0.25) - 0.5);
    case CLV_WAVE_SQUARE: return within < 0.5 ? 1 : -1;
    case CLV_WAVE_SAWTOOTH: return within;
    case CLV_WAVE_INVERSE_SAWTOOTH: return 1 - within;
    case CLV_WAVE_NOISE:
        return (1 - within) * random_height(floor(phase)) + within * random_height(floor(phase) + 1);
    default: return clv_sincos_of(360 * within).sine;
    }
}

float clv_wave_value(const clv_wave *wave, double seconds) {
    return (float)(wave->base + wave->amplitude * waveform(wave->form, phase_at(wave, seconds)));
}

uint32_t clv_stage_frame(const clv_look_stage *stage, double seconds) {
    const double frame = fmod(stage->frames_a_second * seconds, stage->frame_count);
    return stage->frames[frame > 0 ? (uint32_t)frame : 0];
}

/* ---- texture coordinates ---- */

/* As a CLV_TCMOD_TRANSFORM's values. */
typedef struct {
    double at[6];
} affine;

static affine about_middle(double cosine, double sine) {
    return (affine){{cosine, sine, -sine, cosine, (1 - cosine + sine) / 2, (1 - cosine - sine) / 2}};
}

static affine change_of(const clv_tcmod *tcmod, double seconds) {
    const float *values = tcmod->values;
    if (tcmod->kind == CLV_TCMOD_SCROLL)
        return (affine){{1, 0, 0, 1, fraction(values[0] * seconds), fraction(values[1] * seconds)}};
    if (tcmod->kind == CLV_TCMOD_ROTATE) {
        const clv_sincos turn = clv_sincos_of(360 * fraction(-values[0] * seconds / 360));
        return about_middle(turn.cosine, turn.sine);
    }
    if (tcmod->kind == CLV_TCMOD_STRETCH) {
        const float size = clv_wave_value(&tcmod->wave, seconds);
        return about_middle(isnormal(size) ? 1 / size : 1, 0);
    }
    return (affine){{values[0], values[1], values[2], values[3], values[4], values[5]}};
}

static affine followed_by(affine first, affine then) {
    affine both = {{0, 0, 0, 0, then.at[4], then.at[5]}};
    for (size_t i = 0; i < 6; i++)
        both.at[i] += first.at[i & ~1u] * then.at[i % 2] + first.at[i | 1] * then.at[2 + i % 2];
    return both;
}

/* Turbulence is a vector at each vertex, which the changes after it go on to turn and scale. */
static void set_coordinates(clv_stage_values *values, const clv_look_stage *stage, double seconds) {
    affine whole = {{1, 0, 0, 1}}, swirl = {{0}};
    bool swirls = false;
    for (const clv_tcmod *tcmod = stage->tcmods;
         stage->tcmod_count && tcmod < stage->tcmods + stage->tcmod_count; tcmod++) {
        if (tcmod->kind != CLV_TCMOD_TURBULENCE) {
            const affine change = change_of(tcmod, seconds);
            whole = followed_by(whole, change);
            swirl = followed_by(swirl, change);
        } else if (!swirls) {
            swirls = true;
            swirl = (affine){{tcmod->wave.amplitude, 0, 0, tcmod->wave.amplitude}};
            values->swirl_phase = (float)fraction(phase_at(&tcmod->wave, seconds));
        }
    }
    for (size_t i = 0; i < 3; i++) {
        values->s[i] = (float)whole.at[2 * i];
        values->t[i] = (float)whole.at[2 * i + 1];
    }
    for (size_t i = 0; i < 4; i++) values->swirl[i] = (float)swirl.at[i];
    values->from_light = (float)(stage->tcgen == CLV_TCGEN_LIGHTMAP);
    values->from_environment = (float)(stage->tcgen == CLV_TCGEN_ENVIRONMENT);
    for (size_t i = 0; i < 2 && stage->tcgen == CLV_TCGEN_VECTORS; i++) {
        memcpy(values->vectors[i], &stage->vectors[i], sizeof(clv_vec3));
        values->vectors[i][3] = 1;
    }
}

/* ---- colours ---- */

static void set_channel(clv_stage_values *values, const clv_look_stage *stage, size_t channel,
                        double seconds) {
    const clv_tint tint = channel < 3 ? stage->rgb : stage->alpha;
    const float level = tint == CLV_TINT_CONSTANT ? stage->constant[channel]
                        : tint == CLV_TINT_WAVE
                            ? clv_wave_value(channel < 3 ? &stage->rgb_wave : &stage->alpha_wave, seconds)
                            : (float)(tint == CLV_TINT_ONE || tint == CLV_TINT_ONE_MINUS_VERTEX);
    values->colour[channel] = fminf(fmaxf(level, 0), 1);
    values->by_vertex[channel] = (float)((tint == CLV_TINT_VERTEX) - (tint == CLV_TINT_ONE_MINUS_VERTEX));
}

/* A factor is a sum of shares of 1, of the stage's alpha and of the other side's colour. */
static void add_factor(clv_blend_factor factor, float shares[2], float *product) {
    const bool by_alpha = factor == CLV_BLEND_SRC_ALPHA || factor == CLV_BLEND_ONE_MINUS_SRC_ALPHA;
    const bool by_colour = factor >= CLV_BLEND_SRC_COLOUR && factor <= CLV_BLEND_ONE_MINUS_DST_COLOUR;
    const bool is_one_minus = factor == CLV_BLEND_ONE_MINUS_SRC_ALPHA ||
                              factor == CLV_BLEND_ONE_MINUS_SRC_COLOUR ||
                              factor == CLV_BLEND_ONE_MINUS_DST_COLOUR;
    const float sign = is_one_minus ? -1 : 1;
    shares[0] = (float)(factor == CLV_BLEND_ONE || is_one_minus);
    shares[1] = by_alpha ? sign : 0;
    *product += by_colour ? sign : 0;
}

clv_stage_values clv_stage_values_at(const clv_look_stage *stage, double seconds, bool is_lit) {
    /* Halfway between two bytes. */
    const float above_zero = 0.5f / UINT8_MAX, half = 0.5f;
    const clv_alpha_test test = stage->alpha_test;
    clv_stage_values values = {.least_alpha = test == CLV_KEEP_FROM_HALF    ? half
                                              : test == CLV_KEEP_ABOVE_ZERO ? above_zero
                                                                            : -1,
                               .most_alpha = test == CLV_KEEP_BELOW_HALF ? half : 2,
                               .in_page = stage->is_lightmap,
                               .specular = (float)(stage->alpha == CLV_TINT_SPECULAR),
                               .by_distance =
                                   stage->alpha == CLV_TINT_DISTANCE ? 1 / fmaxf(stage->range, 1) : 0};
    set_coordinates(&values, stage, seconds);
    for (size_t channel = 0; channel < 4; channel++) set_channel(&values, stage, channel, seconds);
    for (size_t channel = 0; channel < 3 && !is_lit && stage->rgb == CLV_TINT_VERTEX; channel++) {
        values.colour[channel] = 1;
        values.by_vertex[channel] = 0;
    }
    add_factor(stage->source, &values.blend[0], &values.product);
    add_factor(stage->destination, &values.blend[2], &values.product);
    return values;
}

/* ---- the whole pass ---- */

static void move_pose(float pose[16], clv_vec by) {
    for (size_t row = 0; row < 3; row++)
        pose[12 + row] += (float)clv_dot(clv_xyz(pose[row], pose[4 + row], pose[8 + row]), by);
}

void clv_set_deforms(clv_pass_values *values, const clv_shader *shader, double seconds) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shader->deform_count; i++) {
        const clv_deform *deform = &shader->deforms[i];
        const clv_wave *wave = &deform->wave;
        if (deform->kind == CLV_DEFORM_SPRITE)
            values->is_sprite = 1;
        else if (deform->kind == CLV_DEFORM_BEAM)
            values->is_beam = 1;
        else if (deform->kind == CLV_DEFORM_MOVE)
            move_pose(values->pose, clv_scale(clv_widen(deform->vector), clv_wave_value(wave, seconds)));
        else
            values->deforms[count++] = (clv_deform_values){
                {wave->base, wave->amplitude, (float)fraction(phase_at(wave, seconds)), (float)wave->form},
                .by_place = deform->kind == CLV_DEFORM_WAVE ? deform->spread : 0,
                .by_s = deform->kind == CLV_DEFORM_BULGE ? deform->spread : 0,
                .normals = (float)(deform->kind == CLV_DEFORM_NORMALS)};
    }
    values->deform_count = (float)count;
}

void clv_set_fogging(clv_pass_values *values, clv_fogging fogging, const float colour[3]) {
    const bool shows = fogging == CLV_FOG_COVERS || fogging == CLV_FOG_ALONE;
    for (size_t channel = 0; channel < 3; channel++) {
        values->fog_target[channel] = shows ? fminf(fmaxf(colour[channel], 0), 1) : 0;
        values->fog_share[channel] = (float)(fogging != CLV_FOG_FADES_ALPHA);
    }
    values->fog_target[3] = shows;
    values->fog_share[3] = (float)(fogging != CLV_FOG_FADES_COLOUR);
}
