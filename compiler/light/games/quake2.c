/* Quake 2's light, with the look that ericw-tools gives that game: Quake's keys with other defaults, and the
 * flags and values of sides. */
#include "formats/quake2/flags.h"
#include "light/games/games.h"
#include "light/setup/fitted.h"
#include "light/sources/area_lights.h"

enum { SMOOTHED_ANGLE = 89 };

/* In radians. Whole faces are fewer and brighter than specks, and so are joined less readily. */
#define WIDEST_FORK 0.3f

/* Maps are tuned for the default of ericw-tools, in which a face shines from its middle alone. */
static void amend_settings(clv_context *context, clv_light_settings *settings) {
    (void)context;
    settings->shines_from_middles = settings->quality <= CLV_QUALITY_LOW &&
                                    !clv_light_key(&settings->keys, "surflightsubdivision choplight");
    if (settings->shines_from_middles) settings->widest_fork = WIDEST_FORK;
}

/* The value of a side that does not shine is a group to smooth it in. */
static bool texture_rules(const clv_level *level, const clv_light_settings *settings,
                          const clv_material *material, clv_face_rules *rules) {
    (void)level;
    (void)settings;
    const uint32_t flags = material->traits.side_flags;
    const bool is_smoothed = material->traits.side_value && !(flags & CLV_Q2_SIDE_LIGHT) && rules->may_smooth,
               is_glass = material->traits.transparency > 0,
               is_hidden = material->traits.flags & CLV_MATERIAL_NO_DRAW;
    if (is_smoothed && rules->smooth_convex > 1) clv_smooth_within(rules, SMOOTHED_ANGLE);
    if (is_smoothed && !rules->smooth_group) rules->smooth_group = (int32_t)material->traits.side_value;
    if (is_glass && rules->opacity == 1) rules->opacity = 1 - material->traits.transparency;
    rules->two_sided |= is_glass;
    if (is_hidden) rules->shades_all = rules->shades_self = rules->shades_world = false;
    return is_smoothed || is_glass || is_hidden;
}

static bool add_shining_sides(clv_source_reader *read) {
    const clv_level *level = read->level;
    clv_sheet *faces = CLV_ZEROED(&read->scratch, clv_sheet, level->materials.count);
    for (uint32_t face = 0; faces && face < level->faces.count; face++) {
        const clv_lit_face *lit = &read->lit_faces->at[face];
        if (lit->outline && lit->material->traits.side_flags & CLV_Q2_SIDE_LIGHT &&
            (int32_t)lit->material->traits.side_value > 0)
            CLV_PUSH(&read->scratch, faces[lit->material - level->materials.at],
                     (clv_shred){lit->outline, face});
    }
    for (uint32_t i = 0; faces && i < level->materials.count; i++) {
        if (!faces[i].count) continue;
        clv_emission emission =
            clv_plain_emission(read, (float)level->materials.at[i].traits.side_value, NULL);
        emission.dirt = clv_dirt_for(read->settings, &(clv_entity){0}, "");
        clv_place_area_lights(read, &(clv_entity){0}, emission, faces[i]);
    }
    return true;
}

const clv_light_rules clv_quake2_light = {
    .defaults = (const clv_setting[]){{"range", "1"},
                                      {"bounce", "1"},
                                      {"bouncestyled", "1"},
                                      {"bouncescale", "0.85"},
                                      {"bouncecolorscale", "0.5"},
                                      {"surflightscale", "0.65"},
                                      {"surflightskyscale", "0.65"},
                                      {"surflight_radiosity", "1"},
                                      {0}},
    .amend_settings = amend_settings,
    .texture_rules = texture_rules,
    .minlight_unit = 128,
    .add_world_sources = add_shining_sides,
    .sky_shines = true,
    .usual_cone = 20,
    .grazing = CLV_GRAZING_SUN,
    .reflectance = CLV_REFLECTANCE,
    .faint_scale = 1,
    .lump_is_rgb = true,
    .fills_darkness = true,
};
