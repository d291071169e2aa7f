/* The text files in which other compilers pass portals to vis: PRT1, PRT2 and PRT1-AM, the PRT1 of
 * Quake 2's and of Quake 3's tools, and that of Half-Life's, which has no signature. */
#ifndef CLV_PORTALS_PRT_READ_H
#define CLV_PORTALS_PRT_READ_H

#include "level/level.h"

/* Fails unless the file is for this level. If that has clusters of its own, a PRT1 may be between those. */
bool clv_portal_file_read(clv_arena *arena, const char *path, const clv_level *level, clv_portal_graph *graph,
                          clv_error *error);

#endif
