/* Portals: the convex openings between the leaves or the clusters of a tree. */
#ifndef CLV_BSP_PORTALS_H
#define CLV_BSP_PORTALS_H

#include "support/batches.h"
#include "tree/bsp/tree.h"

typedef struct {
    const clv_winding *winding; /* faces cells[CLV_FRONT] */
    uint32_t plane;
    uint32_t cells[2];
} clv_tree_portal;

typedef CLV_ARRAY(clv_tree_portal) clv_tree_portals;

/* `visit` runs on any thread, and may yield results. The portal's winding lasts only for the call. */
typedef struct {
    const clv_plane *planes;
    void (*visit)(const void *user, const clv_tree_portal *portal, clv_batch *batch);
    const void *user;
    size_t result_size;
} clv_portal_search;

/* A cell is a node that has no section: a leaf, or the top of a subtree of detail. Portals join the
 * cells that have a number. */
clv_results clv_visit_portals(clv_arena *arena, clv_tree_node *root, const clv_portal_search *search);

/* Lists them all. */
bool clv_find_portals(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                      clv_tree_portals *portals);

#endif
