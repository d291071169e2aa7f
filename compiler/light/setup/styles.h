/* Light styles for what a game switches: lights with a targetname, and the shadows of brush entities.
 * Whatever has one name has one style. */
#ifndef CLV_SETUP_STYLES_H
#define CLV_SETUP_STYLES_H

#include "base/name_table.h"
#include "level/level.h"
#include "support/context.h"

/* Writes each one's style into the level's entities: a light's `style`, and a model's `switchshadstyle`. */
bool clv_assign_styles(clv_level *level, clv_context *context);

/* The same for entities that have replaced `old` in a level whose lightmaps stay. A name keeps the style
 * that it had there, and a new one gets a style that no lightmap has, with a warning. */
bool clv_carry_styles(clv_level *level, const clv_entities *old, clv_context *context);

/* Whether each has a switched style, which those of its name share and no other name does. */
bool clv_has_styles(clv_arena *arena, const clv_level *level, const clv_context *context);

/* The styles that brushes' keys refer to by name. */
typedef struct {
    clv_name_table by_name;   /* of a light, or in a _surflight_targetname */
    clv_name_table by_target; /* the name in a _switchableshadow_target */
} clv_switches;

/* From a level whose styles are assigned, and its groups. False when memory runs out. */
bool clv_list_switches(clv_arena *arena, const clv_level *level, const clv_entities *groups,
                       clv_context *context, clv_switches *switches);

/* The style that a brush entity's shadow is switched with, or 0. */
uint32_t clv_shadow_style(const clv_switches *switches, const clv_entity *entity);

#endif
