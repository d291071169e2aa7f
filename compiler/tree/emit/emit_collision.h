/* What sweeps meet in a level: the brushes, and the triangles of meshes. */
#ifndef CLV_EMIT_EMIT_COLLISION_H
#define CLV_EMIT_EMIT_COLLISION_H

#include "tree/faces/surface_mesh.h"

/* Adds the faces of a model's sheets as triangles. Check the level's arena. */
void clv_emit_sheets(clv_level *level, uint32_t model, const clv_surface_mesh *mesh);

/* After that, adds the scene's brushes and indexes both. False when memory runs out. */
bool clv_emit_collision(clv_level *level, const clv_scene *scene);

#endif
