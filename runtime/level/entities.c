#include "level/entities.h"

#include "base/text.h"

#include <string.h>

const clv_key *clv_find_key(const clv_entity *entity, const char *name) {
    for (uint32_t i = entity->keys.count; i--;)
        if (strcmp(entity->keys.at[i].name, name) == 0) return &entity->keys.at[i];
    return NULL;
}

const char *clv_key_value(const clv_entity *entity, const char *name) {
    const clv_key *key = clv_find_key(entity, name);
    return key ? key->value : NULL;
}

double clv_key_number(const clv_entity *entity, const char *name, double fallback) {
    clv_read_numbers(clv_key_value(entity, name), &fallback, 1);
    return fallback;
}

bool clv_entity_origin(const clv_entity *entity, clv_vec *origin) {
    const bool sound = clv_read_numbers(clv_key_value(entity, "origin"), origin->at, 3) == 3 &&
                       clv_near(*origin, clv_xyz(0, 0, 0), CLV_WORLD_LIMIT);
    if (!sound) *origin = clv_xyz(0, 0, 0);
    return sound;
}

const char *clv_classname(const clv_entity *entity) {
    const char *name = clv_key_value(entity, "classname");
    return name ? name : "";
}

bool clv_set_key(clv_arena *arena, clv_entity *entity, const char *name, const char *value) {
    if (!value) return false;
    const clv_key *key = clv_find_key(entity, name);
    if (!key) return CLV_PUSH(arena, entity->keys, (clv_key){name, value, 0});
    entity->keys.at[key - entity->keys.at].value = value;
    return true;
}

static char *skip_blanks(char *at) {
    for (;;) {
        while (*at && (uint8_t)*at <= ' ') at++;
        if (at[0] != '/' || at[1] != '/') return at;
        at += strcspn(at, "\n");
    }
}

/* Ends the quoted string at `*at` in place and steps past it. NULL where there is none. */
static const char *take_string(char **at) {
    char *start = *at, *end = *start == '"' ? strchr(start + 1, '"') : NULL;
    if (!end) return NULL;
    *end = '\0';
    *at = skip_blanks(end + 1);
    return start + 1;
}

bool clv_entities_parse(clv_arena *arena, clv_span text, const char *file, clv_entities *entities,
                        clv_error *error) {
    char *at = clv_text_copy(arena, (const char *)text.data, text.size);
    if (!at) return CLV_OUT_OF_MEMORY(error, file);
    for (at = skip_blanks(at); *at; at = skip_blanks(at + 1)) {
        if (*at != '{')
            return CLV_BAD_INPUT(error, file, 0, "entity %u does not start with '{'", entities->count);
        clv_entity entity = {0};
        for (at = skip_blanks(at + 1); *at != '}';) {
            const char *name = take_string(&at), *value = name ? take_string(&at) : NULL;
            if (!value)
                return CLV_BAD_INPUT(error, file, 0, "entity %u is cut off or has a key without quotes",
                                     entities->count);
            if (!CLV_PUSH(arena, entity.keys, (clv_key){name, value, 0}))
                return CLV_OUT_OF_MEMORY(error, file);
        }
        if (!CLV_PUSH(arena, *entities, entity)) return CLV_OUT_OF_MEMORY(error, file);
    }
    return true;
}

bool clv_entities_print(clv_arena *arena, const clv_entities *entities, clv_bytes *text) {
    CLV_EACH (const clv_entity, entity, *entities) {
        clv_text_append(arena, text, "{\n");
        CLV_EACH (const clv_key, key, entity->keys)
            clv_text_append(arena, text, "\"%s\" \"%s\"\n", key->name, key->value);
        clv_text_append(arena, text, "}\n");
    }
    return CLV_PUSH(arena, *text, 0) && !arena->exhausted;
}

bool clv_set_vector_key(clv_arena *arena, clv_entity *entity, const char *name, clv_vec value) {
    return clv_set_key(arena, entity, name,
                       clv_text_format(arena, "%.9g %.9g %.9g", value.x, value.y, value.z));
}

clv_entity *clv_add_point_entity(clv_arena *arena, clv_entities *entities, const char *classname,
                                 clv_vec origin) {
    clv_entity entity = {0};
    const bool added = clv_set_key(arena, &entity, "classname", classname) &&
                       clv_set_vector_key(arena, &entity, "origin", origin) &&
                       CLV_PUSH(arena, *entities, entity);
    return added ? &entities->at[entities->count - 1] : NULL;
}
