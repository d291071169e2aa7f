/* Drapes a scene's sheets over the world's finished tree. They split nothing: what the tree buries
 * of them is dropped, and the rest become faces of the leaves that they pass through. */
#ifndef CLV_DRAPE_H
#define CLV_DRAPE_H

#include "tree/hull.h"

/* Before the leaves are numbered: halves those that many sheets pass through, so that culling and
 * sweeps stay quick. The halves are of one cluster. */
void clv_divide_crowded_leaves(clv_hull *world);

/* After the leaves are numbered. The faces are not welded yet. */
void clv_drape_sheets(clv_hull *world, clv_model_faces *draped);

/* Adds them to the brushes' faces, and puts all in the order of their nodes. */
void clv_join_draped(clv_arena *arena, clv_tree_node *root, const clv_model_faces *draped,
                     clv_model_faces *faces);

/* Gives an assembled level the sheets' names, and their triangles for sweeps. */
void clv_assemble_sheets(clv_level *level, const clv_hull *world);

#endif
