/* A mesh as a whole level: its worldspawn, its sky, and the lights and entities that the file has. */
#ifndef CLV_MODEL_READ_MESH_H
#define CLV_MODEL_READ_MESH_H

#include "scene/texture_set.h"

/* Fills in the set's scene. A zero byte must follow `bytes`. */
bool clv_read_mesh(clv_texture_set *textures, clv_span bytes);

#endif
