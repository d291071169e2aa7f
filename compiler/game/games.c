#include "game/games.h"

#include "game/quake.h"

/* No option chooses another yet. */
const clv_game *clv_game_for(const clv_compile_options *options) {
    (void)options;
    return &clv_quake_game;
}
