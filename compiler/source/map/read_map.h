/* A .map as a scene: its entities sorted into the world, brush models and plain entities. */
#ifndef CLV_MAP_READ_MAP_H
#define CLV_MAP_READ_MAP_H

#include "scene/texture_set.h"

/* Fills in the set's scene. A zero byte must follow `text`. */
bool clv_read_map(clv_texture_set *textures, clv_span text);

#endif
