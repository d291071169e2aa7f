/* The two ways that a mesh comes into a scene. */
#ifndef CLV_MESH_READ_MESH_H
#define CLV_MESH_READ_MESH_H

#include "scene/texture_set.h"

/* As clv_scene_read, for a mesh that is the whole level. */
bool clv_scene_read_mesh(clv_arena *arena, clv_arena *lasting, clv_span bytes, clv_context *context,
                         clv_scene *scene);

/* An entity that places a mesh in a map's world, and is no entity in the level. */
bool clv_places_mesh(const clv_entity *entity);

/* Adds the meshes of all such entities. The map's other entities must be in the scene. */
bool clv_place_meshes(const clv_map *map, clv_texture_set *textures);

#endif
