/* The vis stage, for a level in memory. */
#ifndef CLV_VIS_VIS_H
#define CLV_VIS_VIS_H

#include "level/level.h"
#include "support/context.h"

/* Replaces the level's PVS with the one that the portals give, at the quality that the options ask. */
bool clv_compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_context *context);

#endif
