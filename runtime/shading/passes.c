#include "shading/passes.h"

static bool blends_as(const clv_look_stage *stage, clv_blend_factor source, clv_blend_factor destination) {
    return stage->source == source && stage->destination == destination;
}

static bool adds(const clv_look_stage *stage) {
    return blends_as(stage, CLV_BLEND_ONE, CLV_BLEND_ONE);
}

/* Whether drawing `next` in the pass that `first` starts, on just the fragments that `first` keeps, is the
 * same as drawing it afterward. Sums and products may be taken in any order. */
static bool folds_into(const clv_look_stage *first, const clv_look_stage *next) {
    if (clv_stage_is_opaque(first) && first->writes_depth && !first->needs_equal_depth)
        return !first->alpha_test || next->needs_equal_depth;
    if (first->alpha_test || next->writes_depth || first->needs_equal_depth != next->needs_equal_depth)
        return false;
    return (adds(first) && adds(next)) || (blends_as(first, CLV_BLEND_DST_COLOUR, CLV_BLEND_ZERO) &&
                                           blends_as(next, CLV_BLEND_DST_COLOUR, CLV_BLEND_ZERO));
}

static bool has_effects(const clv_look_stage *stage) {
    bool found = stage->tcgen == CLV_TCGEN_ENVIRONMENT || stage->tcgen == CLV_TCGEN_VECTORS ||
                 stage->alpha == CLV_TINT_SPECULAR || stage->alpha == CLV_TINT_DISTANCE;
    for (uint32_t i = 0; i < stage->tcmod_count; i++) found |= stage->tcmods[i].kind == CLV_TCMOD_TURBULENCE;
    return found;
}

static uint32_t deform_feature(const clv_shader *shader) {
    return shader->deform_count ? CLV_PASS_DEFORMS : 0;
}

static clv_stage_pass pass_from(const clv_shader *shader, uint32_t start) {
    const clv_look_stage *first = &shader->stages[start];
    clv_stage_pass pass = {.stages = first,
                           .features = (first->alpha_test ? CLV_PASS_DISCARDS : 0) | deform_feature(shader),
                           .source = first->source,
                           .destination = first->destination,
                           .writes_depth = first->writes_depth,
                           .needs_equal_depth = first->needs_equal_depth};
    do {
        if (has_effects(&first[pass.stage_count])) pass.features |= CLV_PASS_EFFECTS;
        pass.stage_count++;
    } while (start + pass.stage_count < shader->stage_count && folds_into(first, &first[pass.stage_count]));
    return pass;
}

/* No other blend has a colour that leaves the framebuffer alone. */
static void fade_in_fog(clv_stage_pass *pass) {
    if (adds(pass->stages) || blends_as(pass->stages, CLV_BLEND_ZERO, CLV_BLEND_ONE_MINUS_SRC_COLOUR))
        pass->fogging = CLV_FOG_FADES_COLOUR;
    else if (blends_as(pass->stages, CLV_BLEND_SRC_ALPHA, CLV_BLEND_ONE_MINUS_SRC_ALPHA))
        pass->fogging = CLV_FOG_FADES_ALPHA;
    else if (blends_as(pass->stages, CLV_BLEND_ONE, CLV_BLEND_ONE_MINUS_SRC_ALPHA))
        pass->fogging = CLV_FOG_FADES_BOTH;
    else
        return;
    pass->features |= CLV_PASS_FOG;
}

/* Returns how many passes there are then. */
static uint32_t add_fog(const clv_shader *shader, clv_stage_pass *passes, uint32_t count) {
    const bool is_solid = shader->sort <= CLV_SORT_OPAQUE;
    for (uint32_t i = 0; i < count && !shader->is_sky && !clv_stage_is_opaque(shader->stages); i++)
        fade_in_fog(&passes[i]);
    if (!is_solid && !shader->is_fog) return count;
    if (count == 1 && clv_pass_is_opaque(passes)) {
        passes->features |= CLV_PASS_FOG;
        return count;
    }
    passes[count] = (clv_stage_pass){.features = CLV_PASS_FOG | deform_feature(shader),
                                     .source = CLV_BLEND_ONE,
                                     .destination = CLV_BLEND_ONE_MINUS_SRC_ALPHA,
                                     .fogging = CLV_FOG_ALONE,
                                     .needs_equal_depth = is_solid};
    return count + 1;
}

bool clv_pass_takes_light(const clv_stage_pass *pass) {
    bool takes = false;
    for (uint32_t i = 0; i < pass->stage_count && !(pass->features & CLV_PASS_SKY); i++)
        takes |= pass->stages[i].is_lightmap || pass->stages[i].rgb == CLV_TINT_VERTEX;
    return takes;
}

clv_stage_passes clv_plan_passes(clv_arena *arena, const clv_shader *shader, bool in_fog) {
    clv_stage_pass passes[CLV_MAX_STAGES + 1];
    uint32_t count = 0;
    if (shader->is_sky) {
        uint32_t features = CLV_PASS_SKY | (shader->sky_box ? CLV_PASS_SKY_BOX : 0);
        for (uint32_t i = 0; i < shader->stage_count; i++)
            if (has_effects(&shader->stages[i])) features |= CLV_PASS_EFFECTS;
        passes[count++] =
            (clv_stage_pass){shader->stages, shader->stage_count, features, .source = CLV_BLEND_ONE};
    } else {
        for (uint32_t start = 0; start < shader->stage_count; start += passes[count++].stage_count)
            passes[count] = pass_from(shader, start);
    }
    /* The engine fogs a sky's clouds, and not a bare box. */
    if (in_fog && (shader->stage_count || !shader->is_sky)) count = add_fog(shader, passes, count);
    const clv_stage_pass *kept = clv_duplicate(arena, passes, count * sizeof *passes);
    return (clv_stage_passes){kept, kept ? count : 0};
}
