/* Closure: every wall of an open leaf, as the file will have it, shows a face that the leaf lists, or else is
 * meant to show none. */
#ifndef CLV_FACES_CLOSURE_H
#define CLV_FACES_CLOSURE_H

#include "tree/faces/surface_mesh.h"

/* Makes the marksurfaces, given the planes as the file will have them. Where rounding gives a leaf walls that
 * it was not built with, it takes in their faces, and its bounds grow. Returns the holes, of which there
 * should be none. */
clv_holes clv_close_leaves(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                           const clv_facets *undrawn, clv_surface_mesh *mesh);

#endif
