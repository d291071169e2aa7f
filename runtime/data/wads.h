/* The WADs that hold the textures which a Half-Life level lacks. */
#ifndef CLV_DATA_WADS_H
#define CLV_DATA_WADS_H

#include "data/search.h"

/* Opens those that the level names, and then the game's others if those leave a texture missing. */
void clv_open_wads(clv_data *data);

/* The entry for a texture and its WAD, or NULL. */
const clv_archive_entry *clv_find_in_wads(const clv_data *data, const char *name, const clv_archive **wad);

/* Whether the options' game is one WAD, and the level is of a game that has those. */
bool clv_game_is_wad(const clv_data *data);

#endif
