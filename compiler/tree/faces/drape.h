/* Drapes a model's sheets over its finished tree. They split nothing: what the tree buries
 * of them is dropped, and the rest become faces of the leaves that they pass through. */
#ifndef CLV_FACES_DRAPE_H
#define CLV_FACES_DRAPE_H

#include "tree/csg/planes.h"
#include "tree/faces/surface_mesh.h"

/* Both steps add to the planes, and may exhaust the arena. */
typedef struct {
    clv_arena *arena;
    const clv_scene *scene;
    const clv_scene_sheets *sheets;
    clv_tree_node *root;
    clv_plane_set *planes;
} clv_drape_target;

/* Before the leaves are numbered: halves those that many sheets pass through, so that culling and
 * sweeps stay quick. The halves are of one cluster. */
void clv_divide_crowded_leaves(const clv_drape_target *target);

/* After the leaves are numbered. The faces are not welded yet. */
void clv_drape_sheets(const clv_drape_target *target, clv_model_faces *draped);

#endif
