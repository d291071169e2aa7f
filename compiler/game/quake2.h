/* Quake 2's rules. */
#ifndef CLV_GAME_QUAKE2_H
#define CLV_GAME_QUAKE2_H

#include "game/game.h"

extern const clv_game clv_quake2_game;

#endif
