#include "pipeline/texinfo_file.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "light/setup/key_values.h"

#include <jansson.h>
#include <string.h>

/* A flag that is true stands for a key with this value; a number or a colour is the value itself. */
static const struct {
    const char *field, *key, *when_true;
} fields[] = {
    {"no_shadow", "_shadow", "-1"},
    {"no_dirt", "_dirt", "-1"},
    {"no_bounce", "_bounce", "-1"},
    {"no_minlight", "_minlight_exclude", "*"},
    {"light_ignore", "_lightignore", "1"},
    {"light_twosided", "_light_twosided", "1"},
    {"minlight", "_minlight", NULL},
    {"minlight_color", "_minlight_color", NULL},
    {"maxlight", "_maxlight", NULL},
    {"lightcolorscale", "_lightcolorscale", NULL},
    {"phong_angle", "_phong_angle", NULL},
    {"phong_angle_concave", "_phong_angle_concave", NULL},
    {"phong_group", "_phong_group", NULL},
    {"object_channel_mask", "_object_channel_mask", NULL},
    {"surflight_group", "_surflight_group", NULL},
};

static clv_entity keys_of(clv_arena *arena, const json_t *flags) {
    clv_entity group = {0};
    for (size_t i = 0; i < CLV_COUNT_OF(fields); i++) {
        const json_t *value = json_object_get(flags, fields[i].field);
        const char *text = json_is_true(value) ? fields[i].when_true : NULL;
        if (json_is_number(value)) text = clv_text_format(arena, "%.9g", json_number_value(value));
        if (json_is_array(value))
            text = clv_text_format(arena, "%.9g %.9g %.9g", json_number_value(json_array_get(value, 0)),
                                   json_number_value(json_array_get(value, 1)),
                                   json_number_value(json_array_get(value, 2)));
        if (text) clv_set_key(arena, &group, fields[i].key, text);
    }
    return group;
}

static bool read_groups(clv_level *level, const json_t *root, clv_light_groups *groups) {
    clv_arena *arena = &level->arena;
    /* The file has the world's _phong in each mapping that inherits it, so the others have turned it off. */
    const bool world_smooths = level->entities.count && clv_light_number(level->entities.at, "phong", 0) > 0;
    clv_entities entities = {0};
    size_t found = 0;
    for (uint32_t mapping = 0; mapping < level->mappings.count; mapping++) {
        char name[16];
        snprintf(name, sizeof name, "%u", mapping);
        const json_t *flags = json_object_get(root, name);
        clv_entity group = keys_of(arena, flags);
        if (world_smooths) clv_set_key(arena, &group, "_phong", "0");
        found += flags != NULL;
        CLV_PUSH(arena, groups->of_mapping, group.keys.count ? entities.count : CLV_NONE);
        if (group.keys.count) CLV_PUSH(arena, entities, group);
    }
    clv_entities_print(arena, &entities, &groups->text);
    return json_is_object(root) && found == json_object_size(root);
}

bool clv_texinfo_file_read(clv_level *level, const char *bsp_path, clv_light_groups *groups,
                           clv_error *error) {
    clv_arena *arena = &level->arena;
    const char *path = clv_with_extension(arena, bsp_path, ".texinfo.json");
    if (!path) return CLV_OUT_OF_MEMORY(error, bsp_path);
    if (!clv_is_file(path)) return true;
    clv_span text;
    if (!clv_read_file(arena, path, &text, error)) return false;
    const size_t mark = text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t fault;
    json_t *root = json_loadb((const char *)text.data + mark, text.size - mark, 0, &fault);
    if (!root) return CLV_BAD_INPUT(error, path, fault.line > 0 ? (uint32_t)fault.line : 0, "%s", fault.text);
    const bool fits = read_groups(level, root, groups);
    json_decref(root);
    if (arena->exhausted) return CLV_OUT_OF_MEMORY(error, path);
    return fits ||
           CLV_BAD_INPUT(error, path, 0,
                         "it lists texture mappings that %s does not have: remove it, or run qbsp again",
                         bsp_path);
}
