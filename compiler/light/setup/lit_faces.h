/* A level's faces as the lighting sees them: in the world's coordinates, with their rules. */
#ifndef CLV_SETUP_LIT_FACES_H
#define CLV_SETUP_LIT_FACES_H

#include "geometry/box_index.h"
#include "geometry/winding.h"
#include "level/level.h"
#include "light/setup/settings.h"

/* One side of the polygon, a little inside a face, within which its samples may lie. */
typedef struct {
    clv_vec3 start, direction, inward;
    float length;
} clv_inset_edge;

typedef struct {
    const clv_winding *outline; /* NULL where the face has no area or is in no model */
    clv_plane plane;
    clv_bounds bounds;
    double area, luxel_size;
    const clv_face_rules *rules;
    uint32_t model;
    const clv_material *material;
    clv_surface surface; /* as light takes it */
    bool is_sheer;       /* it stops no light, whatever its rules are */

    const clv_inset_edge *edges;
    uint32_t edge_count;
    const clv_vec3 *normals; /* at the outline's corners; NULL where they are all the plane's */
} clv_lit_face;

typedef struct {
    clv_face_rules rules;
    clv_vec origin;
    clv_bounds bounds;
} clv_placed_model;

typedef struct {
    const clv_level *level;
    const clv_light_rules *game;
    clv_lit_face *at; /* one for each face */
    clv_placed_model *models;
    clv_box_index model_index;              /* of their bounds, from model 1 on */
    uint32_t *vertex_starts, *vertex_faces; /* the faces at each vertex */
} clv_lit_faces;

static inline bool clv_is_two_sided(const clv_lit_face *lit) {
    return lit->surface == CLV_SURFACE_LIQUID || lit->rules->two_sided;
}

/* Whether its light depends on that at another point, and so on lamps that do not reach it. */
static inline bool clv_takes_auto_minimum(const clv_lit_face *lit) {
    return lit->rules && lit->rules->auto_minimum >= CLV_AUTO_HIDDEN;
}

/* The vertex at a corner of a face's outline, which runs the other way round from the level's corners. */
static inline uint32_t clv_outline_vertex(const clv_level *level, const clv_face *face, uint32_t corner) {
    return clv_corner_vertex(level, face, face->corners.count - 1 - corner);
}

/* Leaves the edges and normals to clv_lit_face_shape. */
bool clv_lit_faces_make(clv_arena *arena, const clv_level *level, const clv_light_settings *settings,
                        const clv_indices *mapping_groups, const clv_entities *groups,
                        clv_lit_faces *lit_faces);

/* Gives one face its edges and normals. Threads may shape different faces at once. */
void clv_lit_face_shape(clv_arena *arena, clv_arena *scratch, clv_lit_faces *lit_faces, uint32_t face);

/* The face and those within `reach` that continue it, flat or smoothed, in rising order. */
clv_indices clv_face_neighbours(clv_arena *arena, const clv_lit_faces *lit_faces, uint32_t face,
                                double reach);

/* Luxel (s t) is at origin + s * steps[0] + t * steps[1]. */
typedef struct {
    clv_vec origin, steps[2];
} clv_light_basis;

/* Where the texture is seen edge on, every luxel is at the face's middle. */
clv_light_basis clv_luxel_basis(const clv_lit_faces *lit_faces, uint32_t face);

/* The next brush model whose bounds meet `area`, or CLV_NONE. `cursor` starts at 0. */
static inline uint32_t clv_next_model_in(const clv_lit_faces *lit_faces, const clv_bounds *area,
                                         uint32_t *cursor) {
    const uint32_t found = clv_box_index_next(&lit_faces->model_index, area, cursor);
    return found == CLV_NONE ? CLV_NONE : found + 1;
}

/* By its texture. It wants a lightmap if it also has an area. */
bool clv_takes_light(const clv_level *level, uint32_t face);
bool clv_wants_lightmap(const clv_lit_faces *lit_faces, uint32_t face);

/* The texture whose pixels to read. One that has none is a plain checker of whatever size its file
 * claims, so the small checker of CLV_NONE stands for it. */
static inline uint32_t clv_texture_to_read(const clv_level *level, uint32_t texture) {
    return clv_material_at(level, texture)->texture.mips[0] ? texture : CLV_NONE;
}

#endif
