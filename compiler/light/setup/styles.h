/* Light styles for the lights that a game switches by their targetname. */
#ifndef CLV_SETUP_STYLES_H
#define CLV_SETUP_STYLES_H

#include "level/level.h"
#include "support/context.h"

/* Gives each named light the style that switches it, in the level's entities. */
bool clv_assign_styles(clv_level *level, clv_context *context);

/* The same for entities that have replaced `old` in a level whose lightmaps stay. A name keeps the style
 * that it had there, and a new one gets a style that no lightmap has, with a warning. */
bool clv_carry_styles(clv_level *level, const clv_entities *old, clv_context *context);

/* Whether each named light has a switched style, which those of its name share and no other name does. */
bool clv_has_styles(clv_arena *arena, const clv_entities *entities);

#endif
