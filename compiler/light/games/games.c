#include "light/games/games.h"

#include "light/setup/fitted.h"

/* ericw-tools' look, which is what the rest of the stage gives unless a table says otherwise. */
static const clv_light_rules quake_light = {.texture_rules = clv_glass_rules,
                                            .minlight_unit = 1,
                                            .grazing = CLV_GRAZING_LIGHT,
                                            .usual_cone = 40,
                                            .reflectance = CLV_REFLECTANCE,
                                            .faint_scale = 1};

static void take_textures_as_srgb(clv_context *context, clv_light_settings *settings) {
    (void)context;
    settings->texture_gamma = 2.2f;
}

static void shine_by_cosines(const clv_level *level, const clv_light_settings *settings,
                             clv_face_rules *rules) {
    (void)level, (void)settings;
    rules->glow.rescales = false;
    rules->glow.sets_rescale = true;
}

/* A path tracer's look, with Quake's keys: every surface reflects and shines by Lambert's law. */
static const clv_light_rules physical_light = {.amend_settings = take_textures_as_srgb,
                                               .amend_world = shine_by_cosines,
                                               .texture_rules = clv_glass_rules,
                                               .minlight_unit = 1,
                                               .grazing = CLV_GRAZING_LIGHT,
                                               .usual_cone = 40,
                                               .true_gather = true,
                                               .reflectance = 1,
                                               .faint_scale = 0.25f};

const clv_light_rules *clv_light_rules_of(clv_dialect dialect) {
    if (dialect == CLV_DIALECT_HALF_LIFE) return &clv_half_life_light;
    if (dialect == CLV_DIALECT_QUAKE2) return &clv_quake2_light;
    return dialect == CLV_DIALECT_QUAKE ? &quake_light : NULL;
}

const clv_light_rules *clv_light_rules_for(const clv_level *level) {
    const bool is_physical = level->dialect == CLV_DIALECT_QUAKE && level->entities.count &&
                             clv_light_number(level->entities.at, "physical", 0) > 0;
    return is_physical ? &physical_light : clv_light_rules_of(level->dialect);
}
