/* Windows (convex polygons of up to eight corners, one in each lane). */
#ifndef CLV_FLOW_WINDOW_H
#define CLV_FLOW_WINDOW_H

#include "base/bits.h"
#include "geometry/winding.h"
#include "simd/wide_vec.h"

/* The inside is where dot(n, p) - d >= 0. */
typedef struct {
    clv_vec3 n;
    float d;
} plane;

/* An unused lane has n = 0 and d = -1. */
typedef struct {
    vec8 n;
    clv_f8 d;
} plane8;

/* Lanes from `count` on repeat corner 0. */
typedef struct {
    vec8 v;
    uint32_t count;
} window;

/* Empty where half.x < 0. */
typedef struct {
    clv_vec3 centre, half;
} box;

/* Shuffles, by corner count and mask of the corners kept. */
typedef struct {
    struct {
        uint8_t inside[8], outside[8]; /* new corner i lies on the edge between these two */
    } clip[9][256];
    uint8_t clipped_count[9][256];
    uint8_t pack[256][8]; /* moves the lanes of a mask to the front */
} lane_tables;

void CLV_WIDE(clv_fill_lane_tables)(lane_tables *tables);

CLV_HOT plane flipped(plane p) {
    return (plane){scaled(p.n, -1), -p.d};
}

/* dot(a, b) - offset, as two sums that do not wait for each other. */
CLV_HOT clv_f8 dot8_less(const vec8 *a, clv_vec3 b, clv_f8 offset) {
    return (a->x * clv_splat(b.x) + a->y * clv_splat(b.y)) + (a->z * clv_splat(b.z) - offset);
}

CLV_HOT clv_f8 heights(const vec8 *points, plane over) {
    return dot8_less(points, over.n, clv_splat(over.d));
}

CLV_HOT clv_f8 over_root(clv_f8 a) {
    return 1.0f / clv_sqrt8(a);
}

CLV_HOT vec8 edges_of(const vec8 *v) {
    return (vec8){clv_rotate8(v->x) - v->x, clv_rotate8(v->y) - v->y, clv_rotate8(v->z) - v->z};
}

CLV_HOT vec8 abs3(const vec8 *v) {
    return (vec8){clv_abs8(v->x), clv_abs8(v->y), clv_abs8(v->z)};
}

CLV_HOT vec8 pick3(const vec8 *v, const uint8_t lanes[8]) {
    return (vec8){clv_pick8(v->x, lanes), clv_pick8(v->y, lanes), clv_pick8(v->z, lanes)};
}

/* Runs the statements for corners j = 0 to 3, or 0 to 7: the repeated corners are harmless. */
// clang-format off
#define FOR_CORNERS(j, count, ...) \
    do { \
        CLV_UNROLL_4 for (uint32_t j = 0; (j) < 4; (j)++) { __VA_ARGS__; } \
        if ((count) <= 4) break; \
        CLV_UNROLL_4 for (uint32_t j = 4; (j) < 8; (j)++) { __VA_ARGS__; } \
    } while (0)
// clang-format on

CLV_HOT void join_axis(float *centre, float *half, float other_centre, float other_half) {
    const float a = *centre - *half, b = other_centre - other_half, c = *centre + *half,
                d = other_centre + other_half;
    const float low = a < b ? a : b, high = c > d ? c : d;
    *centre = (low + high) / 2;
    *half = (high - low) / 2;
}

CLV_HOT box no_box(void) {
    return (box){.half.x = -1};
}

CLV_HOT box joined(box a, box b) {
    if (a.half.x < 0) return b;
    join_axis(&a.centre.x, &a.half.x, b.centre.x, b.half.x);
    join_axis(&a.centre.y, &a.half.y, b.centre.y, b.half.y);
    join_axis(&a.centre.z, &a.half.z, b.centre.z, b.half.z);
    return a;
}

/* Cuts a window down to the inside of a plane. False, with the window unchanged, if nothing is left. */
CLV_HOT bool clip(const lane_tables *tables, window *shape, plane by) {
    const clv_f8 d = heights(&shape->v, by);
    const uint32_t kept = clv_above(d, CLV_GRAZE);
    if (!kept) return false;
    if (!clv_below(d, -CLV_GRAZE)) return true;
    const uint8_t *in = tables->clip[shape->count][kept].inside;
    const uint8_t *out = tables->clip[shape->count][kept].outside;
    const clv_f8 drop = clv_max8(clv_pick8(d, in) - clv_pick8(d, out), clv_splat(CLV_LEAST_DROP));
    const clv_f8 t = clv_min8(clv_pick8(d, in) / drop, clv_splat(1));
    const vec8 a = pick3(&shape->v, in), b = pick3(&shape->v, out);
    shape->v = (vec8){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
    shape->count = tables->clipped_count[shape->count][kept];
    return true;
}

#endif
