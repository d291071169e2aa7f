/* Collects the light keys of the entities that join the world, each distinct set once. */
#ifndef CLV_MAP_LIGHT_GROUPS_H
#define CLV_MAP_LIGHT_GROUPS_H

#include "base/table.h"
#include "level/entities.h"

typedef struct {
    clv_entities entities;
    clv_table by_keys;
} clv_group_set;

/* CLV_NONE for an entity that is lit as the rest of the world is. */
uint32_t clv_light_group_of(clv_arena *arena, clv_group_set *set, const clv_entity *entity,
                            bool casts_by_default);

#endif
