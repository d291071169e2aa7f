/* Portals as a .prt. prt_write.c also has the public clv_save_portals. */
#ifndef CLV_PORTALS_PRT_WRITE_H
#define CLV_PORTALS_PRT_WRITE_H

#include "level/level.h"

/* A PRT1, or a PRT2 where clusters have several leaves and the level's file does not say which, as its
 * head and its body. Check the arena. */
void clv_prt_of_level(clv_arena *arena, const clv_level *level, clv_span pieces[2]);

/* A PRT1 of one portal between two leaves, which an editor shows as a polygon. Check the arena. */
clv_bytes clv_prt_of_polygon(clv_arena *arena, const clv_vec3 *points, uint32_t count);

#endif
