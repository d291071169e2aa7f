/* The vis stage: from a level's portals to its PVS.
 *
 *   portals/  reads and writes .prt files
 *   flow/     the default method
 *   methods/  the others, for study */
#ifndef CLV_VIS_VIS_H
#define CLV_VIS_VIS_H

#include "level/level.h"
#include "support/context.h"
#include "vis/reuse.h"

/* Replaces the level's PVS, and Quake 2's PHS, with the one that the portals give, at the quality that the
 * options ask. `kept` is from the last compile and for the next, or NULL. */
bool clv_compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_kept_pvs *kept,
                     clv_context *context);

/* The key with which a Quake 3 level asks for nothing past some distance in its PVS, or NULL. */
const char *clv_far_plane_key(const clv_level *level);

#endif
