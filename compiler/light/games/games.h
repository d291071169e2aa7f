/* Each game's rules of light. To add one, give it a file here and a line in games.c. */
#ifndef CLV_GAMES_GAMES_H
#define CLV_GAMES_GAMES_H

#include "light/setup/rules.h"

extern const clv_light_rules clv_half_life_light, clv_quake2_light;

/* NULL for a game that Cleave does not light. */
const clv_light_rules *clv_light_rules_of(clv_dialect dialect);

/* Those of its dialect, unless its worldspawn asks for _physical light. */
const clv_light_rules *clv_light_rules_for(const clv_level *level);

#endif
