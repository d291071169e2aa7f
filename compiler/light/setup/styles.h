/* Light styles for the lights that a game switches by their targetname. */
#ifndef CLV_SETUP_STYLES_H
#define CLV_SETUP_STYLES_H

#include "level/level.h"
#include "support/context.h"

/* Gives each named light the style that switches it, in the level's entities. */
bool clv_assign_styles(clv_level *level, clv_context *context);

#endif
