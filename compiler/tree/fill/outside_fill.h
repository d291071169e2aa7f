/* The outside fill: flood fills through the portals of a tree, which find the inside of a map and any leak.
 * Unlike qbsp's, it runs on a quick tree that is thrown away. The real tree is then built from only those
 * facets that face the inside, and everything else is solid. docs/tree.md has the method.
 *
 * The floods have no tolerance: all that is connected to an entity is inside. Only where that is the outside
 * too does the width of a gap matter, and tree/fill/cracks.h takes over. */
#ifndef CLV_FILL_OUTSIDE_FILL_H
#define CLV_FILL_OUTSIDE_FILL_H

#include "tree/fill/cell_graph.h"

typedef enum {
    CLV_SEALED,
    CLV_LEAKS,
    CLV_UNOCCUPIED, /* no entity stands in open space, so there is no telling inside from outside */
} clv_verdict;

typedef struct {
    clv_verdict verdict;
    clv_cell_graph graph;
    clv_cell_graph *caulked; /* of hull 0, where an entity touches the outside; else NULL */
} clv_fill;

/* The world in one hull. The fill may add planes to the solids. */
typedef struct {
    const clv_scene *scene;
    uint32_t hull;
    clv_solids *solids;
    const clv_facets *facets;
    bool portable_kernels;
} clv_fill_input;

/* Fails as clv_partition does. */
bool clv_fill_outside(clv_arena *arena, const clv_fill_input *world, clv_fill *fill);

/* For a map that leaks: the cell where an entity is outside, in the caulked graph if there is one. CLV_NONE
 * for one that is inside, touches structure or may be outside. */
uint32_t clv_fill_leaking_cell(const clv_fill *fill, const clv_occupant *occupant);

/* Makes a fill outlast its solids, for clv_fill_holds_for alone. `arena` is the fill's. */
void clv_fill_detach(clv_arena *arena, clv_fill *fill);

/* Whether the entities of a scene with the same brushes would reach just the same cells. */
bool clv_fill_holds_for(const clv_fill *fill, const clv_scene *scene, uint32_t hull);

/* For a sealed map: leaves the facets that face the inside, and adds those that close it. */
bool clv_fill_keep_inside(const clv_fill *fill, clv_arena *arena, clv_facets *facets);

/* For a sealed map: as clv_kind_at, but space that no entity can reach is structure. */
clv_brush_kind clv_fill_kind_at(const clv_fill *fill, clv_vec point);

#endif
