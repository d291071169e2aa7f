/* Faces as indexed meshes, with what goes with those: attributes at vertices, lightmap pages and fogs. */
#ifndef CLV_LEVEL_DRAW_SURFACES_H
#define CLV_LEVEL_DRAW_SURFACES_H

#include "base/array.h"

#include <cleave/level.h>

/* The members of a clv_vertex but its position. */
typedef struct {
    float texture[2], light[2];
    clv_vec3 normal;
    uint8_t colour[4];
} clv_vertex_attributes;

/* Its faces are triangles, and use only its own vertices. */
typedef struct {
    clv_draw_kind kind;
    uint32_t material, model;
    uint32_t fog, light_page; /* or CLV_NONE */
    uint32_t vertex_lit;
    clv_range faces, vertices;
    clv_box bounds;
} clv_draw_surface;

typedef struct {
    uint32_t material;
    clv_box bounds;
    uint32_t plane; /* of the side that it is seen through, or CLV_NONE */
} clv_fog;

typedef struct {
    uint32_t count;
    uint32_t size; /* along a side; 0 where they are external */
    bool deluxe;   /* each odd page has the directions for the page before it */
} clv_light_pages;

/* In a level that has these, leaves list draw surfaces in place of faces, and no face is on a node. */
typedef struct {
    CLV_ARRAY(clv_draw_surface) all; /* in the order of their faces, and with every face among them */
    clv_indices of_leaves;
    CLV_ARRAY(clv_range) of_models;              /* in `all`; one for each model */
    CLV_ARRAY(clv_vertex_attributes) attributes; /* one for each vertex */
    CLV_ARRAY(clv_fog) fogs;
    clv_bytes page_rgb;
} clv_draw_surfaces;

/* CLV_NONE in a level that has none. */
uint32_t clv_surface_of_face(const clv_level *level, uint32_t face);

/* The part of a page that a face's corners span, as its own lightmap. All zero where it has none. */
typedef struct {
    uint32_t page, first[2], size[2];
} clv_page_rect;

clv_page_rect clv_face_page_rect(const clv_level *level, uint32_t face);

/* A luxel of that rectangle, counted row by row, in the page's bytes. */
const uint8_t *clv_page_luxel(const clv_level *level, const clv_page_rect *rect, size_t luxel);

#endif
