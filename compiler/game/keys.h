/* The entity keys that the compiler knows, by key_table.h. */
#ifndef CLV_GAME_KEYS_H
#define CLV_GAME_KEYS_H

#include "level/entities.h"
#include "support/context.h"

/* Whether a key of a brush entity may say how its faces take or cast light, or make sound. */
bool clv_is_face_light_key(const char *name);

/* A bit for each hull that a brush entity's keys leave empty. */
uint32_t clv_omitted_hulls(const clv_entity *entity);

/* Warns of light and compiler keys that look mistyped, have junk values, or are not supported, in the
 * game that the options have for their target. */
void clv_check_keys(const clv_entity *entity, clv_place where, clv_context *context);

#endif
