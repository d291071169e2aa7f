/* Between a level's corners and a file's edges and surfedges. */
#ifndef CLV_QUAKE_EDGES_H
#define CLV_QUAKE_EDGES_H

#include "formats/quake/layout.h"

/* Checks the edges, and gives the level a corner at the start of each surfedge. */
bool clv_corners_from_edges(clv_level *level, const clv_quake_data *data, clv_error *error);

/* The reverse, for faces that share no corner. False when memory runs out. */
bool clv_edges_from_corners(clv_level *level, clv_quake_data *data);

#endif
