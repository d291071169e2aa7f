/* A level's faces as OpenGL wants them: vertices and an atlas of lightmaps. No OpenGL is called here. */
#ifndef CLV_RENDER_VERTEX_BUFFER_H
#define CLV_RENDER_VERTEX_BUFFER_H

#include "render/atlas.h"

#include <cleave/level.h>
#include <cleave/looks.h>

/* Full light, in a vertex's `shade`. */
enum { CLV_FULL_SHADE = 256 };

typedef struct {
    clv_vec3 position;
    float texel[2];
    float light[2]; /* in the lightmaps' atlas, from 0 to 1 */
    /* A lightmap's layers lie side by side. A face with no lightmap has an even shade instead. */
    uint16_t light_page, layer_width, layer_count, shade;
    uint8_t styles[4];
    uint32_t material, model;
} clv_gl_vertex;

typedef struct {
    uint32_t first_vertex, vertex_count, model;
    uint8_t surface, liquid; /* a clv_surface, and for a liquid a clv_liquid */
    bool is_translucent, moves;
} clv_gl_face;

typedef struct {
    clv_gl_face *faces;
    clv_gl_vertex *vertices;
    uint32_t face_count, model_count;
    size_t vertex_count;
    clv_atlas lightmaps;
    uint8_t *light_rgba; /* every page of them */
    bool has_hdr_light;  /* and so four bytes there are one RGB9_E5 */
} clv_gl_mesh;

/* The faces go into `arena`, and the rest into `scratch`. `looks` may be NULL. */
bool clv_gl_mesh_build(clv_arena *arena, clv_arena *scratch, const clv_level *level, const clv_looks *looks,
                       clv_gl_mesh *mesh, clv_error *error);

#endif
