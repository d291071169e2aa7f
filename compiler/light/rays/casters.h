/* What stops light: convex polygons in hierarchies of boxes, eight to a node. */
#ifndef CLV_RAYS_CASTERS_H
#define CLV_RAYS_CASTERS_H

#include "light/setup/lit_faces.h"
#include "light/setup/pictures.h"
#include "simd/wide_vec.h"

/* The texture on a fence or on glass. */
typedef struct {
    float axes[2][4];
    uint32_t width, height;
    const uint8_t *rgba;
} clv_alpha_mask;

static inline uint32_t clv_wrapped_texel(const float axis[4], clv_vec3 point, uint32_t size) {
    const float repeats = (dot((clv_vec3){axis[0], axis[1], axis[2]}, point) + axis[3]) / (float)size;
    const float texel = (repeats - floorf(repeats)) * (float)size;
    return texel >= 0 && texel < (float)size ? (uint32_t)texel : 0;
}

/* Red, green, blue and alpha. */
static inline const uint8_t *clv_texel_at(const clv_alpha_mask *mask, clv_vec3 point) {
    return mask->rgba + 4 * (clv_wrapped_texel(mask->axes[0], point, mask->width) +
                             (size_t)mask->width * clv_wrapped_texel(mask->axes[1], point, mask->height));
}

static inline bool clv_is_opaque_at(const clv_alpha_mask *mask, clv_vec3 point) {
    return clv_texel_at(mask, point)[3] > UINT8_MAX / 2;
}

/* A point on the plane is inside where dot(inward, p) >= offsets in every lane. The edges stand a
 * little outside the face's, so that no ray slips between two faces. */
typedef struct {
    vec8 inward;
    clv_f8 offsets;
    clv_vec3 normal;
    float dist;
    uint16_t edge_count;
    bool is_sky;
    uint32_t face;     /* or CLV_NONE */
    uint32_t model;    /* that it is part of */
    uint32_t channels; /* it stops rays that have one of these */
    uint32_t only_for; /* the one model that it shades, or CLV_NONE for all */
    const clv_alpha_mask *mask;
} clv_caster;

/* A clv_bvh_node, aligned for wide loads. Planes 0 to 2 are the low sides and 3 to 5 the high. A negative
 * child is the caster ~child. */
typedef struct {
    clv_f8 planes[6];
    int32_t children[8];
} clv_caster_node;

typedef struct {
    const clv_caster *at;
    const clv_caster_node *nodes; /* the root first; NULL where there are no casters */
    uint32_t count;
} clv_caster_tree;

typedef struct {
    clv_caster_tree all, sky;
    clv_caster_tree named_sky; /* the sky again, where each caster is `only_for` its material */
    clv_caster_tree veils;     /* glass and switchable shadows, which are not in `all` (veils.h) */
    bool has_solid_models;     /* that shade something */
} clv_casters;

/* Thorough trees take longer to build, which pays where each luxel takes many rays. */
bool clv_casters_make(clv_arena *arena, const clv_lit_faces *lit_faces, const clv_light_pictures *pictures,
                      bool thorough, clv_casters *casters);

static inline bool clv_casts_shadows(const clv_face_rules *rules) {
    return rules->shades_all || rules->shades_self || rules->shades_world;
}

static inline bool clv_model_shades(const clv_face_rules *rules, uint32_t model, uint32_t receiver) {
    return rules->opacity == 1 && (rules->shades_all || (rules->shades_self && receiver == model) ||
                                   (rules->shades_world && !receiver));
}

#endif
