/* How many of a level's entities an engine still holds once id's game has spawned them. */
#ifndef CLEAVE_COMMANDS_LIVE_ENTITIES_H
#define CLEAVE_COMMANDS_LIVE_ENTITIES_H

#include <cleave/level.h>

typedef struct {
    uint32_t live;    /* with the players, and what the game adds at the start */
    uint32_t statics; /* handed to the client to draw, which has a limit of its own for them */
} entity_counts;

/* Each is the most that any skill or deathmatch has. A class that id's game lacks counts as live. */
entity_counts count_spawned_entities(const clv_level *level);

#endif
