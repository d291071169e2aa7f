/* Which game a compile is for. */
#ifndef CLV_GAME_GAMES_H
#define CLV_GAME_GAMES_H

#include "game/game.h"

#include <cleave/compile.h>

const clv_game *clv_game_for(const clv_compile_options *options);

#endif
