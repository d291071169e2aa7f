/* Entities by name: what lights aim at, and the styles that switch them. */
#ifndef CLV_LIGHT_NAMES_H
#define CLV_LIGHT_NAMES_H

#include "base/table.h"
#include "level/entities.h"
#include "level/level.h"
#include "report.h"

bool clv_is_light(const clv_entity *entity);

/* NULL where the key is absent or empty. */
const char *clv_name_in(const clv_entity *entity, const char *key);

/* Adds an entity to a table, unless it has no targetname or an earlier one has the same. */
void clv_add_named(clv_arena *arena, clv_table *table, const clv_level *level, uint32_t entity);

/* The first entity in the table that has this targetname, or CLV_NONE. */
uint32_t clv_find_named(const clv_table *table, const clv_level *level, const char *name);

/* Where an entity is, for a message. */
clv_place clv_entity_place(const clv_entity *entity, clv_vec *origin);

/* Gives each named light the style that switches it, in the level's entities. */
bool clv_assign_styles(clv_level *level, clv_reporter *reporter);

#endif
