/* The most of each thing that a game's engines allow. */
#ifndef CLV_LIMITS_ENGINE_LIMITS_H
#define CLV_LIMITS_ENGINE_LIMITS_H

#include "support/context.h"

/* Warns of each limit that a level of Half-Life or Quake 2 passes, with what to do about it. Quake's engines
 * differ too much for that. */
void clv_warn_of_limits(const clv_level *level, clv_context *context);

#endif
