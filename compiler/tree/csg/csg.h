/* Constructive solid geometry: from brushes to facets. */
#ifndef CLV_CSG_CSG_H
#define CLV_CSG_CSG_H

#include "tree/csg/facet.h"
#include "tree/csg/solids.h"

/* Cuts the brushes' sides against each other, leaving the boundaries between kinds of brush. Runs as
 * tasks, and waits for them. */
bool clv_csg(clv_arena *arena, const clv_solids *solids, clv_facets *facets);

#endif
