/* The most of each thing that a game's engines allow, and the counts that only that game's limits need. */
#ifndef CLEAVE_COMMANDS_ENGINE_LIMITS_H
#define CLEAVE_COMMANDS_ENGINE_LIMITS_H

#include <cleave/level.h>

#include <jansson.h>

enum { MOST_ENGINES = 3, NO_LIMIT = 0 };

typedef struct {
    const char *name;
    const char *count; /* that it is held against, where that has another name */
    uint32_t most[MOST_ENGINES];
} engine_limit;

typedef struct {
    uint32_t engine_count;
    const char *keys[MOST_ENGINES], *titles[MOST_ENGINES];
    const engine_limit *limits; /* up to one with no name */
    void (*add_counts)(json_t *report, const clv_level *level);
} game_limits;

const game_limits *limits_for(const clv_level *level);

#endif
