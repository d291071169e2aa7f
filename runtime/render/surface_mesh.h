/* A level's draw surfaces as OpenGL wants them. No OpenGL is called here. */
#ifndef CLV_RENDER_SURFACE_MESH_H
#define CLV_RENDER_SURFACE_MESH_H

#include "render/batches.h"
#include "render/light_pages.h"

/* The corner of a sprite lies at its middle, and its normal says how far left and up it goes from there. That
 * of a beam lies on its axis, and its normal runs along that, with the corner's distance for its length. */
typedef struct {
    clv_vertex own;   /* its colour is brightened */
    uint16_t cell[2]; /* the column and row of its lightmap page */
} clv_surface_vertex;

typedef struct {
    uint32_t vertices[3];
    uint32_t batch; /* or CLV_NONE */
} clv_surface_face;

typedef struct {
    clv_surface_face *faces; /* one for each of the level's */
    clv_surface_vertex *vertices;
    uint32_t face_count;
    size_t vertex_count;
} clv_gl_surfaces;

/* The faces go into `arena`, and the vertices into `scratch`. False when memory runs out. */
bool clv_gl_surfaces_build(clv_arena *arena, clv_arena *scratch, const clv_level *level,
                           const clv_batches *batches, const clv_page_grid *grid, clv_gl_surfaces *mesh);

#endif
