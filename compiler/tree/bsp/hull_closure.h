/* Checks that a tree closes on its brushes. */
#ifndef CLV_BSP_HULL_CLOSURE_H
#define CLV_BSP_HULL_CLOSURE_H

#include "tree/bsp/tree.h"
#include "tree/csg/solids.h"

/* For a clip hull: the walls whose middle is more than a hairline from the surface of the solids, in the air
 * or sunk into one. There should be none. `planes` are as the file will have them. */
clv_holes clv_find_stray_walls(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                               const clv_solids *solids);

/* Appends a hole with no area for each solid brush whose middle the tree leaves open. There should be none.
 */
void clv_find_lost_solids(clv_arena *arena, const clv_tree_node *root, const clv_plane *planes,
                          const clv_solids *solids, clv_holes *holes);

#endif
