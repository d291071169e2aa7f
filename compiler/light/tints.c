#include "light/tints.h"

#include "light/sources/area_lights.h"

static bool has_tints(const clv_lighting *job) {
    CLV_EACH (const clv_entity, entity, job->level->entities)
        if (clv_is_light(entity) && (clv_light_key(entity, "project_texture") ||
                                     (clv_is_area_light(&job->settings, entity) && !clv_has_colour(entity))))
            return true;
    for (uint32_t i = 0; i < job->level->faces.count; i++) {
        const clv_face_rules *rules = job->lit_faces.at[i].rules;
        if (rules && rules->opacity < 1 && clv_casts_shadows(rules)) return true;
    }
    return false;
}

/* How much of a texture's colour bounced light takes. */
static double bounce_tint(const clv_lighting *job) {
    const clv_light_view view = job->context->options->light.view;
    const bool reflects = job->settings.bounces || view == CLV_VIEW_BOUNCE || view == CLV_VIEW_EMITTERS;
    return reflects ? job->settings.bounce_colour : 0;
}

/* The rest is mid grey. False when memory runs out. */
static bool find_albedos(clv_arena *arena, clv_lighting *job) {
    const double tinted = bounce_tint(job), grey = (1 - tinted) / 2;
    /* A level with no textures still has an albedo for its faces. */
    clv_vec3 *albedos = CLV_ALLOC(arena, clv_vec3, (size_t)job->level->materials.count + 1);
    bool *is_used = CLV_ZEROED(arena, bool, (size_t)job->level->materials.count + 1);
    if (!albedos || !is_used) return false;
    for (uint32_t face = 0; face < job->level->faces.count; face++) {
        const uint32_t material = job->level->mappings.at[job->level->faces.at[face].mapping].material;
        is_used[material < job->level->materials.count ? material : 0] |= clv_takes_light(job->level, face);
    }
    for (uint32_t i = 0; i <= job->level->materials.count; i++) {
        const clv_vec colour = tinted > 0 && is_used[i]
                                   ? clv_mean_colour(arena, &job->pictures, i, job->settings.texture_gamma)
                                   : clv_xyz(0, 0, 0);
        albedos[i] =
            clv_narrow(clv_along(clv_xyz(grey, grey, grey), colour, tinted * job->settings.texture_scale));
    }
    job->albedos = albedos;
    return true;
}

bool clv_prepare_tints(clv_arena *arena, const clv_light_inputs *inputs, clv_lighting *job) {
    clv_context *context = job->context;
    clv_palette found;
    const bool seeks = job->level->dialect == CLV_DIALECT_QUAKE && !job->level->palette.count &&
                       (bounce_tint(job) > 0 || has_tints(job));
    if (seeks && !inputs->find_palette(context->file, context->options, &found, context->error)) return false;
    return (clv_pictures_start(arena, job->level, seeks ? &found : NULL, inputs->finder, &job->pictures) &&
            find_albedos(arena, job)) ||
           CLV_NO_MEMORY(context);
}
