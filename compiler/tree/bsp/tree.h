/* A BSP tree while it is being compiled, and the ways to search it. */
#ifndef CLV_BSP_TREE_H
#define CLV_BSP_TREE_H

#include "tree/csg/facet.h"
#include "tree/csg/solids.h"

/* Where a leaf lies in a map that has cracks: see tree/fill/cracks.h. */
typedef enum {
    CLV_BEFORE_CRACK,  /* it holds free space, and none of the outside */
    CLV_AT_CRACK,      /* it holds none, but is within a hairline of such a place */
    CLV_DEEP_IN_CRACK, /* it holds none, and is not */
    CLV_BEYOND_CRACK,  /* it holds some of the outside */
} clv_crack_side;

typedef struct clv_tree_node {
    struct clv_tree_node *children[2]; /* CLV_FRONT and CLV_BACK; both NULL in a leaf */
    struct clv_tree_node *parent;      /* NULL in the root */
    clv_bounds bounds;                 /* of its cell */

    /* Of an inner node. */
    uint32_t plane;             /* always an even id */
    const clv_plane *free;      /* while the tree is built, for a plane that is not in the set yet */
    bool structural;            /* its section makes portals; all its ancestors' do too */
    const clv_winding *section; /* the plane within its cell; kept only in the fill's tree */
    clv_facets facets;          /* the drawn ones that lie in the plane */
    clv_range faces;            /* in a leaf, its marksurfaces */
    bool cautious;              /* its faces are subdivided with a margin: see clv_subdivision */

    /* Of a leaf. */
    clv_brush_kind kind; /* and of a numbered cluster: the weakest of its leaves' */
    clv_mixture mixture; /* where it is open */
    bool has_record;     /* in the file, where one leaf stands for all solid ones that have none */
    uint8_t spaces;      /* under any node of the caulked tree: see tree/fill/cracks.c */
    clv_crack_side side; /* in the fill's tree */

    /* The fill's cell. In the drawn tree it is the open leaf, and once clv_number_clusters has run, the
     * cluster under this node. Else CLV_NONE. */
    uint32_t number;
} clv_tree_node;

static inline bool clv_is_leaf(const clv_tree_node *node) {
    return !node->children[CLV_FRONT];
}

static inline uint32_t clv_leaf_contents(const clv_tree_node *leaf) {
    return clv_kind_contents(leaf->kind) | leaf->mixture.contents;
}

/* Whether a leaf can hold a viewer and list faces. A fence cannot, as it is solid in the file. */
static inline bool clv_lists_faces(const clv_tree_node *leaf) {
    return leaf->kind > CLV_BRUSH_DETAIL_FENCE;
}

/* Adds a leaf to those that have a face among their marksurfaces, if it can have any and is not there yet. */
void clv_list_leaf(clv_arena *arena, clv_indices *leaves, const clv_tree_node *leaf);

const clv_tree_node *clv_tree_leaf_at(const clv_tree_node *node, const clv_plane *planes, clv_vec point);

/* Whether there is more than a hairline of open space before a point on a wall. */
static inline bool clv_opens_before(const clv_tree_node *root, const clv_plane *planes, clv_vec point,
                                    clv_vec normal) {
    return clv_lists_faces(clv_tree_leaf_at(root, planes, clv_along(point, normal, CLV_HAIRLINE)));
}

/* A part of a wall between an open leaf and a solid one, wider than a hairline, that no brush accounts for.
 */
typedef struct {
    clv_vec centre;
    double area; /* 0 for a brush that is open, and so has no walls at all */
} clv_hole;

typedef CLV_ARRAY(clv_hole) clv_holes;

typedef struct {
    const clv_plane *planes;
    clv_arena *scratch;
    uint32_t plane; /* the polygon's, facing the side that is meant */
    double depth;   /* a leaf that is thinner does not keep the one beyond it from bordering the polygon */
    bool (*visit)(void *user, clv_tree_node *leaf);
    void *user;
} clv_leaf_search;

/* Calls `visit` with each leaf that a polygon on a surface borders, until that returns true. Returns
 * whether it was stopped. */
bool clv_tree_visit_bordering(const clv_leaf_search *search, clv_tree_node *node, const clv_winding *polygon);

/* The same for a polygon that lies on `node`. Where the node's cell is thinner than the search's depth, that
 * takes in the leaves beyond the cell. */
bool clv_tree_visit_before(const clv_leaf_search *search, clv_tree_node *node, const clv_winding *polygon);

typedef CLV_ARRAY(clv_tree_node *) clv_tree_nodes;

/* Appends some of the inner nodes, parents first. */
void clv_tree_list_nodes(clv_arena *arena, clv_tree_node *node, bool (*is_wanted)(const clv_tree_node *),
                         clv_tree_nodes *nodes);

uint32_t clv_tree_count_nodes(const clv_tree_node *node);

#endif
