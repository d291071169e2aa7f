/* Puts a mesh into a scene's world: every surface as sheets, and what is large and plain as solids too. */
#ifndef CLV_MESH_ADD_H
#define CLV_MESH_ADD_H

#include "scene/texture_set.h"
#include "source/import/soup.h"

typedef enum {
    CLV_MESH_LEVEL,     /* the whole level: each part is structure or detail by its size */
    CLV_MESH_STRUCTURE, /* in a map, which it helps to seal */
    CLV_MESH_PROP,      /* in a map, as detail */
} clv_mesh_use;

typedef struct {
    const clv_soup *soup; /* in map coordinates */
    clv_mesh_use use;
    uint32_t entity, line; /* that placed it */
    bool encloses;         /* a result: one of its shells holds all the rest, so it needs no sky */
} clv_mesh_request;

/* False when memory runs out. */
bool clv_add_mesh(clv_texture_set *textures, clv_mesh_request *request);

#endif
