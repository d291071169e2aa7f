/* Finds the 256 colours that WAD2 textures index. */
#ifndef CLV_ASSETS_PALETTE_H
#define CLV_ASSETS_PALETTE_H

#include "data/archives/archive.h"
#include "support/context.h"

typedef enum { CLV_PALETTE_FOUND, CLV_PALETTE_OWN, CLV_PALETTE_FAILED } clv_palette_search;

/* Looks as editors do: the options' file, a lump in one of the WADs, then gfx/palette.lmp under the
 * game's folder or a folder above the context's file. Failing those, gives Cleave's own. */
clv_palette_search clv_search_palette(const clv_context *context, const clv_archive *wads, uint32_t wad_count,
                                      clv_palette *palette);

void clv_note_own_palette(clv_context *context);

#endif
