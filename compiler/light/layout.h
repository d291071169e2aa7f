/* Where each face's luxels lie, at the densities that keys and options ask for. */
#ifndef CLV_LIGHT_LAYOUT_H
#define CLV_LIGHT_LAYOUT_H

#include "level/level.h"
#include "support/context.h"

/* Removes the level's light and lays its lightmaps out anew, unless the options keep the file's. `world` has
 * the options' settings too, and `groups` are those that `mapping_groups` numbers. */
bool clv_choose_layout(clv_arena *arena, clv_level *level, const clv_entity *world,
                       const clv_indices *mapping_groups, const clv_entities *groups, clv_context *context);

#endif
