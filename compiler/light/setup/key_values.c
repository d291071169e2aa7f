#include "light/setup/key_values.h"

#include "base/text.h"

#include <string.h>

/* No key's number is taken as larger, so that sums of light stay finite. */
#define LARGEST_NUMBER 1e9

static bool is_among(const char *name, const char *names) {
    for (const char *at = names; *at; at += strspn(at, " ")) {
        size_t same = 0;
        while (name[same] && at[same] != ' ' && clv_lower(name[same]) == at[same]) same++;
        if (!name[same] && (at[same] == ' ' || !at[same])) return true;
        at += strcspn(at, " ");
    }
    return false;
}

bool clv_is_key_among(const clv_key *key, const char *names) {
    return *key->value && is_among(key->name + (*key->name == '_'), names);
}

static const clv_key *find_key(const clv_entity *entity, const char *names) {
    for (uint32_t i = entity->keys.count; i--;) {
        const clv_key *key = &entity->keys.at[i];
        if (clv_is_key_among(key, names)) return key;
    }
    return NULL;
}

const char *clv_light_key(const clv_entity *entity, const char *names) {
    const clv_key *key = find_key(entity, names);
    return key ? key->value : NULL;
}

float clv_light_number(const clv_entity *entity, const char *names, float fallback) {
    double value = 0;
    return clv_read_numbers(clv_light_key(entity, names), &value, 1)
               ? (float)clv_clamp(value, -LARGEST_NUMBER, LARGEST_NUMBER)
               : fallback;
}

float clv_light_number_up_to(clv_context *context, const clv_entity *entity, const char *names,
                             float fallback, float most) {
    const float value = clv_light_number(entity, names, fallback);
    const clv_key *key = find_key(entity, names);
    if (!key || value <= most) return value;
    clv_vec origin;
    clv_warn(context, clv_key_place(entity, names, &origin), "lower it",
             "%s is %.40s, and counts as its limit of %g", key->name, key->value, most);
    return most;
}

clv_entity clv_world_keys(clv_arena *arena, const clv_entity *world, const clv_context *context) {
    const clv_light_options *options = &context->options->light;
    clv_entity keys = {0};
    CLV_EACH (const clv_key, key, world->keys) CLV_PUSH(arena, keys.keys, *key);
    for (uint32_t i = 0; i < options->setting_count; i++)
        CLV_PUSH(arena, keys.keys, (clv_key){options->settings[i].name, options->settings[i].value, 0});
    return keys;
}

clv_place clv_key_place(const clv_entity *entity, const char *names, clv_vec *origin) {
    const clv_key *key = find_key(entity, names);
    return (clv_place){key ? key->line : 0, clv_entity_origin(entity, origin) ? origin : NULL};
}

float clv_light_number_within(clv_context *context, const clv_entity *entity, const char *names,
                              float fallback, clv_interval allowed) {
    const float value = clv_light_number_up_to(context, entity, names, fallback, (float)allowed.high);
    const clv_key *key = find_key(entity, names);
    if (!key || value >= allowed.low) return value;
    clv_vec origin;
    clv_warn(context, clv_key_place(entity, names, &origin), "raise it",
             "%s is %.40s, and counts as its lower limit of %g", key->name, key->value, allowed.low);
    return (float)allowed.low;
}

clv_vec3 clv_light_colour(const char *text) {
    clv_vec rgb;
    if (clv_read_numbers(text, rgb.at, 3) < 3) return (clv_vec3){1, 1, 1};
    if (clv_max(rgb.x, clv_max(rgb.y, rgb.z)) > 1) rgb = clv_scale(rgb, 1.0 / UINT8_MAX);
    for (uint32_t i = 0; i < 3; i++) rgb.at[i] = clv_clamp(rgb.at[i], 0, UINT8_MAX);
    return clv_narrow(rgb);
}

bool clv_is_light(const clv_entity *entity) {
    return clv_name_starts(clv_classname(entity), "light");
}

const char *clv_name_in(const clv_entity *entity, const char *key) {
    const char *name = clv_key_value(entity, key);
    return name && *name ? name : NULL;
}

clv_place clv_entity_place(const clv_entity *entity, clv_vec *origin) {
    return (clv_place){entity->keys.count ? entity->keys.at[0].line : 0,
                       clv_entity_origin(entity, origin) ? origin : NULL};
}
