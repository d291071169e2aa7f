#include "light/settings.h"

#include "base/text.h"

#include <string.h>

/* No key's number is taken as larger, so that sums of light stay finite. */
#define LARGEST_NUMBER 1e9
#define NEVER_SMOOTH 2.0f

enum { MOST_BOUNCES = 100, MOST_SOFTENING = 8, USUAL_PHONG_ANGLE = 89 };

static bool is_among(const char *name, const char *names) {
    for (const char *at = names; *at; at += strspn(at, " ")) {
        size_t same = 0;
        while (name[same] && at[same] != ' ' && clv_lower(name[same]) == at[same]) same++;
        if (!name[same] && (at[same] == ' ' || !at[same])) return true;
        at += strcspn(at, " ");
    }
    return false;
}

const char *clv_light_key(const clv_entity *entity, const char *names) {
    for (uint32_t i = entity->keys.count; i--;) {
        const clv_key *key = &entity->keys.at[i];
        if (*key->value && is_among(key->name + (*key->name == '_'), names)) return key->value;
    }
    return NULL;
}

static float within(double value, double low, double high) {
    return (float)clv_min(clv_max(value, low), high);
}

float clv_light_number(const clv_entity *entity, const char *names, float fallback) {
    double value = 0;
    return clv_read_numbers(clv_light_key(entity, names), &value, 1)
               ? within(value, -LARGEST_NUMBER, LARGEST_NUMBER)
               : fallback;
}

clv_vec3 clv_light_colour(const char *text) {
    clv_vec rgb;
    if (clv_read_numbers(text, rgb.at, 3) < 3) return (clv_vec3){1, 1, 1};
    if (clv_max(rgb.x, clv_max(rgb.y, rgb.z)) > 1) rgb = clv_scale(rgb, 1.0 / UINT8_MAX);
    return (clv_vec3){within(rgb.x, 0, UINT8_MAX), within(rgb.y, 0, UINT8_MAX), within(rgb.z, 0, UINT8_MAX)};
}

static float positive_number(const clv_entity *entity, const char *names, float fallback) {
    const float value = clv_light_number(entity, names, fallback);
    return value > 0 ? value : fallback;
}

clv_dirt clv_dirt_for(const clv_light_settings *settings, const clv_entity *entity, const char *names) {
    const float asked = clv_light_number(entity, names, 0);
    if (asked < 0 || (asked == 0 && !settings->dirty)) return (clv_dirt){0, 1};
    return (clv_dirt){positive_number(entity, "dirtscale", settings->dirt.scale),
                      positive_number(entity, "dirtgain", settings->dirt.gain)};
}

bool clv_light_settings_read(clv_arena *arena, const clv_entity *world, const clv_light_options *options,
                             clv_light_settings *settings) {
    clv_entity keys = {0};
    CLV_EACH (const clv_key, key, world->keys) CLV_PUSH(arena, keys.keys, *key);
    for (uint32_t i = 0; i < options->setting_count; i++)
        CLV_PUSH(arena, keys.keys, (clv_key){options->settings[i].name, options->settings[i].value, 0});
    *settings = (clv_light_settings){
        .keys = keys,
        .range = within(clv_light_number(&keys, "range", 0.5f), 0, 100),
        .gamma = within(positive_number(&keys, "gamma", 1), 0.01, 100),
        .fade = positive_number(&keys, "dist", 1),
        .angle_scale = within(clv_light_number(&keys, "anglescale anglesense", 0.5f), 0, 1),
        .supersample = options->supersample >= 4   ? 4
                       : options->supersample >= 2 ? 2
                                                   : 1,
        .soften = options->soften < MOST_SOFTENING ? options->soften : MOST_SOFTENING,
        .dirty = options->dirt || clv_light_number(&keys, "dirt dirty", 0) > 0,
        .dirt = {within(clv_light_number(&keys, "dirtscale", 1), 0, 100),
                 positive_number(&keys, "dirtgain", 1)},
        .dirt_depth = within(positive_number(&keys, "dirtdepth", 128), 1, CLV_WORLD_LIMIT),

        .bounces = (uint32_t)within(options->bounces < 0 ? clv_light_number(&keys, "bounce", 0)
                                                         : (double)options->bounces,
                                    0, MOST_BOUNCES),
        .bounce_scale = within(clv_light_number(&keys, "bouncescale", 1), 0, 100),
        .bounce_colour = within(clv_light_number(&keys, "bouncecolorscale", 0), 0, 1),
        .bounce_styled = clv_light_number(&keys, "bouncestyled", 0) > 0,
    };
    const double cone = within(clv_light_number(&keys, "dirtangle", 88), 1, 90);
    for (uint32_t i = 0; i < CLV_DIRT_RAYS; i++) {
        const clv_turn heading = clv_turn_of(360.0 * i / CLV_DIRT_RAYS),
                       lean = clv_turn_of(cone * (i % CLV_DIRT_RINGS + 0.5) / CLV_DIRT_RINGS);
        settings->dirt_rays[i] =
            clv_narrow(clv_xyz(heading.cosine * lean.sine, heading.sine * lean.sine, lean.cosine));
    }
    settings->bounce_dirt = clv_dirt_for(settings, &(clv_entity){0}, "");
    settings->minlight_dirt = clv_dirt_for(settings, &keys, "minlight_dirt");
    return !arena->exhausted;
}

static float cosine_of_limit(float degrees) {
    return (float)clv_turn_of(within(degrees, 0, 180) + 0.01).cosine;
}

static void read_smoothing(clv_face_rules *rules, const clv_entity *entity) {
    const float phong = clv_light_number(entity, "phong", -1),
                asked = clv_light_number(entity, "phong_angle", 0);
    const float angle = asked > 0 ? asked : phong > 0 ? USUAL_PHONG_ANGLE : 0;
    if (angle > 0 && rules->may_smooth) {
        rules->smooth_convex = cosine_of_limit(angle);
        rules->smooth_concave = cosine_of_limit(positive_number(entity, "phong_angle_concave", angle));
    } else if (phong == 0) {
        rules->smooth_convex = rules->smooth_concave = NEVER_SMOOTH;
    }
    rules->smooth_group = (int32_t)clv_light_number(entity, "phong_group", 0);
}

/* An entity's own minimum takes the place of a lower one. */
static void read_minlight(clv_face_rules *rules, const clv_entity *entity, const char *names) {
    static const char *const exclusions[] = {"minlight_exclude", "minlight_exclude2", "minlight_exclude3"};
    const float level = clv_light_number(entity, names, 0);
    const clv_vec3 old = rules->minlight;
    if (level > 0 && level >= clv_max(old.x, clv_max(old.y, old.z)))
        rules->minlight = clv_narrow(
            clv_scale(clv_widen(clv_light_colour(clv_light_key(entity, "minlight_color mincolor"))), level));
    for (size_t i = 0; i < CLV_COUNT_OF(exclusions); i++) {
        const char *texture = clv_light_key(entity, exclusions[i]);
        if (texture) rules->without_minlight[i] = texture;
    }
}

static void read_common(clv_face_rules *rules, const clv_entity *entity) {
    read_smoothing(rules, entity);
    rules->maxlight = positive_number(entity, "maxlight", rules->maxlight);
    rules->saturation = within(clv_light_number(entity, "lightcolorscale", rules->saturation), 0, 1);
    rules->surface_group = (int32_t)clv_light_number(entity, "surflight_group", (float)rules->surface_group);
}

clv_face_rules clv_world_rules(const clv_light_settings *settings) {
    clv_face_rules rules = {.maxlight = INFINITY,
                            .saturation = 1,
                            .smooth_convex = NEVER_SMOOTH,
                            .smooth_concave = NEVER_SMOOTH,
                            .channels = 1,
                            .may_smooth = clv_light_number(&settings->keys, "phong", 1) != 0,
                            .shades_all = true,
                            .bounces = true};
    read_common(&rules, &settings->keys);
    read_minlight(&rules, &settings->keys, "minlight light");
    return rules;
}

clv_face_rules clv_group_rules(const clv_face_rules *model, const clv_entity *group) {
    clv_face_rules rules = *model;
    read_common(&rules, group);
    read_minlight(&rules, group, "minlight");
    rules.channels =
        (uint32_t)(int32_t)clv_light_number(group, "object_channel_mask", (float)model->channels);
    const float shadow = clv_light_number(group, "shadow", 0);
    rules.shades_all = shadow > 0 || (shadow == 0 && (model->shades_all || rules.channels != 1));
    rules.ignores_light |= clv_light_number(group, "lightignore", 0) > 0;
    rules.ignores_dirt |= clv_light_number(group, "dirt", 0) < 0;
    rules.two_sided |= clv_light_number(group, "light_twosided", 0) > 0;
    rules.bounces &= clv_light_number(group, "bounce", 0) >= 0 && rules.channels == 1;
    return rules;
}

clv_face_rules clv_model_rules(const clv_face_rules *world, const clv_entity *entity) {
    clv_face_rules usual = *world;
    usual.shades_all = false;
    usual.shades_self = clv_light_number(entity, "shadowself selfshadow", 0) > 0;
    usual.shades_world = clv_light_number(entity, "shadowworldonly", 0) > 0;
    return clv_group_rules(&usual, entity);
}
