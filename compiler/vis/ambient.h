/* The ambient sounds that engines play in each leaf. */
#ifndef CLV_VIS_AMBIENT_H
#define CLV_VIS_AMBIENT_H

#include "level/pvs.h"

/* Each leaf hears the water, sky and lava that it may see, but for the contents in `silent`. */
bool clv_set_ambient_sounds(clv_level *level, clv_arena *scratch, const clv_portal_graph *graph,
                            const clv_pvs_matrix *pvs, uint32_t silent);

#endif
