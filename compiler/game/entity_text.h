/* Keys and values as engines need them. */
#ifndef CLV_GAME_ENTITY_TEXT_H
#define CLV_GAME_ENTITY_TEXT_H

#include "level/level.h"
#include "support/context.h"

enum { CLV_ENGINE_TOKEN = 1024 }; /* the bytes that engines have for a key or a value, with its final zero */

/* A copy in `arena` with no quote inside it and with its highlights made. Warns of what an engine would
 * refuse. Its name or value is NULL when memory runs out. */
clv_key clv_key_for_engines(clv_arena *arena, const clv_key *key, clv_place place, clv_context *context);

/* To six figures. False when memory runs out. */
bool clv_set_number_key(clv_arena *arena, clv_entity *entity, const char *name, double value);

/* Makes the highlights in a level from another compiler, which leaves them to light. Check its arena. */
void clv_highlight_entities(clv_level *level);

#endif
