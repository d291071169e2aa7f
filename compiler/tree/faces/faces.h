/* The faces of one model: the facets on its nodes, cut to size and sewn together. */
#ifndef CLV_FACES_FACES_H
#define CLV_FACES_FACES_H

#include "tree/bsp/tree.h"

typedef struct {
    const clv_winding *winding; /* as it was before welding */
    uint32_t plane, mapping, element;
    clv_tree_node *node;
    const uint32_t *leaves;  /* the numbers of those that list it */
    const uint32_t *corners; /* its vertices, anticlockwise */
    uint32_t leaf_count, corner_count;
    bool behind_fence;            /* and so listed by leaves that it does not border */
    const clv_scene_sheet *sheet; /* that it is part of; NULL for a brush's */
} clv_model_face;

typedef CLV_ARRAY(clv_model_face) clv_model_faces;

typedef struct {
    clv_model_faces faces;      /* node by node, parents first */
    clv_tree_nodes open_leaves; /* by their numbers: every leaf that is not solid */
    CLV_ARRAY(clv_vec3) vertices;
} clv_surface_mesh;

/* Gives each leaf that is not solid its place in the list as its number. */
void clv_number_open_leaves(clv_arena *arena, clv_tree_node *node, clv_tree_nodes *open_leaves);

/* Makes the faces of a numbered tree, welds them with any that were draped over it, and sets each
 * node's range of them. */
bool clv_make_faces(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                    const clv_mapping *mappings, const clv_model_faces *draped, clv_surface_mesh *mesh);

/* Gives the faces shared vertices, and each edge the vertices that lie on it, so that no T-junction
 * is left. Faces that collapse are dropped, and those with too many corners are split. */
bool clv_fix_tjunctions(clv_arena *arena, clv_surface_mesh *mesh);

#endif
