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

bool clv_prepare_tints(clv_arena *arena, const clv_light_inputs *inputs, clv_lighting *job) {
    clv_context *context = job->context;
    clv_palette found;
    const bool seeks = !job->level->palette.count && has_tints(job);
    if (seeks && !inputs->find_palette(context->file, context->options, &found, context->error)) return false;
    return clv_pictures_start(arena, job->level, seeks ? &found : NULL, &job->pictures) ||
           CLV_NO_MEMORY(context);
}
