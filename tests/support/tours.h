/* A player among a small room's movers. */
#ifndef TEST_TOURS_H
#define TEST_TOURS_H

#include "support/maps.h"

#include <cleave/movers.h>

#define TICK (1.0f / 120)

typedef struct {
    map *source;
    clv_world *world;
    clv_movers *movers;
    clv_move_options options;
    clv_player player;
    clv_mover_events seen; /* the latest of each */
} tour;

/* `keys` is a list of names and values, all parted by spaces. A comma in a value becomes a space. */
void add_key_list(map *source, const char *keys);
void add_brush(map *source, const char *classname, const char *keys, clv_vec low, clv_vec high);
void add_mark(map *source, const char *classname, const char *keys, clv_vec origin);

/* These compile the room, and take it for a level of that game. */
clv_level *compile_as(map *source, clv_dialect dialect);
tour start_in_game(map *source, clv_vec3 origin, clv_dialect dialect, clv_game_mode mode);
tour start_in_mode(map *source, clv_vec3 origin, clv_game_mode mode);
tour start(map *source, clv_vec3 origin);
void finish(tour *walk);

/* The player is never left inside anything. */
void run_with(tour *walk, double seconds, clv_move_input input);
void run(tour *walk, double seconds, float x, float y);

/* Its model is 0 where it does not show. */
clv_prop prop_of(tour *walk, uint32_t model);

#endif
