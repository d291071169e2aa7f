/* T-junction fixing: welds the faces' corners into shared vertices, and adds to each edge the vertices that
 * lie on it, so that no crack shows between two faces. */
#ifndef CLV_FACES_TJUNCTIONS_H
#define CLV_FACES_TJUNCTIONS_H

#include "tree/faces/surface_mesh.h"

/* Faces that collapse are dropped, and those with too many corners are split. */
bool clv_fix_tjunctions(clv_arena *arena, const clv_plane *planes, clv_surface_mesh *mesh);

#endif
