/* A level's counts, against the most that its game's engines allow. */
#ifndef CLEAVE_ENGINES_H
#define CLEAVE_ENGINES_H

#include <cleave/level.h>

CLV_BEGIN_API

enum { CLV_MOST_ENGINES = 3, CLV_NO_LIMIT = 0 };

typedef struct {
    const char *key, *title; /* such as "goldsrc" and "GoldSrc" */
} clv_engine;

/* One of a game's engines, counted from 0. Past the last, both names are NULL. */
clv_engine clv_game_engine(clv_dialect game, uint32_t engine);

typedef struct {
    const char *name; /* such as "clip_nodes" */
    uint32_t count;
    uint32_t most[CLV_MOST_ENGINES]; /* in each engine, or CLV_NO_LIMIT */
} clv_limit;

/* Writes up to `capacity` of the limits of a level's game, and returns how many it has. */
uint32_t clv_level_limits(const clv_level *level, clv_limit *limits, uint32_t capacity);

/* What one texture takes of Half-Life's 64 lightmap pages. */
typedef struct {
    uint32_t texture;
    uint32_t faces;
    float pages;          /* its luxels, over those of a page */
    uint32_t source_line; /* of a brush with its costliest alignment; 0 where unknown */
} clv_light_cost;

/* Writes up to `capacity` textures, the costliest first, and returns how many it wrote. The level need not
 * be lit. Returns 0 when memory runs out. */
uint32_t clv_level_light_costs(const clv_level *level, clv_light_cost *costs, uint32_t capacity);

CLV_END_API

#endif
