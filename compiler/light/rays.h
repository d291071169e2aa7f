/* Rays against casters. Rays that run together go down the tree once, as one tapering box, and
 * meet each caster that it finds eight at a time. */
#ifndef CLV_LIGHT_RAYS_H
#define CLV_LIGHT_RAYS_H

#include "light/casters.h"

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
} clv_sheaf;

/* Stops the rays that meet a caster, and says whether any is left. `last_caster` is one to try
 * first, or CLV_NONE, and becomes the one that stopped the last ray. */
bool CLV_WIDE(clv_cast_shadows)(const clv_caster_tree *tree, const clv_sheaf *sheaf, uint32_t *last_caster);

/* Any rays that run near each other. Each ends at from + length * way. */
typedef struct {
    const vec8 *from, *ways;
    clv_f8 *lengths;
    uint32_t count;
    clv_box from_bounds, way_bounds;
    float longest;
    clv_ray_filter filter;
} clv_bundle;

/* Cuts each length down to its ray's first hit, and says whether any changed. */
bool CLV_WIDE(clv_cut_bundle)(const clv_caster_tree *tree, const clv_bundle *bundle);

/* The first caster on one ray, or NULL. `length` is cut down to it. */
const clv_caster *CLV_WIDE(clv_cast_ray)(const clv_caster_tree *tree, clv_vec3 from, clv_vec3 way,
                                         float *length, clv_ray_filter filter);

CLV_HOT vec8 splat3(clv_vec3 a) {
    return (vec8){clv_splat(a.x), clv_splat(a.y), clv_splat(a.z)};
}

CLV_HOT vec8 minus8(vec8 a, vec8 b) {
    return (vec8){a.x - b.x, a.y - b.y, a.z - b.z};
}

CLV_HOT vec8 along8(vec8 a, vec8 b, clv_f8 k) {
    return (vec8){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}

CLV_HOT vec8 scaled8(vec8 a, clv_f8 k) {
    return (vec8){k * a.x, k * a.y, k * a.z};
}

CLV_HOT clv_f8 dots8(vec8 a, vec8 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

CLV_HOT vec8 cross8(vec8 a, vec8 b) {
    return (vec8){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The zero vector stays zero. */
CLV_HOT vec8 unit8(vec8 a) {
    return scaled8(a, 1 / clv_sqrt8(clv_max8(dots8(a, a), clv_splat(1 / VAST))));
}

CLV_HOT vec8 select3(clv_i8 mask, vec8 set, vec8 clear) {
    return (vec8){clv_select8(mask, set.x, clear.x), clv_select8(mask, set.y, clear.y),
                  clv_select8(mask, set.z, clear.z)};
}

CLV_HOT clv_i8 mask_of(uint32_t bits) {
    const clv_i8 lanes = {1, 2, 4, 8, 16, 32, 64, 128};
    return (lanes & (int32_t)bits) == lanes;
}

CLV_HOT clv_f8 clamp8(clv_f8 a, float low, float high) {
    return clv_min8(clv_max8(a, clv_splat(low)), clv_splat(high));
}

CLV_HOT float greatest8(clv_f8 a) {
    a = clv_max8(a, clv_pick8(a, (clv_i8){4, 5, 6, 7, 0, 1, 2, 3}));
    a = clv_max8(a, clv_pick4(a, (clv_i8){2, 3, 0, 1, 2, 3, 0, 1}));
    return a[0] > a[1] ? a[0] : a[1];
}

CLV_HOT clv_box bounds_of_packets(const vec8 *packets, uint32_t count) {
    vec8 low = *packets, high = low;
    for (const vec8 *p = packets + 1; p < packets + count; p++) {
        low = (vec8){clv_min8(low.x, p->x), clv_min8(low.y, p->y), clv_min8(low.z, p->z)};
        high = (vec8){clv_max8(high.x, p->x), clv_max8(high.y, p->y), clv_max8(high.z, p->z)};
    }
    return (clv_box){{-greatest8(-low.x), -greatest8(-low.y), -greatest8(-low.z)},
                     {greatest8(high.x), greatest8(high.y), greatest8(high.z)}};
}

#endif
