/* Hairline cracks, which join the inside of a map to the outside and yet are no leak.
 *
 * Grown by half a hairline, the brushes that seal have no such cracks: they are "caulked". Space that is in
 * none of them is "free", and what the edge of space still reaches of it is the outside. The outside then
 * creeps into the cracks, up to the cells that can be seen from the rest, and the openings where it stops get
 * walls: "plugs". No plug borders free space on both sides, so every point of one is in a grown brush, and
 * none in open air. */
#ifndef CLV_FILL_CRACKS_H
#define CLV_FILL_CRACKS_H

#include "tree/fill/cell_graph.h"

/* The graph of the world's caulked brushes. NULL as for clv_partition. */
clv_cell_graph *clv_caulk(clv_arena *arena, const clv_scene *scene, bool portable_kernels);

/* Gives each leaf of `graph` its `side`, given a caulked graph whose outside is flooded. A leaf
 * that runs through a crack is split first. False when memory runs out. */
bool clv_part_at_cracks(clv_arena *arena, clv_cell_graph *graph, const clv_cell_graph *caulked);

/* Gives a parted graph its outside, and leaves all other cells unreached. */
void clv_flood_cracks(clv_arena *scratch, clv_cell_graph *graph);

/* Appends an undrawn facet for each portal from the inside to the outside of a flooded graph. */
void clv_plug_cracks(clv_arena *arena, const clv_cell_graph *graph, clv_facets *facets);

#endif
