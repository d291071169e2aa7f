/* The entity keys that the compiler knows. */
#ifndef CLV_GAME_KEYS_H
#define CLV_GAME_KEYS_H

#include "level/entities.h"
#include "support/context.h"

/* Whether a key of a brush entity may say how its faces take or cast light. */
bool clv_is_face_light_key(const char *name);

/* Warns of light and compiler keys that look mistyped, have junk values, or are not supported. */
void clv_check_keys(const clv_entity *entity, clv_place where, clv_context *context);

#endif
