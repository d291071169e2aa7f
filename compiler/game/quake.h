/* Quake's rules. */
#ifndef CLV_GAME_QUAKE_H
#define CLV_GAME_QUAKE_H

#include "game/game.h"

extern const clv_game clv_quake_game;

#endif
