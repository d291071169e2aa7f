/* Needles: clusters in open air so thin that no sight line clears their portals. Planes that all but meet
 * along a line leave them, as on the axis of a dome. An eye can stand in one, and the graze allowance would
 * blind it. */
#ifndef CLV_VIS_NEEDLES_H
#define CLV_VIS_NEEDLES_H

#include "level/level.h"

/* Whether each of so many clusters is one. NULL when memory runs out. */
const bool *clv_find_needles(clv_arena *arena, const clv_level *level, const clv_portal_graph *graph,
                             uint32_t clusters);

#endif
