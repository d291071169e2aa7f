/* Tidies a tree that has just been built. */
#ifndef CLV_BSP_PRUNE_H
#define CLV_BSP_PRUNE_H

#include "tree/bsp/splitter.h"
#include "tree/bsp/tree.h"

/* Joins leaves that nothing tells apart. A facet that then has no node of its plane, or never had one because
 * no leaf could be as thin as it needs, moves up to a node whose plane it all but lies in. */
void clv_prune(clv_arena *arena, const clv_plane *planes, clv_tree_node *node, clv_tree_purpose purpose);

#endif
