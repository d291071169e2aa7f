/* The PAK files of a game's folder. */
#ifndef CLV_ASSETS_PAKS_H
#define CLV_ASSETS_PAKS_H

#include "data/archives/archive.h"
#include "support/context.h"

/* Adds pak0.pak, pak1.pak and so on. */
void clv_open_paks(const clv_context *context, clv_arena *arena, const char *folder, clv_archives *paks);

#endif
