/* Where a walk may begin. */
#ifndef CLEAVE_WORLD_SPAWNS_H
#define CLEAVE_WORLD_SPAWNS_H

#include "base/array.h"

#include <cleave/view.h>

/* Entities, with the player's start first. */
clv_indices find_spawns(clv_arena *arena, const clv_level *level);

/* That of a player who stands at one. */
clv_camera spawn_camera(const clv_level *level, uint32_t entity);

#endif
