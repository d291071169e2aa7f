#include "light/setup/settings.h"

#include "base/text.h"
#include "light/setup/rules.h"

#define NEVER_SMOOTH 2.0f /* above any cosine */

enum {
    MAX_BOUNCES = 100,
    MAX_SOFTENING = 8,
    LARGEST_FACTOR = 100, /* for the world's keys that scale light */
    DEFAULT_PHONG_ANGLE = 89,
};

static float within(double value, double low, double high) {
    return (float)clv_clamp(value, low, high);
}

static float positive_number(const clv_entity *entity, const char *names, float fallback) {
    const float value = clv_light_number(entity, names, fallback);
    return value > 0 ? value : fallback;
}

clv_dirt clv_dirt_for(const clv_light_settings *settings, const clv_entity *entity, const char *names) {
    const float asked = clv_light_number(entity, names, 0);
    if (asked < 0 || (asked == 0 && !settings->has_dirt)) return (clv_dirt){0, 1};
    return (clv_dirt){positive_number(entity, "dirtscale", settings->dirt.scale),
                      positive_number(entity, "dirtgain", settings->dirt.gain)};
}

/* From 0 to `most`. */
static float world_number(clv_context *context, const clv_light_settings *settings, const char *names,
                          float fallback, float most) {
    return within(clv_light_number_up_to(context, &settings->keys, names, fallback, most), 0, most);
}

static void read_dirt(clv_light_settings *settings, clv_context *context) {
    const clv_entity *keys = &settings->keys;
    settings->has_dirt = context->options->light.dirt || clv_light_number(keys, "dirt dirty", 0) > 0;
    settings->dirt.scale = world_number(context, settings, "dirtscale", 1, LARGEST_FACTOR);
    settings->dirt.gain = positive_number(keys, "dirtgain", 1);
    settings->dirt_depth = within(positive_number(keys, "dirtdepth", 128), 1, CLV_WORLD_LIMIT);
    settings->bounce_dirt = clv_dirt_for(settings, &(clv_entity){0}, "");
    settings->minlight_dirt = clv_dirt_for(settings, keys, "minlight_dirt");
    const double cone = within(clv_light_number(keys, "dirtangle", 88), 1, 90);
    /* Scattered rays each have a lean of their own, which breaks up bands as random ones would. */
    const bool scattered = clv_light_number(keys, "dirtmode", 0) > 0;
    const uint32_t rings = scattered ? CLV_DIRT_RAYS : CLV_DIRT_RINGS;
    for (uint32_t i = 0; i < CLV_DIRT_RAYS; i++) {
        const clv_sincos heading =
                             clv_sincos_of(scattered ? i * CLV_GOLDEN_DEGREES : 360.0 * i / CLV_DIRT_RAYS),
                         lean = clv_sincos_of(cone * (i % rings + 0.5) / rings);
        settings->dirt_rays[i] =
            clv_narrow(clv_xyz(heading.cosine * lean.sine, heading.sine * lean.sine, lean.cosine));
    }
}

static void read_bounce(clv_light_settings *settings, clv_context *context) {
    const int32_t asked = context->options->light.bounces;
    settings->bounces = (uint32_t)(asked < 0 ? world_number(context, settings, "bounce", 0, MAX_BOUNCES)
                                             : within(asked, 0, MAX_BOUNCES));
    settings->bounce_scale = world_number(context, settings, "bouncescale", 1, LARGEST_FACTOR);
    settings->bounce_colour = within(clv_light_number(&settings->keys, "bouncecolorscale", 0), 0, 1);
    settings->bounce_styled = clv_light_number(&settings->keys, "bouncestyled", 0) > 0;
}

static clv_light_quality quality_of(const clv_light_settings *settings, const clv_light_options *options) {
    static const char *const names[] = {"low", "medium", "high"};
    if (options->quality) return options->quality < CLV_QUALITY_HIGH ? options->quality : CLV_QUALITY_HIGH;
    const char *asked = clv_light_key(&settings->keys, "emissivequality");
    for (uint32_t i = 0; asked && i < CLV_COUNT_OF(names); i++)
        if (clv_same_name(asked, names[i])) return (clv_light_quality)(CLV_QUALITY_LOW + i);
    return CLV_QUALITY_DEFAULT;
}

static void read_fineness(clv_light_settings *settings, clv_context *context) {
    static const float widest_forks[] = {[CLV_QUALITY_DEFAULT] = 0.5f,
                                         [CLV_QUALITY_LOW] = 0.9f,
                                         [CLV_QUALITY_MEDIUM] = 0.5f,
                                         [CLV_QUALITY_HIGH] = 0.2f};
    const clv_interval spacings = {4, 8192};
    settings->quality = quality_of(settings, &context->options->light);

    settings->widest_fork = widest_forks[settings->quality];
    settings->copy_spacing =
        clv_light_number_within(context, &settings->keys, "surflight_subdivide", 128, spacings);
    settings->speck_spacing =
        clv_light_number_within(context, &settings->keys, "surflightsubdivision choplight",
                                settings->quality == CLV_QUALITY_LOW ? 32 : 16, spacings);
}

static void read_sampling(clv_light_settings *settings, const clv_light_options *options) {
    const bool is_asked = options->supersample || options->soften;
    const float samples = is_asked ? (float)options->supersample
                                   : clv_light_number(&settings->keys, "supersample", 1),
                blur = is_asked ? (float)options->soften : clv_light_number(&settings->keys, "soften", 0);
    const uint32_t across = samples >= 4   ? 4
                            : samples >= 2 ? 2
                                           : 1,
                   soften = (uint32_t)within(blur, 0, MAX_SOFTENING);
    settings->subsamples = soften || across == 4 ? 16 : across == 2 ? 4 : 0;
    settings->footprint = 1 + 2 * (float)soften / (float)across;
}

static clv_tone tone_of(const clv_entity *keys) {
    const float exponent =
        1 / within(positive_number(keys, "gamma", 1), 1.0 / LARGEST_FACTOR, LARGEST_FACTOR);
    return (clv_tone){.gain = {1, 1, 1},
                      .exponent = {exponent, exponent, exponent},
                      .white = UINT8_MAX,
                      .limit = UINT8_MAX};
}

static clv_entity keys_that_count(clv_arena *arena, const clv_light_rules *game, const clv_entity *world) {
    clv_entity keys = {0};
    for (const clv_setting *usual = game->defaults; usual && usual->name; usual++)
        CLV_PUSH(arena, keys.keys, (clv_key){usual->name, usual->value, 0});
    CLV_EACH (const clv_key, key, world->keys)
        if (!game->world_keys || clv_is_key_among(key, game->world_keys)) CLV_PUSH(arena, keys.keys, *key);
    return keys;
}

bool clv_light_settings_read(clv_arena *arena, const clv_light_rules *game, const clv_entity *world,
                             clv_context *context, clv_light_settings *settings) {
    const clv_entity own = keys_that_count(arena, game, world), keys = clv_world_keys(arena, &own, context);
    *settings = (clv_light_settings){
        .game = game,
        .keys = keys,
        .tone = tone_of(&keys),
        .fade = positive_number(&keys, "dist", 1),
        .angle_scale = within(clv_light_number(&keys, "anglescale anglesense", 0.5f), 0, 1),
        .adds_minimum = clv_light_number(&keys, "addmin", 0) > 0,
        .texture_gamma = 1,
        .texture_scale = 1,
    };
    settings->range = world_number(context, settings, "range", 0.5f, LARGEST_FACTOR);
    read_dirt(settings, context);
    read_bounce(settings, context);
    read_fineness(settings, context);
    read_sampling(settings, &context->options->light);
    if (game->amend_settings) game->amend_settings(context, settings);
    return !arena->exhausted;
}

/* The limit is widened a little, so that an edge of exactly that angle is smoothed. */
static float cosine_of_limit(float degrees) {
    return (float)clv_sincos_of(within(degrees, 0, 180) + CLV_SAME_ANGLE).cosine;
}

void clv_smooth_within(clv_face_rules *rules, float degrees) {
    rules->smooth_convex = rules->smooth_concave = degrees > 0 ? cosine_of_limit(degrees) : NEVER_SMOOTH;
}

static void read_smoothing(clv_face_rules *rules, const clv_entity *entity) {
    const float phong = clv_light_number(entity, "phong", -1),
                asked = clv_light_number(entity, "phong_angle", 0);
    const float angle = asked > 0 ? asked : phong > 0 ? DEFAULT_PHONG_ANGLE : 0;
    if (angle > 0 && rules->may_smooth) {
        rules->smooth_convex = cosine_of_limit(angle);
        rules->smooth_concave = cosine_of_limit(positive_number(entity, "phong_angle_concave", angle));
    } else if (phong == 0) {
        clv_smooth_within(rules, 0);
    }
    rules->smooth_group = (int32_t)clv_light_number(entity, "phong_group", 0);
}

/* An entity's own minimum takes the place of a lower one. */
static void read_minlight(const clv_light_settings *settings, clv_face_rules *rules, const clv_entity *entity,
                          const char *names) {
    static const char *const exclusions[CLV_MINLIGHT_EXCLUSIONS] = {
        "minlight_exclude",  "minlight_exclude1", "minlight_exclude2", "minlight_exclude3",
        "minlight_exclude4", "minlight_exclude5", "minlight_exclude6", "minlight_exclude7",
        "minlight_exclude8", "minlight_exclude9"};
    const float level = clv_light_number(entity, names, 0) * settings->game->minlight_unit;
    const clv_vec3 old = rules->minlight;
    if (level > 0 && level >= clv_max(old.x, clv_max(old.y, old.z)))
        rules->minlight = clv_narrow(
            clv_scale(clv_widen(clv_light_colour(clv_light_key(entity, "minlight_color mincolor"))), level));
    for (size_t i = 0; i < CLV_COUNT_OF(exclusions); i++) {
        const char *texture = clv_light_key(entity, exclusions[i]);
        if (texture) rules->without_minlight[i] = texture;
    }
    rules->is_mottled = clv_light_number(entity, "minlight_mottle minlightmottle", rules->is_mottled) > 0;
}

static void read_common(clv_face_rules *rules, const clv_entity *entity) {
    read_smoothing(rules, entity);
    rules->maxlight = positive_number(entity, "maxlight", rules->maxlight);
    rules->saturation = within(clv_light_number(entity, "lightcolorscale", rules->saturation), 0, 1);
    rules->surface_group = (int32_t)clv_light_number(entity, "surflight_group", (float)rules->surface_group);
}

static void read_glow(const clv_light_settings *settings, clv_glow *glow, const clv_entity *entity) {
    const float atten = clv_light_number(entity, "surflight_atten", -1),
                minlight_scale = clv_light_number(entity, "surflight_minlight_scale", -1),
                rescale = clv_light_number(entity, "surflight_rescale", -1),
                style = clv_light_number(entity, "surflight_style", -1);
    const char *colour = clv_light_key(entity, "surflight_color");
    const uint32_t named =
        clv_name_table_find(&settings->switches.by_name, clv_light_key(entity, "surflight_targetname"));
    const bool has_style = style >= 0 && style < CLV_NO_STYLE;
    if (atten >= 0) glow->atten = atten;
    if (minlight_scale >= 0) glow->minlight_scale = minlight_scale;
    if (rescale >= 0) glow->rescales = rescale > 0;
    if (colour) glow->colour = clv_light_colour(colour);
    if (has_style) glow->style = (uint32_t)style;
    if (named != CLV_NONE) glow->style = named;
    glow->sets_atten |= atten >= 0;
    glow->sets_minlight_scale |= minlight_scale >= 0;
    glow->sets_rescale |= rescale >= 0;
    glow->sets_colour |= colour != NULL;
    glow->sets_style |= has_style || named != CLV_NONE;
}

static clv_glow world_glow(const clv_entity *keys) {
    return (clv_glow){.atten = within(clv_light_number(keys, "surflight_atten", 1), 0, INFINITY),
                      .minlight_scale =
                          within(clv_light_number(keys, "surflight_minlight_scale", 1), 0, INFINITY),
                      .colour = {1, 1, 1},
                      .rescales = true};
}

bool clv_glass_rules(const clv_level *level, const clv_light_settings *settings, const clv_material *material,
                     clv_face_rules *rules) {
    (void)level, (void)settings;
    if (!(material->traits.transparency > 0)) return false;
    rules->opacity *= 1 - material->traits.transparency;
    rules->two_sided = true;
    return true;
}

clv_face_rules clv_world_rules(const clv_light_settings *settings) {
    clv_face_rules rules = {.maxlight = INFINITY,
                            .saturation = 1,
                            .smooth_convex = NEVER_SMOOTH,
                            .smooth_concave = NEVER_SMOOTH,
                            .channels = CLV_DEFAULT_CHANNEL,
                            .opacity = 1,
                            .glow = world_glow(&settings->keys),
                            .may_smooth = clv_light_number(&settings->keys, "phong", 1) != 0,
                            .shades_all = true,
                            .bounces = true};
    read_common(&rules, &settings->keys);
    read_minlight(settings, &rules, &settings->keys, "minlight light");

    return rules;
}

clv_face_rules clv_group_rules(const clv_light_settings *settings, const clv_face_rules *model,
                               const clv_entity *group) {
    clv_face_rules rules = *model;
    read_common(&rules, group);
    read_minlight(settings, &rules, group, "minlight");
    read_glow(settings, &rules.glow, group);
    rules.opacity = within(clv_light_number(group, "light_alpha", rules.opacity), 0, 1);
    rules.channels =
        (uint32_t)(int32_t)clv_light_number(group, "object_channel_mask", (float)model->channels);
    const float shadow = clv_light_number(group, "shadow", 0);
    rules.shades_all =
        !rules.shadow_style &&
        (shadow > 0 || (shadow == 0 && (model->shades_all || rules.channels != CLV_DEFAULT_CHANNEL)));
    rules.ignores_light |= clv_light_number(group, "lightignore", 0) > 0;
    rules.ignores_dirt |= clv_light_number(group, "dirt", 0) < 0;
    rules.two_sided |= clv_light_number(group, "light_twosided", 0) > 0;
    rules.bounces &= clv_light_number(group, "bounce", 0) >= 0 && rules.channels == CLV_DEFAULT_CHANNEL;
    return rules;
}

static clv_auto_minimum auto_minimum_of(const clv_entity *entity) {
    const float asked = clv_light_number(entity, "autominlight", 0);
    if (asked != 0) return asked > 0 ? CLV_AUTO_EVERYWHERE : CLV_AUTO_NONE;
    return clv_light_key(entity, "autominlight_target") ? CLV_AUTO_HIDDEN : CLV_AUTO_MEAN;
}

clv_face_rules clv_model_rules(const clv_light_settings *settings, const clv_face_rules *world,
                               const clv_entity *entity) {
    clv_face_rules usual = *world;
    usual.shadow_style = clv_shadow_style(&settings->switches, entity);
    usual.shades_all = false;
    usual.shades_self = usual.shadow_style || clv_light_number(entity, "shadowself selfshadow", 0) > 0;
    usual.shades_world = !usual.shadow_style && clv_light_number(entity, "shadowworldonly", 0) > 0;
    usual.opacity = within(clv_light_number(entity, "alpha", 1), 0, 1);
    usual.two_sided = usual.opacity < 1;
    usual.auto_minimum = auto_minimum_of(entity);
    return clv_group_rules(settings, &usual, entity);
}
