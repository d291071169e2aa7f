/* Finds the 256 colours that WAD2 textures and .wal files index. */
#ifndef CLV_ASSETS_PALETTE_H
#define CLV_ASSETS_PALETTE_H

#include "data/archives/archive.h"
#include "game/game.h"
#include "support/context.h"

typedef enum { CLV_PALETTE_FOUND, CLV_PALETTE_OWN, CLV_PALETTE_FAILED } clv_palette_search;

/* Looks as editors do: the options' file, a lump in one of the WADs, then the game's own file under its
 * folder or one above the context's file. Failing those, gives Cleave's own. `game` may be NULL for Quake. */
clv_palette_search clv_search_palette(const clv_context *context, const clv_game *game,
                                      const clv_archive *wads, uint32_t wad_count, clv_palette *palette);

void clv_note_own_palette(clv_context *context, const clv_game *game);

#endif
