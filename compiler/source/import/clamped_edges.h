/* A level's pictures all repeat, so one that is clamped needs its triangles cut. */
#ifndef CLV_IMPORT_CLAMPED_EDGES_H
#define CLV_IMPORT_CLAMPED_EDGES_H

#include "source/import/soup.h"

/* Cuts triangles where they leave a clamped picture, and maps what lies beyond to the texels of its edge.
 * False when memory runs out. */
bool clv_cut_at_clamped_edges(clv_arena *arena, clv_soup *soup);

#endif
