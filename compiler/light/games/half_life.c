/* Half-Life's light, with the look of SDHLT's hlrad. Its settings have the names of hlrad's flags, and come
 * only from the options. */
#include "light/games/half_life.h"

#include "light/games/games.h"

#include <string.h>

enum { OPAQUE = 2 }; /* in zhlt_lightflags */

/* ---- entities ---- */

static bool is_of_class(const clv_entity *entity, const char *classname) {
    return clv_same_name(clv_classname(entity), classname);
}

static bool convert_entity(clv_level *level, clv_entity *entity) {
    const char *was = clv_classname(entity), *becomes = clv_name_in(entity, "convertto");
    const bool is_switch = is_of_class(entity, "light_shadow") || is_of_class(entity, "light_bounce");
    if (!is_switch && !is_of_class(entity, "light_surface")) return true;
    level->entity_text = (clv_span){0};
    const bool is_marked = is_switch || !clv_name_in(entity, "_tex"); /* else _tex tells */
    return (!is_marked || clv_set_key(&level->arena, entity, "convertfrom", was)) &&
           clv_set_key(&level->arena, entity, "classname",
                       becomes && clv_name_starts(becomes, "light") ? becomes : "light");
}

/* The game lights models by its last light_environment, so an info_sunlight becomes that, and lights
 * nothing else. */
static bool convert_entities(clv_level *level) {
    clv_entity *sunlight = NULL;
    CLV_EACH (clv_entity, entity, level->entities) {
        if (!convert_entity(level, entity)) return false;
        if (sunlight && is_of_class(entity, "light_environment")) {
            const clv_entity real = *entity;
            *entity = *sunlight;
            *sunlight = real;
            sunlight = entity;
        } else if (entity > level->entities.at && is_of_class(entity, "info_sunlight")) {
            sunlight = entity;
            level->entity_text = (clv_span){0};
            if (!clv_set_key(&level->arena, entity, "classname", "light_environment") ||
                !clv_set_key(&level->arena, entity, "_fake", "1"))
                return false;
        }
    }
    return true;
}

/* ---- settings ---- */

static float setting(clv_context *context, const clv_light_settings *settings, const char *name, float usual,
                     clv_interval allowed) {
    return clv_light_number_within(context, &settings->keys, name, usual, allowed);
}

/* One for each channel, or else `usual` for all. */
static clv_vec3 channels(const clv_light_settings *settings, const char *name, float usual,
                         clv_interval allowed) {
    clv_vec rgb;
    if (clv_read_numbers(clv_light_key(&settings->keys, name), rgb.at, 3) < 3)
        return (clv_vec3){usual, usual, usual};
    for (uint32_t i = 0; i < 3; i++) rgb.at[i] = clv_clamp(rgb.at[i], allowed.low, allowed.high);
    return clv_narrow(rgb);
}

static clv_tone read_tone(clv_context *context, const clv_light_settings *settings) {
    const clv_interval factors = {0.01, 100};
    const float limit = clv_light_number(&settings->keys, "limiter", UINT8_MAX);
    const clv_vec3 ambient = channels(settings, "ambient", 0, (clv_interval){0, factors.high});
    return (clv_tone){
        .gain = channels(settings, "colourscale", setting(context, settings, "scale", 2, factors), factors),
        .exponent =
            channels(settings, "colourgamma", setting(context, settings, "gamma", 0.55f, factors), factors),
        .ambient = clv_narrow(clv_scale(clv_widen(ambient), 128)),
        .white = 256,
        .limit = limit < 0 ? 0 : (float)clv_clamp(limit, 1, UINT8_MAX),
        .least = setting(context, settings, "minlight", 0, (clv_interval){0, UINT8_MAX}),
        .rounding = 0.5f};
}

/* Four samples blur as much as hlrad does only if they lie
 * further apart than sixteen would. */
static void read_sampling(clv_context *context, clv_light_settings *settings) {
    const float blur = setting(context, settings, "blur", 1.5f, (clv_interval){1, 8}) - 1;
    if (blur > 0 && !settings->subsamples && settings->quality != CLV_QUALITY_LOW) settings->subsamples = 4;
    settings->footprint += settings->subsamples == 4 ? 2 * blur : blur;
}

static void amend_settings(clv_context *context, clv_light_settings *settings) {
    settings->range = 1;
    settings->tone = read_tone(context, settings);
    settings->texture_gamma = setting(context, settings, "texreflectgamma", 1.76f, (clv_interval){0.01, 100});
    settings->texture_scale = setting(context, settings, "texreflectscale", 0.7f, (clv_interval){0, 100});
    read_sampling(context, settings);
    if (clv_light_number(&settings->keys, "notextures", 0) != 0) settings->bounce_colour = 0;
    if (clv_light_number(&settings->keys, "noskyfix", 0) != 0)
        clv_warn(context, (clv_place){0}, "give each sky a level of its own, or leave the flag out",
                 "Cleave ignores noskyfix: every light_environment shines through all of the sky");
}

/* ---- faces ---- */

/* `share` is of a full byte, before gamma. */
static clv_vec3 minimum_of(const clv_light_settings *settings, double share) {
    const clv_vec3 gain = settings->tone.gain;
    const float scaled = (float)(UINT8_MAX * clv_clamp(share, 0, 1));
    return (clv_vec3){scaled / gain.x, scaled / gain.y, scaled / gain.z};
}

static void amend_world(const clv_level *level, const clv_light_settings *settings, clv_face_rules *rules) {
    const float within = clv_light_number(&settings->keys, "smooth", 50),
                between = clv_light_number(&settings->keys, "smooth2", 0);
    clv_smooth_within(rules, between);
    rules->smooth_between = rules->smooth_convex;
    rules->parts_textures = between >= 0;
    clv_smooth_within(rules, within);
    rules->minlight =
        minimum_of(settings, level->entities.count ? clv_key_number(level->entities.at, "_minlight", 0) : 0);
}

/* The last entity with that value, and of that class before it was converted unless that is NULL. */
static const clv_entity *find_entity(const clv_level *level, const char *key, const char *value,
                                     const char *was) {
    for (uint32_t i = level->entities.count; value && i--;) {
        const clv_entity *entity = &level->entities.at[i];
        const char *own = clv_key_value(entity, key);
        if (own && strcmp(own, value) == 0 && (!was || clv_was_of_class(entity, was))) return entity;
    }
    return NULL;
}

static void read_shadow(const clv_level *level, const clv_entity *entity, clv_face_rules *rules) {
    const clv_entity *control =
        find_entity(level, "target", clv_name_in(entity, "targetname"), "light_shadow");
    const float style = control ? fabsf(clv_light_number(control, "style", 0)) : 0;
    rules->shadow_style = style < CLV_NO_STYLE ? (uint32_t)style : 0;
    rules->shades_all = !rules->shadow_style;
    rules->shades_self = rules->shadow_style;
    clv_vec passed;
    const uint32_t count = clv_read_numbers(clv_key_value(entity, "zhlt_customshadow"), passed.at, 3);
    if (!count || rules->shadow_style) return;
    for (uint32_t i = 3; i--;) passed.at[i] = clv_clamp(passed.at[count == 3 ? i : 0], 0, 1);
    rules->has_filter = passed.x + passed.y + passed.z > 0;
    rules->filter = clv_narrow(passed);
    if (rules->has_filter) rules->opacity = 0;
}

/* With light_origin, a model is lit as if its middle were at the entity of that name. */
static void move_for_light(const clv_level *level, const clv_entity *entity, clv_vec *origin) {
    const clv_entity *target = find_entity(level, "targetname", clv_name_in(entity, "light_origin"), NULL);
    clv_vec place;
    if (!target || !clv_entity_origin(target, &place)) return;
    const clv_bounds bounds = clv_widen_box(
        level->models.at[clv_entity_model(level, (uint32_t)(entity - level->entities.at))].inset_bounds);
    *origin = clv_sub(place, clv_bounds_centre(&bounds));
}

static clv_face_rules model_rules(const clv_level *level, const clv_light_settings *settings,
                                  const clv_face_rules *world, const clv_entity *entity, clv_vec *origin) {
    clv_face_rules rules = *world;
    rules.shades_all = false;
    rules.minlight = minimum_of(settings, clv_key_number(entity, "_minlight", 0));
    if ((int32_t)clv_light_number(entity, "zhlt_lightflags", 0) & OPAQUE &&
        clv_light_number(&settings->keys, "noopaque", 0) == 0)
        read_shadow(level, entity, &rules);
    move_for_light(level, entity, origin);
    return rules;
}

static void check_model(clv_source_reader *read, const clv_entity *entity) {
    const char *place = clv_name_in(entity, "light_origin");
    const float style = clv_light_number(entity, "style", 0);
    clv_vec origin;
    if (place && !find_entity(read->level, "targetname", place, NULL))
        clv_warn(read->context, clv_key_place(entity, "light_origin", &origin), "correct light_origin",
                 "no entity is named %.64s, so this model is lit where it is", place);
    if (style < 0 && style >= -3 && !clv_texture_light_style(read, entity))
        clv_warn(read->context, clv_key_place(entity, "style", &origin), "give a light the same targetname",
                 "a style of %g switches texture lights with a light of this name, and there is none", style);
}

static bool add_world_sources(clv_source_reader *read) {
    for (uint32_t i = 1; i < read->level->entities.count; i++)
        if (clv_entity_model(read->level, i) != CLV_NONE) check_model(read, &read->level->entities.at[i]);
    return clv_add_texture_lights(read);
}

/* What the entities of a class, whose keys are textures, say of one. Negative for nothing. */
static double listed_value(const clv_level *level, const char *classname, const char *texture) {
    double value = -1;
    CLV_EACH (const clv_entity, entity, level->entities) {
        if (!is_of_class(entity, classname)) continue;
        CLV_EACH (const clv_key, key, entity->keys)
            if (clv_same_name(key->name, texture)) clv_read_numbers(key->value, &value, 1);
    }
    return value;
}

/* A name such as %128wall asks for a minimum in 255ths, and %wall for full light. */
static double named_minimum(const char *texture) {
    if (*texture != '%') return -1;
    const size_t digits = strspn(texture + 1, "0123456789");
    double value = 0;
    for (size_t i = 1; i <= digits; i++) value = 10 * value + (texture[i] - '0');
    return digits ? value / UINT8_MAX : 1;
}

static bool texture_rules(const clv_level *level, const clv_light_settings *settings,
                          const clv_material *material, clv_face_rules *rules) {
    const double minimum = clv_max(listed_value(level, "info_minlights", material->name),
                                   named_minimum(material->name)),
                 angle = listed_value(level, "info_smoothvalue", material->name);
    if (minimum >= 0) rules->minlight = minimum_of(settings, minimum);
    if (angle >= 0) clv_smooth_within(rules, (float)clv_min(angle, 180));
    return clv_glass_rules(level, settings, material, rules) || minimum >= 0 || angle >= 0;
}

/* Light does not pass from one of the world's contents to another: not into water, nor through the holes of
 * what is solid. */
static clv_surface surface_of(const clv_material *material, uint32_t model) {
    const clv_surface surface = material->traits.surface;
    return surface == CLV_SURFACE_LIQUID || (surface == CLV_SURFACE_FENCE && !model) ? CLV_SURFACE_WALL
                                                                                     : surface;
}

const clv_light_rules clv_half_life_light = {
    .defaults =
        (const clv_setting[]){
            {"bounce", "8"}, {"bouncestyled", "1"}, {"bouncecolorscale", "1"}, {"anglescale", "1"}, {0}},
    .world_keys = "lightmap_scale lmscale world_units_per_luxel supersample soften",
    .convert_entities = convert_entities,
    .amend_settings = amend_settings,
    .amend_world = amend_world,
    .model_rules = model_rules,
    .texture_rules = texture_rules,
    .surface_of = surface_of,
    .add_world_sources = add_world_sources,
    .add_light = clv_add_half_life_light,
    .grazing = CLV_GRAZING_LIGHT,
    .solid_casts = true,
    .true_gather = true,
    .reflectance = 1,
    .faint_scale = 0.125f, /* gamma makes much of little */
    .lump_is_rgb = true,
    .fills_darkness = true,
};
