/* How many of a level's entities an engine still holds once its game has spawned them. */
#ifndef CLV_LIMITS_LIVE_ENTITIES_H
#define CLV_LIMITS_LIVE_ENTITIES_H

#include <cleave/level.h>

typedef struct {
    uint32_t live;    /* with the players, and what the game adds at the start */
    uint32_t statics; /* handed to the client to draw, which has a limit of its own for them */
} clv_spawned_entities;

/* Each is the most that any skill or deathmatch has. A class that the game lacks counts as live. */
clv_spawned_entities clv_count_spawned_entities(const clv_level *level);

#endif
