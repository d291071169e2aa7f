/* A level's faces as the lighting sees them: in the world's coordinates, with their rules. */
#ifndef CLV_PATCHES_H
#define CLV_PATCHES_H

#include "geometry/winding.h"
#include "level/level.h"
#include "light/settings.h"

/* One side of the polygon within which a face's samples may lie. */
typedef struct {
    clv_vec3 start, direction, inward;
    float length;
} clv_rim;

typedef struct {
    const clv_winding *outline; /* NULL where the face has no area or is in no model */
    clv_plane plane;
    clv_bounds bounds;
    double area, luxel_size;
    const clv_face_rules *rules;
    uint32_t model;
    clv_surface surface;

    const clv_rim *rims;
    uint32_t rim_count;
    const clv_vec3 *normals; /* at the outline's corners; NULL where they are all the plane's */
} clv_patch;

typedef struct {
    clv_face_rules rules;
    clv_vec origin;
} clv_placed_model;

typedef struct {
    const clv_level *level;
    clv_patch *at; /* one for each face */
    clv_placed_model *models;
    uint32_t *vertex_starts, *vertex_faces; /* the faces at each vertex */
} clv_patches;

static inline bool clv_is_two_sided(const clv_patch *patch) {
    return patch->surface == CLV_SURFACE_LIQUID || patch->rules->two_sided;
}

/* Leaves the rims and normals to clv_patch_shape. */
bool clv_patches_make(clv_arena *arena, const clv_level *level, const clv_light_settings *settings,
                      const clv_indices *mapping_groups, const clv_entities *groups, clv_patches *patches);

/* Gives one patch its rims and normals. Threads may shape different patches at once. */
void clv_patch_shape(clv_arena *arena, clv_arena *scratch, clv_patches *patches, uint32_t face);

/* The face and those within `reach` that continue it, flat or smoothed, in rising order. */
clv_indices clv_patch_surroundings(clv_arena *arena, const clv_patches *patches, uint32_t face, double reach);

/* Luxel (s t) is at origin + s * steps[0] + t * steps[1]. */
typedef struct {
    clv_vec origin, steps[2];
} clv_light_basis;

/* Where the texture is seen edge on, every luxel is at the face's middle. */
clv_light_basis clv_patch_basis(const clv_patches *patches, uint32_t face);

bool clv_wants_lightmap(const clv_patches *patches, uint32_t face);

/* Empty for a face with no texture. */
const char *clv_patch_texture(const clv_patches *patches, uint32_t face);

typedef CLV_ARRAY(const clv_winding *) clv_pieces;

/* Cuts a polygon into pieces about `size` across: at multiples of it if `on_grid`, else by halving. */
void clv_dice(clv_arena *arena, const clv_winding *winding, double size, bool on_grid, clv_pieces *pieces);

#endif
