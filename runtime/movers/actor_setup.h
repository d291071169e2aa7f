/* Readies a level's actors: reads them by its game's rules, links doors, puts trains on their paths, aims
 * jump pads, and gives bodies to what is solid. */
#ifndef CLV_MOVERS_ACTOR_SETUP_H
#define CLV_MOVERS_ACTOR_SETUP_H

#include "movers/actor.h"

bool clv_set_up_actors(clv_movers *movers, clv_game_mode mode, clv_error *error);

#endif
