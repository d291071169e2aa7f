#include "light/setup/styles.h"

#include "base/name_table.h"
#include "base/text.h"
#include "light/setup/key_values.h"

#include <string.h>

enum { QUAKE_STYLES = 64 };

/* The style for a name that no earlier light has, or 0 where none is left. */
static uint32_t take_style(clv_context *context, const clv_entity *light, const char *name, uint32_t *next) {
    const char *remedy = "let more lights share a targetname";
    clv_vec origin;
    const clv_place place = clv_entity_place(light, &origin);
    if (*next == QUAKE_STYLES)
        clv_warn(context, place, remedy,
                 "from the light %s on, styles are past the 64 of the original engine", name);
    if (*next < CLV_NO_STYLE) return (*next)++;
    clv_warn(context, place, remedy, "no style is left to switch the light %s, so it stays on", name);
    return 0;
}

/* NULL unless it is a light with a name. */
static const char *switch_name(const clv_entity *entity) {
    return clv_is_light(entity) ? clv_name_in(entity, "targetname") : NULL;
}

bool clv_assign_styles(clv_level *level, clv_context *context) {
    clv_arena scratch = {0};
    clv_name_table named = {0};
    uint32_t next = CLV_FIRST_SWITCHED_STYLE;
    for (uint32_t i = 0; i < level->entities.count && !level->arena.exhausted; i++) {
        clv_entity *entity = &level->entities.at[i];
        const char *name = switch_name(entity);
        if (!name) continue;
        const uint32_t first = clv_name_table_find(&named, name);
        const char *style = first != CLV_NONE ? clv_key_value(&level->entities.at[first], "style")
                                              : clv_text_format(&level->arena, "%u",
                                                                take_style(context, entity, name, &next));
        clv_name_table_add(&scratch, &named, name, i);
        const char *old = clv_key_value(entity, "style");
        if (style && (!old || strcmp(old, style) != 0) && clv_set_key(&level->arena, entity, "style", style))
            level->entity_text = (clv_span){0}; /* the file's own text no longer holds */
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}

/* 0 unless it is one that a game switches. */
static uint32_t switched_style(const clv_entity *entity) {
    const double style = clv_key_number(entity, "style", 0);
    return style >= CLV_FIRST_SWITCHED_STYLE && style < CLV_NO_STYLE ? (uint32_t)style : 0;
}

static uint32_t first_unused_style(const clv_level *level, const clv_entities *old) {
    uint32_t next = CLV_FIRST_SWITCHED_STYLE;
    CLV_EACH (const clv_entity, entity, *old)
        if (switch_name(entity) && switched_style(entity) >= next) next = switched_style(entity) + 1;
    CLV_EACH (const clv_lightmap, lightmap, level->lightmaps)
        for (uint32_t i = 0; i < CLV_FACE_STYLES && lightmap->styles[i] != CLV_NO_STYLE; i++)
            if (lightmap->styles[i] >= next) next = lightmap->styles[i] + 1u;
    return next;
}

bool clv_carry_styles(clv_level *level, const clv_entities *old, clv_context *context) {
    clv_arena scratch = {0};
    clv_name_table styles = {0};
    CLV_EACH (const clv_entity, entity, *old)
        if (switched_style(entity))
            clv_name_table_add(&scratch, &styles, switch_name(entity), switched_style(entity));
    uint32_t next = first_unused_style(level, old);
    CLV_EACH (clv_entity, entity, level->entities) {
        const char *name = switch_name(entity);
        if (!name) continue;
        uint32_t style = clv_name_table_find(&styles, name);
        if (style == CLV_NONE) {
            clv_vec origin;
            clv_warn(context, clv_entity_place(entity, &origin), "light the level again",
                     "the lightmaps have no light named %s, so switching it does nothing", name);
            style = take_style(context, entity, name, &next);
            clv_name_table_add(&scratch, &styles, name, style);
        }
        clv_set_key(&level->arena, entity, "style", clv_text_format(&level->arena, "%u", style));
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}

bool clv_has_styles(clv_arena *arena, const clv_entities *entities) {
    clv_name_table styles = {0};
    bool taken[CLV_NO_STYLE] = {[0] = true};
    CLV_EACH (const clv_entity, entity, *entities) {
        const char *name = switch_name(entity);
        if (!name) continue;
        const uint32_t style = switched_style(entity), known = clv_name_table_find(&styles, name);
        if (known == CLV_NONE ? taken[style] : known != style) return false;
        taken[style] = true;
        clv_name_table_add(arena, &styles, name, style);
    }
    return true;
}
