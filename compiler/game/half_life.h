/* Half-Life's rules. */
#ifndef CLV_GAME_HALF_LIFE_H
#define CLV_GAME_HALF_LIFE_H

#include "game/game.h"

extern const clv_game clv_half_life_game;

#endif
