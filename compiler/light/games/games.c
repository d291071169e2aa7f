#include "light/games/games.h"

#include "light/setup/fitted.h"

/* ericw-tools' look, which is what the rest of the stage gives unless a table says otherwise. */
static const clv_light_rules quake_light = {.minlight_unit = 1,
                                            .grazing = CLV_GRAZING_LIGHT,
                                            .usual_cone = 40,
                                            .reflectance = CLV_REFLECTANCE,
                                            .faint_scale = 1};

const clv_light_rules *clv_light_rules_of(clv_dialect dialect) {
    if (dialect == CLV_DIALECT_HALF_LIFE) return &clv_half_life_light;
    if (dialect == CLV_DIALECT_QUAKE2) return &clv_quake2_light;
    return dialect == CLV_DIALECT_QUAKE ? &quake_light : NULL;
}
