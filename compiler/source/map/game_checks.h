/* What a map asks for that is not its target's, or that the target's rules leave out. */
#ifndef CLV_MAP_GAME_CHECKS_H
#define CLV_MAP_GAME_CHECKS_H

#include "game/game.h"
#include "source/map/parser.h"

/* Notes a header that names another game. */
void clv_check_header(const clv_map_header *header, const clv_game *game, clv_context *context);

/* Warns of the game's ignored classes and keys. */
void clv_warn_of_ignored(const clv_map_entity *source, const clv_game *game, clv_context *context);

#endif
