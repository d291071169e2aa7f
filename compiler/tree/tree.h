/* A BSP tree while it is being compiled. */
#ifndef CLV_TREE_H
#define CLV_TREE_H

#include "tree/splitter.h"

typedef struct clv_tree_node {
    struct clv_tree_node *children[2]; /* CLV_FRONT and CLV_BACK; both NULL in a leaf */
    clv_bounds bounds;                 /* of its cell */

    /* Of an inner node. */
    uint32_t plane;             /* always an even id */
    bool structural;            /* its section makes portals; all its ancestors' do too */
    const clv_winding *section; /* the plane within its cell */
    clv_facets facets;          /* the drawn ones that lie in the plane */
    clv_range faces;
    bool cautious; /* in cutting those to size */

    /* Of a leaf. */
    clv_substance substance;
    bool slender; /* a needle or a sheet: no more than a hairline all over. Only a survey sets these. */
    bool pinched; /* a sheet, or a wedge that narrows to one */

    uint32_t number; /* a leaf's or a cluster's, as a stage sees fit; CLV_NONE until then */
} clv_tree_node;

static inline bool clv_is_leaf(const clv_tree_node *node) {
    return !node->children[CLV_FRONT];
}

typedef struct {
    clv_splitter splitter;
    clv_bounds space;
    /* What fills a point. Called from many threads. */
    clv_substance (*substance_at)(const void *context, clv_vec point);
    const void *context;
} clv_tree_plan;

/* Splits space until every facet lies in a node's plane, then joins leaves that nothing tells apart.
 * Uses up the list of facets, whose windings must outlive the tree. Runs as OpenMP tasks, and waits
 * for them. NULL when memory runs out. */
clv_tree_node *clv_tree_build(clv_arena *arena, const clv_tree_plan *plan, clv_facets *facets);

const clv_tree_node *clv_tree_leaf_at(const clv_tree_node *node, const clv_plane *planes, clv_vec point);

/* Calls `visit` with each leaf that a polygon on a surface borders, until that returns true. Returns
 * whether it was stopped. */
typedef struct {
    const clv_plane *planes;
    clv_arena *scratch;
    uint32_t plane; /* the polygon's, facing the side that is meant */
    bool (*visit)(void *context, clv_tree_node *leaf);
    void *context;
} clv_leaf_search;

bool clv_tree_visit_bordering(const clv_leaf_search *search, clv_tree_node *node, const clv_winding *polygon);

typedef CLV_ARRAY(clv_tree_node *) clv_tree_nodes;

/* Appends some of the inner nodes, parents first. */
void clv_tree_list_nodes(clv_arena *arena, clv_tree_node *node, bool (*is_wanted)(const clv_tree_node *),
                         clv_tree_nodes *nodes);

uint32_t clv_tree_count_nodes(const clv_tree_node *node);

#endif
