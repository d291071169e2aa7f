#include "game/entity_text.h"

#include "base/text.h"

#include <string.h>

enum { HIGHLIGHT = 0x80 }; /* the upper half of the font is the lower in another colour */

/* In a path, a backslash before a b is only a backslash. */
static bool is_path(const clv_key *key) {
    static const char *const names[] = {"wad", "sky", "map", "external_map", "model"};
    static const char *const endings[] = {".wav", ".ogg", ".mp3", ".mdl", ".spr", ".bsp", ".map", ".wad"};
    bool found = false;
    for (size_t i = 0; i < CLV_COUNT_OF(names); i++)
        found |= clv_same_name(key->name + (*key->name == '_'), names[i]);
    for (size_t i = 0; i < CLV_COUNT_OF(endings); i++) found |= clv_name_ends(key->value, endings[i]);
    return found;
}

static bool has_highlights(const clv_key *key) {
    return strstr(key->value, "\\b") && !is_path(key);
}

/* Each \b turns the highlight on or off. A line break stays one. */
static const char *highlighted(clv_arena *arena, const char *text) {
    char *copy = clv_text_copy(arena, text, strlen(text)), *to = copy;
    if (!copy) return NULL;
    for (bool is_on = false; *text; text++) {
        if (text[0] == '\\' && text[1] == 'b') {
            is_on = !is_on;
            text++;
        } else if (text[0] == '\\' && text[1] == 'n') {
            *to++ = *text++;
            *to++ = *text;
        } else {
            *to++ = (char)((uint8_t)*text | (is_on && *text != '\n' ? HIGHLIGHT : 0));
        }
    }
    *to = '\0';
    return copy;
}

/* Engines end a string at any quote, so an escaped one becomes an apostrophe. */
static const char *without_quotes(clv_arena *arena, const char *text, clv_place place, clv_context *context) {
    char *copy = clv_text_copy(arena, text, strlen(text)), *to = copy;
    if (!copy || !strchr(text, '"')) return copy;
    for (; *text; text++)
        if (text[0] != '\\' || text[1] != '"') *to++ = (char)(*text == '"' ? '\'' : *text);
    *to = '\0';
    clv_warn(context, place, "use apostrophes",
             "engines cannot read a quote inside quotes, so the text becomes: %s", copy);
    return copy;
}

clv_key clv_key_for_engines(clv_arena *arena, const clv_key *key, clv_place place, clv_context *context) {
    clv_key copy = {without_quotes(arena, key->name, place, context),
                    without_quotes(arena, key->value, place, context), key->line};
    if (copy.name && copy.value && has_highlights(&copy)) copy.value = highlighted(arena, copy.value);
    if (!copy.name || !copy.value) return copy;
    const size_t name = strlen(copy.name), value = strlen(copy.value);
    if (name >= CLV_ENGINE_TOKEN || value >= CLV_ENGINE_TOKEN)
        clv_warn(context, place, "shorten it",
                 "the %s of the key %.40s has %zu characters, and engines stop at over %d",
                 name > value ? "name" : "value", copy.name, name > value ? name : value,
                 CLV_ENGINE_TOKEN - 1);
    return copy;
}

bool clv_set_number_key(clv_arena *arena, clv_entity *entity, const char *name, double value) {
    return clv_set_key(arena, entity, name, clv_text_format(arena, "%.6g", value + 0.0));
}

void clv_highlight_entities(clv_level *level) {
    CLV_EACH (clv_entity, entity, level->entities) {
        CLV_EACH (clv_key, key, entity->keys) {
            const char *value = has_highlights(key) ? highlighted(&level->arena, key->value) : NULL;
            if (!value) continue;
            key->value = value;
            level->entity_text = (clv_span){0};
        }
    }
}
