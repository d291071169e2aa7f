/* misc_mesh: a mesh in a map. */
#ifndef CLV_MAP_MISC_MESH_H
#define CLV_MAP_MISC_MESH_H

#include "scene/texture_set.h"
#include "source/map/text/parser.h"

/* An entity that places a mesh in a map's world, and is no entity in the level. */
bool clv_places_mesh(const clv_entity *entity);

/* Adds the meshes of all such entities. The map's other entities must be in the scene. */
bool clv_place_meshes(const clv_map *map, clv_texture_set *textures);

#endif
