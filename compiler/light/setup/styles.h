/* Entities by name: what lights aim at, and the styles that switch them. */
#ifndef CLV_SETUP_STYLES_H
#define CLV_SETUP_STYLES_H

#include "level/entities.h"
#include "level/level.h"
#include "support/context.h"

bool clv_is_light(const clv_entity *entity);

/* NULL where the key is absent or empty. */
const char *clv_name_in(const clv_entity *entity, const char *key);

/* Where an entity is, for a message. */
clv_place clv_entity_place(const clv_entity *entity, clv_vec *origin);

/* Gives each named light the style that switches it, in the level's entities. */
bool clv_assign_styles(clv_level *level, clv_context *context);

#endif
