/* A level as OpenGL wants it: static vertices and two atlases. No OpenGL is called here. */
#ifndef CLV_MESH_H
#define CLV_MESH_H

#include "gl/atlas.h"

#include <cleave/level.h>

/* The last mipmap level, at which a tile's border is still a texel wide. */
enum { CLV_LAST_MIP = 3 };

typedef struct {
    clv_vec3 position;
    float texel[2];
    float light[4];   /* the place in the lightmaps' atlas, its page, and a factor */
    uint16_t tile[4]; /* of the texture: x, y, width and height */
    uint16_t page, is_sky;
} clv_gl_vertex;

typedef struct {
    uint32_t first_vertex, vertex_count;
    bool has_holes;
} clv_gl_face;

typedef struct {
    clv_gl_face *faces;
    clv_gl_vertex *vertices;
    uint32_t face_count;
    size_t vertex_count;
    clv_atlas textures, lightmaps;
} clv_gl_mesh;

/* The faces go into `arena`, and the rest into `scratch`. False when memory runs out. */
bool clv_gl_mesh_build(clv_arena *arena, clv_arena *scratch, const clv_level *level,
                       const clv_palette *palette, clv_gl_mesh *mesh);

#endif
