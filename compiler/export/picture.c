#include "export/picture.h"

#include <string.h>

static clv_look look_of(const clv_export_options *options, uint32_t texture) {
    const clv_looks *looks = options->looks;
    return looks && texture < looks->texture_count ? looks->textures[texture] : (clv_look){.image = CLV_NONE};
}

/* A script with no stages, as a fog's, shows nothing of its own. */
bool clv_exports_texture(const clv_level *level, const clv_export_options *options, uint32_t texture) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const clv_shader *shader = look_of(options, texture).shader;
    return info.surface != CLV_SURFACE_SKY && !(info.flags & CLV_TEXTURE_HIDDEN) &&
           !(shader && (shader->is_sky || !shader->stage_count));
}

/* What a picture's alpha means. In most of Quake 3's it is for the next stage, or for nothing. */
typedef enum { ALPHA_UNUSED, ALPHA_AS_IT_IS, ALPHA_BY_BRIGHTNESS } alpha_rule;

static alpha_rule rule_of(const clv_texture_info *info, const clv_shader *shader) {
    if (!shader || !shader->stage_count)
        return info->surface == CLV_SURFACE_FENCE ? ALPHA_AS_IT_IS : ALPHA_UNUSED;
    const clv_look_stage *first = shader->stages;
    if (first->destination == CLV_BLEND_ONE) return ALPHA_BY_BRIGHTNESS;
    return first->alpha_test != CLV_KEEP_ALL || first->source == CLV_BLEND_SRC_ALPHA ? ALPHA_AS_IT_IS
                                                                                     : ALPHA_UNUSED;
}

static clv_export_alpha set_alpha(uint8_t *rgba, size_t pixels, alpha_rule rule, float transparency) {
    clv_export_alpha kind = rule != ALPHA_UNUSED || transparency > 0 ? CLV_EXPORT_HOLES : CLV_EXPORT_OPAQUE;
    for (uint8_t *pixel = rgba; pixel < rgba + 4 * pixels; pixel += 4) {
        const uint8_t alpha = rule == ALPHA_AS_IT_IS ? pixel[3]
                              : rule == ALPHA_UNUSED ? UINT8_MAX
                                                     : clv_brightest(pixel);
        pixel[3] = (uint8_t)((float)alpha * (1 - transparency));
        if (pixel[3] > 0 && pixel[3] < UINT8_MAX) kind = CLV_EXPORT_TRANSLUCENT;
    }
    return kind;
}

clv_export_picture clv_picture_of_texture(clv_arena *arena, const clv_export_job *job, uint32_t texture) {
    const clv_texture_info info = clv_level_texture(job->level, texture);
    const clv_buffer_material *source = &job->buffers->materials[texture];
    const size_t pixels = (size_t)source->picture.width * source->picture.height;
    uint8_t *rgba = clv_duplicate(arena, source->picture.rgba, 4 * pixels);
    clv_export_picture made = {{source->picture.width, source->picture.height, rgba}, .glow = source->glow};
    if (!rgba) return made;
    made.alpha =
        set_alpha(rgba, pixels, rule_of(&info, look_of(job->options, texture).shader), info.transparency);
    made.is_plain = memcmp(rgba, rgba + 4, 4 * (pixels - 1)) == 0;
    return made;
}
