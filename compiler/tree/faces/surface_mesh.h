/* The faces of one model, before they are numbered in a level. */
#ifndef CLV_FACES_SURFACE_MESH_H
#define CLV_FACES_SURFACE_MESH_H

#include "tree/bsp/tree.h"

typedef struct {
    const clv_winding *winding; /* as it was before welding */
    uint32_t plane, mapping, element;
    clv_tree_node *node;
    const uint32_t *leaves;  /* the numbers of those that it borders */
    const uint32_t *corners; /* its vertices, anticlockwise */
    uint32_t leaf_count, corner_count;
    bool behind_fence;            /* and so listed by leaves that it does not border */
    const clv_scene_sheet *sheet; /* that it is part of; NULL for a brush's */
} clv_model_face;

typedef CLV_ARRAY(clv_model_face) clv_model_faces;

typedef struct {
    clv_model_faces faces;      /* node by node, parents first */
    clv_tree_nodes open_leaves; /* by their numbers: every leaf that has a record */
    clv_indices marksurfaces;   /* each of those has a range of these faces */
    CLV_ARRAY(clv_vec3) vertices;
} clv_surface_mesh;

#endif
