/* Groups leaves into clusters: the cells that structural planes make, which detail cuts into leaves. */
#ifndef CLV_BSP_CLUSTERS_H
#define CLV_BSP_CLUSTERS_H

#include "tree/bsp/tree.h"

/* Lists the cluster of each numbered leaf, in the leaves' order. Then the top node of each cluster has
 * the cluster's number instead, or CLV_NONE if it is opaque all through. Check the arena. */
void clv_number_clusters(clv_arena *arena, clv_tree_node *root, clv_indices *leaf_clusters);

#endif
