#include "light/names.h"

#include "base/text.h"

#include <string.h>

enum { FIRST_SWITCHED_STYLE = 32, QUAKE_STYLES = 64 };

bool clv_is_light(const clv_entity *entity) {
    return clv_name_starts(clv_classname(entity), "light");
}

const char *clv_name_in(const clv_entity *entity, const char *key) {
    const char *name = clv_key_value(entity, key);
    return name && *name ? name : NULL;
}

uint32_t clv_find_named(const clv_table *table, const clv_level *level, const char *name) {
    for (uint32_t probe = 0;;) {
        const uint32_t entity = clv_table_next(table, clv_hash_bytes(name, strlen(name)), &probe);
        if (entity == CLV_NONE || strcmp(clv_name_in(&level->entities.at[entity], "targetname"), name) == 0)
            return entity;
    }
}

clv_place clv_entity_place(const clv_entity *entity, clv_vec *origin) {
    return (clv_place){entity->keys.count ? entity->keys.at[0].line : 0,
                       clv_entity_origin(entity, origin) ? origin : NULL};
}

bool clv_assign_styles(clv_level *level, clv_reporter *reporter) {
    clv_arena scratch = {0};
    clv_table named = {0};
    for (uint32_t i = 0, next = FIRST_SWITCHED_STYLE; i < level->entities.count && !level->arena.exhausted;
         i++) {
        clv_entity *entity = &level->entities.at[i];
        const char *name = clv_is_light(entity) ? clv_name_in(entity, "targetname") : NULL;
        if (!name) continue;
        const uint32_t first = clv_find_named(&named, level, name);
        clv_vec origin;
        if (first == CLV_NONE && (next == QUAKE_STYLES || next >= CLV_NO_STYLE))
            clv_warn(reporter, clv_entity_place(entity, &origin), "let more lights share a targetname",
                     next == QUAKE_STYLES
                         ? "from the light %s on, styles are past the 64 of the original engine"
                         : "no style is left to switch the light %s, so it stays on",
                     name);
        const char *style = first != CLV_NONE
                                ? clv_key_value(&level->entities.at[first], "style")
                                : clv_text_format(&level->arena, "%u", next < CLV_NO_STYLE ? next++ : 0);
        if (first == CLV_NONE) clv_table_add(&scratch, &named, clv_hash_bytes(name, strlen(name)), i);
        const char *old = clv_key_value(entity, "style");
        if (style && (!old || strcmp(old, style) != 0) && clv_set_key(&level->arena, entity, "style", style))
            level->entity_lump = (clv_span){0};
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}
