/* Points in float, one or eight at a time, for the kernels that include simd/wide.h. */
#ifndef CLV_SIMD_WIDE_VEC_H
#define CLV_SIMD_WIDE_VEC_H

#include "geometry/elementary.h"
#include "simd/wide.h"

#include <cleave/types.h>

/* Beyond any coordinate, yet safe to add to. */
#define VAST 1e30f

typedef struct {
    clv_f8 x, y, z;
} vec8;

/* ---- one at a time ---- */

/* a + k * b */
CLV_HOT clv_vec3 along(clv_vec3 a, clv_vec3 b, float k) {
    return (clv_vec3){a.x + k * b.x, a.y + k * b.y, a.z + k * b.z};
}

CLV_HOT clv_vec3 scaled(clv_vec3 a, float k) {
    return (clv_vec3){k * a.x, k * a.y, k * a.z};
}

CLV_HOT float dot(clv_vec3 a, clv_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

CLV_HOT clv_vec3 cross(clv_vec3 a, clv_vec3 b) {
    return (clv_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

CLV_HOT float gap_along(float low, float high, float other_low, float other_high) {
    const float below = other_low - high, above = low - other_high, gap = below > above ? below : above;
    return gap > 0 ? gap : 0;
}

/* The square of the least distance. */
CLV_HOT float square_gap_between(const clv_box *a, const clv_box *b) {
    const clv_vec3 way = {gap_along(a->min.x, a->max.x, b->min.x, b->max.x),
                          gap_along(a->min.y, a->max.y, b->min.y, b->max.y),
                          gap_along(a->min.z, a->max.z, b->min.z, b->max.z)};
    return dot(way, way);
}

CLV_HOT float square_gap(clv_vec3 point, const clv_box *box) {
    return square_gap_between(&(clv_box){point, point}, box);
}

/* ---- eight at a time ---- */

CLV_HOT clv_vec3 lane3(const vec8 *a, uint32_t i) {
    return (clv_vec3){clv_lane(&a->x, i), clv_lane(&a->y, i), clv_lane(&a->z, i)};
}

CLV_HOT void set_lane3(vec8 *a, uint32_t i, clv_vec3 v) {
    a->x[i] = v.x;
    a->y[i] = v.y;
    a->z[i] = v.z;
}

CLV_HOT clv_f8 dot8(const vec8 *a, clv_vec3 b) {
    return a->x * clv_splat(b.x) + a->y * clv_splat(b.y) + a->z * clv_splat(b.z);
}

CLV_HOT vec8 splat3(clv_vec3 a) {
    return (vec8){clv_splat(a.x), clv_splat(a.y), clv_splat(a.z)};
}

CLV_HOT vec8 plus8(vec8 a, vec8 b) {
    return (vec8){a.x + b.x, a.y + b.y, a.z + b.z};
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

/* Lane by lane, where dot8 takes one vector for all. */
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

CLV_HOT vec8 min3(vec8 a, vec8 b) {
    return (vec8){clv_min8(a.x, b.x), clv_min8(a.y, b.y), clv_min8(a.z, b.z)};
}

CLV_HOT vec8 max3(vec8 a, vec8 b) {
    return (vec8){clv_max8(a.x, b.x), clv_max8(a.y, b.y), clv_max8(a.z, b.z)};
}

CLV_HOT vec8 select3(clv_i8 mask, vec8 set, vec8 clear) {
    return (vec8){clv_select8(mask, set.x, clear.x), clv_select8(mask, set.y, clear.y),
                  clv_select8(mask, set.z, clear.z)};
}

/* Lane i is set where bit i is. */
CLV_HOT clv_i8 mask_of(uint32_t bits) {
    const clv_i8 lanes = {1, 2, 4, 8, 16, 32, 64, 128};
    return clv_equal8(lanes & clv_splat_int((int32_t)bits), lanes);
}

CLV_HOT clv_f8 clamp8(clv_f8 a, float low, float high) {
    return clv_min8(clv_max8(a, clv_splat(low)), clv_splat(high));
}

CLV_HOT clv_f8 power8(clv_f8 a, float exponent) {
    clv_power8((float *)&a, exponent);
    return a;
}

/* The greatest lane. */
CLV_HOT float greatest8(clv_f8 a) {
    a = clv_max8(a, clv_swap_halves(a));
    a = clv_max8(a, clv_pick4(a, 2, 3, 0, 1));
    return a[0] > a[1] ? a[0] : a[1];
}

CLV_HOT clv_box bounds_of_packets(const vec8 *packets, uint32_t count) {
    vec8 low = *packets, high = low;
    for (const vec8 *p = packets + 1; p < packets + count; p++) {
        low = min3(low, *p);
        high = max3(high, *p);
    }
    return (clv_box){{-greatest8(-low.x), -greatest8(-low.y), -greatest8(-low.z)},
                     {greatest8(high.x), greatest8(high.y), greatest8(high.z)}};
}

#endif
