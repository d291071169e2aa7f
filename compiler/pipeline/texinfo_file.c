#include "pipeline/texinfo_file.h"

#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "light/setup/key_values.h"

#include <jansson.h>
#include <string.h>

enum { DEFAULT_PHONG_ANGLE = 89 };

typedef enum { FLAG, SWITCH, WHOLE, REAL, COLOUR, TEXT } field_type;

/* A flag that is true stands for a key with the value `when_true`. So does a switch, which may also be false
 * for 0. Any other field is the value itself. */
typedef struct {
    const char *name, *key;
    field_type type;
    const char *when_true;
} field;

static const field fields[] = {
    {"no_shadow", "_shadow", FLAG, "-1"},
    {"no_dirt", "_dirt", FLAG, "-1"},
    {"no_bounce", "_bounce", FLAG, "-1"},
    {"no_minlight", "_minlight_exclude", FLAG, "*"},
    {"light_ignore", "_lightignore", FLAG, "1"},
    {"light_twosided", "_light_twosided", FLAG, "1"},
    {"noambient", "_noambient", FLAG, "1"},
    {"surflight_rescale", "_surflight_rescale", SWITCH, "1"},
    {"minlight", "_minlight", REAL, NULL},
    {"minlight_color", "_minlight_color", COLOUR, NULL},
    {"maxlight", "_maxlight", REAL, NULL},
    {"lightcolorscale", "_lightcolorscale", REAL, NULL},
    {"light_alpha", "_light_alpha", REAL, NULL},
    {"phong_angle", "_phong_angle", REAL, NULL},
    {"phong_angle_concave", "_phong_angle_concave", REAL, NULL},
    {"phong_group", "_phong_group", WHOLE, NULL},
    {"object_channel_mask", "_object_channel_mask", WHOLE, NULL},
    {"world_units_per_luxel", "_world_units_per_luxel", REAL, NULL},
    {"surflight_group", "_surflight_group", WHOLE, NULL},
    {"surflight_style", "_surflight_style", WHOLE, NULL},
    {"surflight_targetname", "_surflight_targetname", TEXT, NULL},
    {"surflight_color", "_surflight_color", COLOUR, NULL},
    {"surflight_minlight_scale", "_surflight_minlight_scale", REAL, NULL},
    {"surflight_atten", "_surflight_atten", REAL, NULL},
};

/* ---- reading ---- */

static clv_entity keys_of(clv_arena *arena, const json_t *flags) {
    clv_entity group = {0};
    for (size_t i = 0; i < CLV_COUNT_OF(fields); i++) {
        const json_t *value = json_object_get(flags, fields[i].name);
        const char *text = json_is_true(value) ? fields[i].when_true : NULL;
        if (json_is_false(value) && fields[i].type == SWITCH) text = "0";
        if (json_is_string(value) && fields[i].type == TEXT && !strpbrk(json_string_value(value), "\"\n"))
            text = clv_text_format(arena, "%s", json_string_value(value));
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

/* ---- writing ---- */

/* NULL where the entity does not set the field. */
static json_t *value_of(const field *wanted, const clv_entity *entity) {
    const char *text = clv_key_value(entity, wanted->key);
    if (!text && strcmp(wanted->key, "_minlight_color") == 0) text = clv_key_value(entity, "_mincolor");
    if (wanted->type == TEXT) return text ? json_string(text) : NULL;
    double numbers[3], on = 0;
    if (clv_read_numbers(text, numbers, 3) < (wanted->type == COLOUR ? 3u : 1u)) return NULL;
    if (wanted->type == SWITCH) return json_boolean(numbers[0] > 0);
    if (wanted->type == FLAG)
        return clv_read_numbers(wanted->when_true, &on, 1) && numbers[0] * on > 0 ? json_true() : NULL;
    if (wanted->type == REAL) return json_real(clv_clamp(numbers[0], 0, INT32_MAX));
    if (wanted->type == WHOLE) return json_integer((json_int_t)clv_clamp(numbers[0], INT32_MIN, INT32_MAX));
    const clv_vec colour = clv_widen(clv_light_colour(text));
    json_t *channels = json_array();
    for (uint32_t i = 0; i < 3; i++)
        json_array_append_new(channels, json_integer(lround(clv_min(colour.at[i], 1) * UINT8_MAX)));
    return channels;
}

static bool excludes_minlight(const clv_entity *entity, const char *texture) {
    bool found = clv_key_number(entity, "_minlight", 0) == -1;
    CLV_EACH (const clv_key, key, entity->keys)
        found |= clv_name_starts(key->name, "_minlight_exclude") && clv_same_name(key->value, texture);
    return found;
}

static double inherited(const clv_entity *entity, const clv_entity *world, const char *key) {
    return clv_key_number(entity, key, clv_key_number(world, key, 0));
}

/* The flags of a mapping whose faces belong to `entity`. NULL when memory runs out. */
static json_t *flags_of(const clv_entity *entity, const clv_entity *world, const clv_material *material) {
    json_t *flags = json_object();
    int failed = !flags;
    for (const field *each = fields; each < fields + CLV_COUNT_OF(fields); each++) {
        json_t *value = value_of(each, entity);
        if (!value && each->type == REAL && clv_name_starts(each->key, "_surflight"))
            value = value_of(each, world);
        if (value) failed |= json_object_set_new(flags, each->name, value);
    }
    double angle = inherited(entity, world, "_phong_angle");
    if (angle == 0 && inherited(entity, world, "_phong") != 0) angle = DEFAULT_PHONG_ANGLE;
    if (angle > 0) failed |= json_object_set_new(flags, "phong_angle", json_real(clv_min(angle, 360)));
    if (excludes_minlight(entity, material->name))
        failed |= json_object_set_new(flags, "no_minlight", json_true());
    if (material->traits.surface == CLV_SURFACE_LIQUID && clv_key_number(entity, "_shadow", 0) != 1)
        failed |= json_object_set_new(flags, "no_shadow", json_true());
    if (!failed) return flags;
    json_decref(flags);
    return NULL;
}

/* For each mapping, the entity whose keys its faces follow. NULL when memory runs out. */
static const clv_entity **find_owners(clv_arena *arena, const clv_level *level, const clv_entity *world,
                                      const clv_entities *groups) {
    const clv_entity **of_model = CLV_ZEROED(arena, const clv_entity *, level->models.count),
                     **owners = CLV_ALLOC(arena, const clv_entity *, level->mappings.count);
    if (!of_model || !owners) return NULL;
    for (uint32_t i = 1; i < level->entities.count; i++)
        if (clv_entity_model(level, i) != CLV_NONE)
            of_model[clv_entity_model(level, i)] = &level->entities.at[i];
    for (uint32_t i = 0; i < level->mappings.count; i++) owners[i] = world;
    for (uint32_t model = level->models.count; model--;) { /* the world has the last word */
        const clv_range faces = level->models.at[model].faces;
        for (uint32_t i = faces.first; i < faces.first + faces.count; i++)
            owners[level->faces.at[i].mapping] = of_model[model] ? of_model[model] : world;
    }
    const clv_indices *grouped = &level->light_groups.of_mapping;
    for (uint32_t i = 0; i < grouped->count && i < level->mappings.count; i++)
        if (grouped->at[i] < groups->count) owners[i] = &groups->at[grouped->at[i]];
    return owners;
}

/* False when memory runs out. */
static bool add_mappings(clv_arena *arena, const clv_level *level, const clv_entities *groups, json_t *root) {
    const clv_entity none = {0}, *world = level->entities.count ? level->entities.at : &none;
    const clv_entity **owners = find_owners(arena, level, world, groups);
    for (uint32_t i = 0; owners && i < level->mappings.count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%u", i);
        json_t *flags = flags_of(owners[i], world, clv_material_at(level, level->mappings.at[i].material));
        if (flags && !json_object_size(flags))
            json_decref(flags);
        else if (json_object_set_new(root, name, flags))
            return false;
    }
    return owners;
}

/* False when memory runs out. */
static bool print_json(clv_arena *arena, const json_t *root, clv_span *out) {
    const size_t size = json_dumpb(root, NULL, 0, JSON_INDENT(1));
    char *text = size ? CLV_ALLOC(arena, char, size + 1) : NULL;
    if (!text || json_dumpb(root, text, size, JSON_INDENT(1)) != size) return false;
    text[size] = '\n';
    *out = (clv_span){(const uint8_t *)text, size + 1};
    return true;
}

bool clv_texinfo_file_print(clv_arena *arena, const clv_level *level, clv_span *out, clv_error *error) {
    const clv_span text = {level->light_groups.text.at, level->light_groups.text.count};
    clv_entities groups = {0};
    if (text.size && !clv_entities_parse(arena, text, level->name, &groups, error)) return false;
    json_t *root = json_object();
    const bool done = root && add_mappings(arena, level, &groups, root) && print_json(arena, root, out);
    json_decref(root);
    return done || CLV_OUT_OF_MEMORY(error, level->name);
}
