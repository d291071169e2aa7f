/* The games that Cleave compiles for. */
#ifndef CLV_GAME_GAMES_H
#define CLV_GAME_GAMES_H

#include "game/game.h"

/* NULL for one that it only reads. */
const clv_game *clv_game_of(clv_dialect dialect);

/* Whether an editor's name for a game or a map format is one that is known, and if so whose rules it has. */
bool clv_find_dialect(const char *name, clv_dialect *dialect);

#endif
