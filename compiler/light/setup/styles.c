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

bool clv_assign_styles(clv_level *level, clv_context *context) {
    clv_arena scratch = {0};
    clv_name_table named = {0};
    uint32_t next = CLV_FIRST_SWITCHED_STYLE;
    for (uint32_t i = 0; i < level->entities.count && !level->arena.exhausted; i++) {
        clv_entity *entity = &level->entities.at[i];
        const char *name = clv_is_light(entity) ? clv_name_in(entity, "targetname") : NULL;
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
