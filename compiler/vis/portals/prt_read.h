/* The text files in which other compilers pass portals to vis: PRT1, PRT2 and PRT1-AM. */
#ifndef CLV_PORTALS_PRT_READ_H
#define CLV_PORTALS_PRT_READ_H

#include "level/level.h"

/* Fails unless the file is for a level with that many world leaves. */
bool clv_portal_file_read(clv_arena *arena, const char *path, uint32_t leaves, clv_portal_graph *graph,
                          clv_error *error);

/* The same for a level. If that has clusters of its own, a PRT1 may be between those. */
bool clv_portal_file_read_for(clv_arena *arena, const char *path, const clv_level *level,
                              clv_portal_graph *graph, clv_error *error);

#endif
