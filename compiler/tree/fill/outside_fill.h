/* The outside fill: flood fills through the portals of a tree, which find the inside of a map and any leak.
 * Unlike qbsp's, it runs on a quick tree that is thrown away. The real tree is then built from only those
 * facets that face the inside, and everything else is solid. docs/tree.md has the method.
 *
 * A crack narrower than CLV_HAIRLINE, a "hairline", is not a leak. So the flood from the outside passes only
 * portals that are wider. */
#ifndef CLV_FILL_OUTSIDE_FILL_H
#define CLV_FILL_OUTSIDE_FILL_H

#include "tree/bsp/tree.h"
#include "tree/csg/solids.h"

typedef enum {
    CLV_UNREACHED,
    CLV_OUTSIDE,
    CLV_SEALED_IN, /* within the structure, but in detail or shut off by it */
    CLV_OPEN,      /* where an entity can get to */
} clv_reach;

/* A leaf of the quick tree that does not seal. */
typedef struct {
    const clv_tree_node *leaf;
    clv_reach reach;
    clv_range halves; /* its own, among the fill's */
} clv_fill_cell;

/* An opening between two cells. */
typedef struct {
    uint32_t cells[2];
    clv_vec3 centre;
    float width;
    bool wide; /* more than a hairline */
} clv_fill_portal;

/* A portal seen from one of its cells: an entry of that cell's adjacency list. */
typedef struct {
    uint32_t portal, cell; /* the cell beyond */
} clv_half_portal;

typedef enum {
    CLV_SEALED,
    CLV_LEAKS,
    CLV_UNOCCUPIED, /* no entity stands in open space, so there is no telling inside from outside */
} clv_verdict;

typedef struct {
    clv_verdict verdict;
    const clv_solids *solids;
    clv_tree_node *root;
    CLV_ARRAY(clv_fill_cell) cells; /* by their leaves' numbers */
    const clv_fill_portal *portals;
    clv_half_portal *halves;
} clv_fill;

/* Fails as clv_partition does. */
bool clv_fill_outside(clv_arena *arena, const clv_scene *scene, uint32_t hull, const clv_solids *solids,
                      const clv_facets *facets, bool portable_kernels, clv_fill *fill);

/* Makes a fill outlast its solids, for clv_fill_holds_for alone. `arena` is the fill's. */
void clv_fill_detach(clv_arena *arena, clv_fill *fill);

/* Whether the entities of a scene with the same brushes would reach just the same cells. */
bool clv_fill_holds_for(const clv_fill *fill, const clv_scene *scene, uint32_t hull);

/* For a sealed map: drops the facets that do not face the inside. */
bool clv_fill_keep_inside(const clv_fill *fill, clv_arena *arena, clv_facets *facets);

/* For a sealed map: as clv_kind_at, but space that no entity can reach is structure. */
clv_brush_kind clv_fill_kind_at(const clv_fill *fill, clv_vec point);

#endif
