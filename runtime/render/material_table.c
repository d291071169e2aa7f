#include "render/material_table.h"

#include "base/error.h"
#include "base/text.h"
#include "level/level.h"
#include "render/bitmaps.h"
#include "render/face_textures.h"
#include "render/mesh_steps.h"

#include <string.h>

/* ---- a script, in one pass ---- */

/* Higher for a stage that is more like the wall's own picture: not a reflection or a glow over it. */
static uint32_t rank_of(const clv_looks *looks, const clv_look_stage *stage) {
    if (!stage->frame_count || !clv_looks_image(looks, stage->frames[0]).rgba) return 0;
    const bool adds = stage->destination == CLV_BLEND_ONE;
    return 1 + 4u * (stage->tcgen == CLV_TCGEN_TEXTURE) + 2u * !adds + !stage->tcmod_count;
}

/* With no pixels where no stage has a picture. */
static clv_bitmap picture_of_script(const clv_looks *looks, const clv_shader *shader) {
    clv_bitmap best = {0};
    for (uint32_t i = 0, most = 0; i < shader->stage_count; i++) {
        const uint32_t rank = rank_of(looks, &shader->stages[i]);
        if (rank <= most) continue;
        most = rank;
        best = clv_looks_image(looks, shader->stages[i].frames[0]);
    }
    return best;
}

static void follow_script(clv_buffer_material *material, const clv_looks *looks, const clv_shader *shader) {
    const clv_bitmap picture = picture_of_script(looks, shader);
    if (picture.rgba) material->picture = (clv_bitmap){picture.width, picture.height, NULL};
    material->shader = shader;
    material->is_unlit = true;
    for (uint32_t i = 0; i < shader->stage_count; i++)
        material->is_unlit &= !shader->stages[i].is_lightmap && shader->stages[i].rgb != CLV_TINT_VERTEX;
    if (shader->is_sky) {
        material->surface = CLV_SURFACE_SKY;
        return;
    }
    material->source = shader->stage_count ? shader->stages->source : CLV_BLEND_ZERO;
    material->destination = shader->stage_count ? shader->stages->destination : CLV_BLEND_ONE;
    if (shader->stage_count && shader->stages->alpha_test) material->surface = CLV_SURFACE_FENCE;
}

/* ---- the table ---- */

static clv_buffer_material material_of(clv_arena *arena, const clv_level *level, const clv_looks *looks,
                                       const uint32_t *frames, uint32_t texture) {
    const clv_face_texture shown = clv_face_texture_of(level, looks, texture);
    const clv_material *own = clv_material_at(level, texture);
    const float width = (float)shown.info.width, height = (float)shown.info.height;
    const bool blends = shown.info.transparency > 0;
    clv_buffer_material material = {.name = clv_text_copy(arena, shown.info.name, strlen(shown.info.name)),
                                    .picture = {shown.info.width, shown.info.height, NULL},
                                    .surface = shown.info.surface,
                                    .liquid = own->traits.liquid,
                                    .alpha = 1 - shown.info.transparency,
                                    .source = blends ? CLV_BLEND_SRC_ALPHA : CLV_BLEND_ONE,
                                    .destination = blends ? CLV_BLEND_ONE_MINUS_SRC_ALPHA : CLV_BLEND_ZERO,
                                    .frames_a_second = clv_frames_a_second(level)};
    for (uint32_t i = 0; i < 2 && !(shown.info.flags & CLV_TEXTURE_RANDOM_TILES); i++) {
        material.frames[i] = frames + own->frames[i].first;
        material.frame_counts[i] = own->frames[i].count;
    }
    if (level->surfaces.all.count) { /* where only scripts move a picture */
        const clv_shader *shader = clv_looks_texture(looks, texture).shader;
        material.is_unlit = material.surface == CLV_SURFACE_SKY;
        if (shader) follow_script(&material, looks, shader);
        return material;
    }
    material.flow = shown.flow / width;
    material.warp[0] = shown.warp / width;
    material.warp[1] = shown.warp / height;
    material.warp_rate[0] = shown.warp_rate * height;
    material.warp_rate[1] = shown.warp_rate * width;
    return material;
}

clv_buffer_material *clv_material_table(clv_arena *arena, const clv_level *level, const clv_looks *looks) {
    const uint32_t count = level->materials.count + 1;
    clv_buffer_material *materials = CLV_ALLOC(arena, clv_buffer_material, count);
    uint32_t *frames = CLV_ALLOC(arena, uint32_t, level->frames.count);
    if (!materials || !frames) return NULL;
    for (uint32_t i = 0; i < level->frames.count; i++) frames[i] = level->frames.at[i];
    for (uint32_t i = 0; i < count; i++) materials[i] = material_of(arena, level, looks, frames, i);
    return arena->exhausted ? NULL : materials;
}

/* ---- pictures ---- */

static bool paint_material(clv_arena *arena, const clv_level *level, const clv_buffer_options *options,
                           uint32_t texture, clv_buffer_material *material) {
    const size_t count = (size_t)material->picture.width * material->picture.height;
    const uint8_t *scripted =
        material->shader ? picture_of_script(options->looks, material->shader).rgba : NULL;
    if (scripted) return (material->picture.rgba = clv_duplicate(arena, scripted, 4 * count)) != NULL;
    uint8_t *rgba = CLV_ALLOC(arena, uint8_t, 4 * count);
    const clv_mark before_glow = clv_arena_mark(arena);
    bool *glows = CLV_ZEROED(arena, bool, count);
    if (!rgba || !glows) return false;
    const clv_face_texture shown = clv_face_texture_of(level, options->looks, texture);
    clv_paint_face_texture(level, texture, &shown, options->palette, rgba, glows);
    material->picture.rgba = rgba;
    uint8_t *glow = (uint8_t *)glows;
    for (size_t i = 0; i < count; i++) {
        if (glows[i]) material->glow = glow;
        glow[i] = glows[i] ? UINT8_MAX : 0;
    }
    if (!material->glow) clv_arena_rewind(arena, before_glow);
    return true;
}

bool clv_paint_materials(clv_arena *arena, const clv_level *level, const clv_buffer_options *options,
                         clv_buffer_material *materials, clv_error *error) {
    const uint32_t count = level->materials.count + 1;
    double bytes = 0;
    for (uint32_t i = 0; i < count; i++)
        bytes += 4.0 * materials[i].picture.width * materials[i].picture.height;
    if (bytes > (double)CLV_MAX_BUFFER_BYTES) return clv_fail_as_too_large(level, "pictures", error);
    for (uint32_t i = 0; i < count; i++)
        if (!paint_material(arena, level, options, i, &materials[i]))
            return CLV_OUT_OF_MEMORY(error, level->name);
    return true;
}
