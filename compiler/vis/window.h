/* Windows (convex polygons of up to eight corners, one in each lane) and the shafts between them. */
#ifndef CLV_WINDOW_H
#define CLV_WINDOW_H

#include "base/bits.h"
#include "geometry/tolerance.h"
#include "geometry/wide.h"

#include <cleave/types.h>

/* Beyond any coordinate, yet safe to add to. */
#define VAST 1e30f

typedef struct {
    clv_f8 x, y, z;
} vec8;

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

/* Up to 16 planes around all that the lines through two windows reach beyond the second. */
typedef struct {
    plane8 half[2];
} shaft;

/* Shuffles, by corner count and mask of the corners kept. */
typedef struct {
    struct {
        uint8_t inside[8], outside[8]; /* new corner i lies on the edge between these two */
    } clip[9][256];
    uint8_t clipped_count[9][256];
    uint8_t pack[256][8]; /* moves the lanes of a mask to the front */
} lane_tables;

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

CLV_HOT plane flipped(plane p) {
    return (plane){scaled(p.n, -1), -p.d};
}

CLV_HOT clv_vec3 lane3(const vec8 *a, uint32_t i) {
    return (clv_vec3){clv_lane(&a->x, i), clv_lane(&a->y, i), clv_lane(&a->z, i)};
}

CLV_HOT void set_lane3(vec8 *a, uint32_t i, clv_vec3 v) {
    a->x[i] = v.x;
    a->y[i] = v.y;
    a->z[i] = v.z;
}

CLV_HOT clv_f8 dot8(const vec8 *a, clv_vec3 b) {
    return a->x * b.x + a->y * b.y + a->z * b.z;
}

/* dot(a, b) - offset, as two sums that do not wait for each other. */
CLV_HOT clv_f8 dot8_less(const vec8 *a, clv_vec3 b, clv_f8 offset) {
    return (a->x * b.x + a->y * b.y) + (a->z * b.z - offset);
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

CLV_HOT vec8 pick3(const vec8 *v, clv_i8 lanes) {
    return (vec8){clv_pick8(v->x, lanes), clv_pick8(v->y, lanes), clv_pick8(v->z, lanes)};
}

/* Runs the statements for corners j = 0 to 3, or 0 to 7: the repeated corners are harmless. */
// clang-format off
#define FOR_CORNERS(j, shape, ...) \
    do { \
        _Pragma("GCC unroll 4") for (uint32_t j = 0; (j) < 4; (j)++) { __VA_ARGS__; } \
        if ((shape)->count <= 4) break; \
        _Pragma("GCC unroll 4") for (uint32_t j = 4; (j) < 8; (j)++) { __VA_ARGS__; } \
    } while (0)
// clang-format on

CLV_HOT void join_axis(float *centre, float *half, float other_centre, float other_half) {
    const float a = *centre - *half, b = other_centre - other_half, c = *centre + *half, d = other_centre + other_half;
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
    const clv_i8 in = clv_lanes_from_bytes(tables->clip[shape->count][kept].inside);
    const clv_i8 out = clv_lanes_from_bytes(tables->clip[shape->count][kept].outside);
    const clv_f8 drop = clv_max8(clv_pick8(d, in) - clv_pick8(d, out), clv_splat(1e-9f));
    const clv_f8 t = clv_min8(clv_pick8(d, in) / drop, clv_splat(1));
    const vec8 a = pick3(&shape->v, in), b = pick3(&shape->v, out);
    shape->v = (vec8){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t};
    shape->count = tables->clipped_count[shape->count][kept];
    return true;
}

/* The separating planes through all the edges of `e` at once, with no search for pairs of corners.
 * Let t(p) be the distance inward from an edge, within e's plane, and h(p) the height over that
 * plane. With k the largest t/h among the corners of `other`, k*h - t is >= 0 on `other` and <= 0
 * on `e`. `spin` is the normal that e winds anticlockwise about, `base` is e's plane facing
 * `other`, and `side` is 1 to keep the side of `other` or -1 to keep the side of `e`. */
CLV_HOT void separate(plane8 *out, const window *e, clv_vec3 spin, plane base, const window *other, float side) {
    const vec8 d = edges_of(&e->v);
    vec8 m = {spin.y * d.z - spin.z * d.y, spin.z * d.x - spin.x * d.z, spin.x * d.y - spin.y * d.x};
    const clv_f8 length2 = m.x * m.x + m.y * m.y + m.z * m.z;
    clv_f8 r = over_root(length2 + 1e-12f);
    m = (vec8){m.x * r, m.y * r, m.z * r};

    /* Taking the offset over all corners keeps it right when a short edge points the wrong way. */
    clv_f8 offset = clv_splat(VAST), k = clv_splat(-VAST);
    FOR_CORNERS(j, e, offset = clv_min8(offset, dot8(&m, lane3(&e->v, j))));
    const clv_f8 h = heights(&other->v, base), over_h = 1.0f / clv_max8(h, clv_splat(1e-4f));
    const clv_f8 rim = offset + CLV_GRAZE;
    FOR_CORNERS(j, other, k = clv_max8(k, (dot8(&m, lane3(&other->v, j)) - rim) * clv_lane(&over_h, j)));

    /* Edges with no length, and planes that lie almost flat on e, separate nothing. */
    clv_i8 valid = clv_less8(clv_splat(1e-3f), length2) & clv_less8(clv_abs8(k), clv_splat(1e4f));
    for (uint32_t under = clv_below(h, -CLV_GRAZE); under; under &= under - 1) { /* rare: t/h says nothing there */
        const uint32_t j = clv_lowest_bit(under);
        valid &= clv_less8(dot8(&m, lane3(&other->v, j)) - rim, k * clv_lane(&h, j));
    }
    r = clv_keep8(valid, side / clv_sqrt8(k * k + 1.0f));
    out->n = (vec8){(k * base.n.x - m.x) * r, (k * base.n.y - m.y) * r, (k * base.n.z - m.z) * r};
    out->d = clv_select8(valid, (k * base.d - offset) * r, clv_splat(-1));
}

CLV_HOT plane shaft_plane(const shaft *s, uint32_t i) {
    return (plane){lane3(&s->half[i >> 3].n, i & 7), clv_lane(&s->half[i >> 3].d, i & 7)};
}

CLV_HOT bool clip_to_shaft(const lane_tables *tables, window *shape, const shaft *s) {
    clv_f8 low0 = clv_splat(VAST), low1 = low0, high0 = clv_splat(-VAST), high1 = high0;
    FOR_CORNERS(j, shape, {
        const clv_f8 a = dot8(&s->half[0].n, lane3(&shape->v, j)), b = dot8(&s->half[1].n, lane3(&shape->v, j));
        low0 = clv_min8(low0, a);
        high0 = clv_max8(high0, a);
        low1 = clv_min8(low1, b);
        high1 = clv_max8(high1, b);
    });
    if (clv_below(clv_min8(high0 - s->half[0].d, high1 - s->half[1].d), CLV_GRAZE)) return false;
    uint32_t cutting = clv_below(low0 - s->half[0].d, -CLV_GRAZE) | clv_below(low1 - s->half[1].d, -CLV_GRAZE) << 8;
    for (; cutting; cutting &= cutting - 1)
        if (!clip(tables, shape, shaft_plane(s, clv_lowest_bit(cutting)))) return false;
    return true;
}

CLV_HOT clv_f8 box_reach(const plane8 *planes, const box *b) {
    const vec8 size = abs3(&planes->n);
    return dot8_less(&size, b->half, planes->d) + dot8(&planes->n, b->centre);
}

CLV_HOT bool box_in_shaft(const box *b, const shaft *s) {
    return !clv_below(clv_min8(box_reach(&s->half[0], b), box_reach(&s->half[1], b)), CLV_GRAZE);
}

#endif
