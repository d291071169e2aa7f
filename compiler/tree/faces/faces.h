/* The faces of one model: the facets on its nodes, merged, subdivided and freed of T-junctions. */
#ifndef CLV_FACES_FACES_H
#define CLV_FACES_FACES_H

#include "tree/faces/surface_mesh.h"

/* Gives each leaf that needs a record in the file its place in the list as its number. */
void clv_number_open_leaves(clv_arena *arena, clv_tree_node *node, clv_tree_nodes *open_leaves);

/* Makes the faces of a numbered tree, welds them with any that were draped over it, and sets each
 * node's range of them. */
bool clv_make_faces(clv_arena *arena, clv_tree_node *root, const clv_plane *planes, const clv_scene *scene,
                    const clv_model_faces *draped, clv_surface_mesh *mesh);

#endif
