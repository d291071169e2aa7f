/* Portals: the convex polygons where two leaves, or two clusters, of a tree meet. */
#ifndef CLV_BSP_PORTALS_H
#define CLV_BSP_PORTALS_H

#include "support/batches.h"
#include "tree/bsp/tree.h"

typedef struct {
    const clv_winding *winding; /* faces cells[CLV_FRONT] */
    uint32_t plane;
    clv_tree_node *cells[2];
} clv_tree_portal;

typedef CLV_ARRAY(clv_tree_portal) clv_tree_portals;

typedef enum {
    CLV_OPENINGS, /* between cells that have a number: the nodes where structure ends */
    CLV_PASSAGES, /* between leaves that have a number */
    CLV_WALLS,    /* between a leaf that lists faces and one that does not */
} clv_portal_kind;

/* `visit` runs on any thread, and may yield results. The portal's winding lasts only for the call. */
typedef struct {
    clv_portal_kind kind;
    const clv_plane *planes;
    void (*visit)(const void *user, const clv_tree_portal *portal, clv_batch *batch);
    const void *user;
    size_t result_size;
} clv_portal_search;

clv_results clv_visit_portals(clv_arena *arena, clv_tree_node *root, const clv_portal_search *search);

/* Lists the openings between clusters, but for those in the sides of visblockers. */
bool clv_find_portals(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                      clv_tree_portals *portals);

#endif
