/* Rays against casters. Rays that run together go down the tree once, as one tapering box (a beam), and
 * meet each caster that it finds eight at a time. */
#ifndef CLV_RAYS_RAYS_H
#define CLV_RAYS_RAYS_H

#include "light/rays/casters.h"

/* Longer than any level is wide. */
#define CLV_ENDLESS_RAY (8 * (float)CLV_WORLD_LIMIT)

/* Which casters count: those that share a channel and shade this model. */
typedef struct {
    uint32_t channels, model;
    bool passes_sky;
} clv_ray_filter;

/* Rays from many points to one lamp, or along one direction. */
typedef struct {
    const vec8 *points;
    uint8_t *open; /* a bit for each ray that is not yet stopped */
    uint32_t count;
    clv_box bounds; /* of the points */
    clv_vec3 target;
    const clv_f8 *lengths; /* NULL where the target is a point and not a direction */
    float shortest, longest;
    clv_ray_filter filter;
} clv_shadow_rays;

/* Stops the rays that meet a caster, and says whether any is left. `last_caster` is one to try
 * first, or CLV_NONE, and becomes the one that stopped the last ray. */
bool CLV_WIDE(clv_cast_shadows)(const clv_caster_tree *tree, const clv_shadow_rays *rays,
                                uint32_t *last_caster);

/* The casters that the rays may meet. */
clv_indices CLV_WIDE(clv_casters_in_beam)(clv_arena *arena, const clv_caster_tree *tree,
                                          const clv_shadow_rays *rays);

/* Any rays that run near each other. Each ends at from + length * way. */
typedef struct {
    const vec8 *from, *ways;
    clv_f8 *lengths;
    uint32_t count;
    clv_box from_bounds, way_bounds;
    float longest;
    clv_ray_filter filter;
} clv_ray_bundle;

/* Shortens each length to its ray's first hit, and says whether any changed. */
bool CLV_WIDE(clv_clip_bundle)(const clv_caster_tree *tree, const clv_ray_bundle *bundle);

/* The first caster on one ray, or NULL. `length` is shortened to it. Where casters overlap in one
 * plane the earliest wins, so that the result does not depend on the shape of the tree. */
const clv_caster *CLV_WIDE(clv_cast_ray)(const clv_caster_tree *tree, clv_vec3 from, clv_vec3 way,
                                         float *length, clv_ray_filter filter);

#endif
