/* Puts a mesh into one of a scene's models: every surface as sheets, and what is large and plain as solids
 * too. */
#ifndef CLV_MESH_ADD_H
#define CLV_MESH_ADD_H

#include "scene/texture_set.h"
#include "source/import/soup.h"

typedef enum {
    CLV_MESH_LEVEL,     /* the whole level: each part is structure or detail by its size */
    CLV_MESH_STRUCTURE, /* in a map, which it helps to seal */
    CLV_MESH_PROP,      /* in a map, as detail */
    CLV_MESH_MODEL,     /* a brush model, in which what would be detail is solid */
} clv_mesh_use;

typedef struct {
    const clv_soup *soup; /* in map coordinates */
    clv_mesh_use use;
    uint32_t entity, line; /* that placed it */
    bool encloses;         /* a result: one of its shells holds all the rest, so it needs no sky */
    uint32_t model;
    double
        light_density; /* the lightmap's texels in a map unit. Where it is 0, it is chosen and given back */
} clv_mesh_request;

/* False when memory runs out. */
bool clv_add_mesh(clv_texture_set *textures, clv_mesh_request *request);

#endif
