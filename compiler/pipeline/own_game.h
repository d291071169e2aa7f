/* What only a level of a game that Cleave compiles for can have done to it. */
#ifndef CLV_PIPELINE_OWN_GAME_H
#define CLV_PIPELINE_OWN_GAME_H

#include "base/error.h"
#include "formats/load.h"
#include "game/games.h"

/* As clv_level_read, but refuses any other level. `work` is such as "light". */
static inline clv_level *clv_read_own_level(const char *path, const char *work, clv_error *error) {
    clv_level *level = clv_level_read(path, error);
    if (!level || clv_game_of(level->dialect)) return level;
    clv_set_error(error, CLV_ERROR_INPUT, path, 0,
                  "this is a %s level, and Cleave can %s only those of the games that it compiles for; use "
                  "that game's own tools",
                  clv_level_conventions(level).game, work);
    clv_level_free(level);
    return NULL;
}

#endif
