/* Binary space partitioning: builds a solid-leaf BSP tree, top down, on the planes of facets. */
#ifndef CLV_BSP_PARTITION_H
#define CLV_BSP_PARTITION_H

#include "tree/bsp/splitter.h"
#include "tree/bsp/tree.h"
#include "tree/csg/planes.h"

typedef struct {
    clv_splitter splitter;
    clv_plane_set *planes; /* the splitter's. The tree adds those that are no facet's. */
    clv_bounds space;
    /* What fills a point. Called from many threads. */
    clv_brush_kind (*kind_at)(const void *user, clv_vec point);
    const void *user;
    const clv_solids *mixing; /* or NULL: the brushes that give open leaves their mixtures */
    uint32_t halvings;        /* how often a long cluster may be halved, for a tighter PVS */
} clv_tree_plan;

/* Splits space until every facet lies in a node's plane, then joins leaves that nothing tells apart.
 * Uses up the list of facets, whose windings must outlive the tree. Runs as tasks, and waits
 * for them.
 *
 * NULL where the arena is exhausted, or else where the tree would pass CLV_MAX_DEPTH. So all that walks
 * a tree may recurse. */
clv_tree_node *clv_partition(clv_arena *arena, const clv_tree_plan *plan, clv_facets *facets);

#endif
