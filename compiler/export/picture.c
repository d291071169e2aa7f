#include "export/picture.h"

#include "support/png_writer.h"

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

/* The stage that is most likely the surface itself, and not a glow, a reflection or a finer grain over it. */
static const clv_look_stage *main_stage(const clv_shader *shader) {
    const clv_look_stage *best = NULL;
    uint32_t best_rank = 0;
    for (const clv_look_stage *stage = shader->stages; stage < shader->stages + shader->stage_count;
         stage++) {
        const bool adds = stage->destination == CLV_BLEND_ONE;
        const uint32_t rank =
            1u + 4u * (stage->tcgen == CLV_TCGEN_TEXTURE) + 2u * !adds + !stage->tcmod_count;
        if (!stage->frame_count || rank <= best_rank) continue;
        best = stage;
        best_rank = rank;
    }
    return best;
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

static void set_alpha(uint8_t *rgba, size_t pixels, alpha_rule rule, float transparency,
                      clv_export_material *made) {
    made->has_holes = rule != ALPHA_UNUSED || transparency > 0;
    for (uint8_t *pixel = rgba; pixel < rgba + 4 * pixels; pixel += 4) {
        const uint8_t alpha = rule == ALPHA_AS_IT_IS ? pixel[3]
                              : rule == ALPHA_UNUSED ? UINT8_MAX
                                                     : clv_brightest(pixel);
        pixel[3] = (uint8_t)((float)alpha * (1 - transparency));
        made->is_translucent |= pixel[3] > 0 && pixel[3] < UINT8_MAX;
    }
}

clv_export_material clv_picture_of_texture(clv_arena *arena, const clv_level *level,
                                           const clv_export_options *options, uint32_t texture) {
    const clv_texture_info info = clv_level_texture(level, texture);
    const clv_look look = look_of(options, texture);
    const clv_look_stage *stage = look.shader ? main_stage(look.shader) : NULL;
    const uint32_t image = stage ? stage->frames[0] : look.image;
    const bool is_found =
        image != CLV_NONE && image < options->looks->image_count && options->looks->images[image].rgba;
    const clv_bitmap picture =
        is_found ? options->looks->images[image] : (clv_bitmap){info.width, info.height, NULL};
    clv_export_material made = {.texels = {(float)info.width, (float)info.height}};
    if (is_found && info.flags & CLV_TEXTURE_UNSIZED) {
        made.texels[0] = (float)(look.texel_width ? look.texel_width : picture.width);
        made.texels[1] = (float)(look.texel_height ? look.texel_height : picture.height);
    }
    const size_t pixels = (size_t)picture.width * picture.height;
    clv_arena scratch = {0};
    uint8_t *rgba = CLV_ALLOC(&scratch, uint8_t, 4 * pixels);
    if (rgba) {
        if (picture.rgba)
            memcpy(rgba, picture.rgba, 4 * pixels);
        else
            clv_texture_pixels(level, texture, options->palette, rgba);
        set_alpha(rgba, pixels, rule_of(&info, look.shader), info.transparency, &made);
        made.png = clv_png(arena, picture.width, picture.height, 4, rgba);
    }
    clv_arena_retire(&scratch, arena);
    return made;
}
