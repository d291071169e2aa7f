/* Holds another game's portals against the tree that they are said to be of. */
#ifndef CLV_PORTALS_PRT_FIT_H
#define CLV_PORTALS_PRT_FIT_H

#include "level/level.h"

/* Turns round each portal whose clusters are on the wrong sides: tools tell a portal's front from its first
 * three points, which may be in line. False where the portals are of some other tree. */
bool clv_fit_portals(const clv_level *level, clv_portal_graph *graph);

#endif
