/* What a map asks for that is not its target's, or that the target's rules leave out. */
#ifndef CLV_MAP_GAME_CHECKS_H
#define CLV_MAP_GAME_CHECKS_H

#include "game/game.h"
#include "source/map/text/parser.h"

/* Notes a header that names another game, or else flags that only another has. */
void clv_note_other_game(const clv_map *map, const clv_game *game, clv_context *context);

/* Warns of the game's ignored classes and keys. */
void clv_warn_of_ignored(const clv_map_entity *source, const clv_game *game, clv_context *context);

#endif
