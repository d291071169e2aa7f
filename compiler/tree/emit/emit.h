/* Emitting: numbers the models' trees, faces and portals into a level's arrays. */
#ifndef CLV_EMIT_EMIT_H
#define CLV_EMIT_EMIT_H

#include "tree/bsp/areas.h"
#include "tree/bsp/portals.h"
#include "tree/faces/surface_mesh.h"

/* The hull of a model that is drawn. Only a sealed world has clusters and portals. */
typedef struct {
    const clv_plane *planes;
    const clv_tree_node *root;
    clv_surface_mesh mesh;
    clv_indices leaf_clusters;
    clv_tree_portals portals;
    clv_tree_areas areas;
} clv_drawn_model;

/* Gives a level what passes through the stages unchanged: entities, elements, mappings and materials. */
void clv_emit_scene(clv_level *level, const clv_scene *scene);

/* Fills in an empty level from one of these for each of the scene's models. The scene's lasting parts must be
 * in the level's arena. False when memory runs out. */
bool clv_emit_level(clv_level *level, const clv_scene *scene, const clv_drawn_model *models);

#endif
