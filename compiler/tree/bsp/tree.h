/* A BSP tree while it is being compiled, and the ways to search it. */
#ifndef CLV_BSP_TREE_H
#define CLV_BSP_TREE_H

#include "tree/csg/facet.h"

typedef struct clv_tree_node {
    struct clv_tree_node *children[2]; /* CLV_FRONT and CLV_BACK; both NULL in a leaf */
    clv_bounds bounds;                 /* of its cell */

    /* Of an inner node. */
    uint32_t plane;             /* always an even id */
    bool structural;            /* its section makes portals; all its ancestors' do too */
    const clv_winding *section; /* the plane within its cell */
    clv_facets facets;          /* the drawn ones that lie in the plane */
    clv_range faces;
    bool cautious; /* its faces are subdivided with a margin: see clv_subdivision */

    /* Of a leaf. */
    clv_brush_kind kind;

    /* Of a leaf in the outside fill's tree: see tree/bsp/slivers.h. */
    bool slender; /* a needle, or no thicker than a hairline crack anywhere */
    bool pinched; /* that thin somewhere, as a wedge is */

    /* The fill's cell. In the drawn tree it is the open leaf, and once clv_number_clusters has run, the
     * cluster under this node. Else CLV_NONE. */
    uint32_t number;
} clv_tree_node;

static inline bool clv_is_leaf(const clv_tree_node *node) {
    return !node->children[CLV_FRONT];
}

/* Whether a leaf can hold a viewer and list faces. A fence cannot, as it is solid in the file. */
static inline bool clv_lists_faces(const clv_tree_node *leaf) {
    return leaf->kind > CLV_BRUSH_DETAIL_FENCE;
}

/* Adds a leaf to those that have a face among their marksurfaces, if it can have any and is not there yet. */
void clv_list_leaf(clv_arena *arena, clv_indices *leaves, const clv_tree_node *leaf);

const clv_tree_node *clv_tree_leaf_at(const clv_tree_node *node, const clv_plane *planes, clv_vec point);

typedef struct {
    const clv_plane *planes;
    clv_arena *scratch;
    uint32_t plane; /* the polygon's, facing the side that is meant */
    bool (*visit)(void *user, clv_tree_node *leaf);
    void *user;
} clv_leaf_search;

/* Calls `visit` with each leaf that a polygon on a surface borders, until that returns true. Returns
 * whether it was stopped. */
bool clv_tree_visit_bordering(const clv_leaf_search *search, clv_tree_node *node, const clv_winding *polygon);

typedef CLV_ARRAY(clv_tree_node *) clv_tree_nodes;

/* Appends some of the inner nodes, parents first. */
void clv_tree_list_nodes(clv_arena *arena, clv_tree_node *node, bool (*is_wanted)(const clv_tree_node *),
                         clv_tree_nodes *nodes);

uint32_t clv_tree_count_nodes(const clv_tree_node *node);

#endif
