/* Quake 2's PHS: a cluster hears all that can be seen from the clusters that it sees. */
#ifndef CLV_VIS_HEARING_H
#define CLV_VIS_HEARING_H

#include "level/pvs.h"

/* The rows are NULL when memory runs out. */
clv_pvs_matrix clv_hearable_sets(clv_arena *arena, const clv_pvs_matrix *pvs);

#endif
