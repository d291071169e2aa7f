/* Portals as a .prt. prt_write.c also has the public clv_save_portals. */
#ifndef CLV_PORTALS_PRT_WRITE_H
#define CLV_PORTALS_PRT_WRITE_H

#include "base/array.h"

#include <cleave/types.h>

/* A PRT1 of one portal between two leaves, which an editor shows as a polygon. Check the arena. */
clv_bytes clv_prt_of_polygon(clv_arena *arena, const clv_vec3 *points, uint32_t count);

#endif
