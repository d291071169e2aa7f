/* Areas: the parts of the world that area portals cut off from each other. */
#ifndef CLV_BSP_AREAS_H
#define CLV_BSP_AREAS_H

#include "tree/bsp/tree.h"

/* What was found of one area portal. It is sound where it touches two areas. */
typedef struct {
    uint32_t area_count, areas[2];
    clv_bounds bounds;  /* of its leaves */
    bool has_way_round; /* from one side of it to the other, where it touches one area */
    clv_vec way_round;
} clv_portal_finding;

typedef struct {
    clv_indices of_leaves;                 /* from 1 */
    CLV_ARRAY(clv_portal_finding) portals; /* in the order of their numbers */
} clv_tree_areas;

/* For a tree whose open leaves are numbered. With no portals it finds nothing. */
void clv_find_areas(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                    const clv_tree_nodes *leaves, uint32_t portal_count, clv_tree_areas *areas);

#endif
