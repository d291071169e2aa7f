/* Separating planes (the antipenumbra). A shaft is the planes around all that the lines through two windows
 * reach beyond the second. */
#ifndef CLV_FLOW_SHAFT_H
#define CLV_FLOW_SHAFT_H

#include "vis/flow/window.h"

/* A plane for each edge of each window. Most windows have four corners at most, and then both
 * windows' planes fit in the first group. */
typedef struct {
    plane8 groups[2];
    bool paired;
} shaft;

/* A window, the normal that it winds anticlockwise about, and its plane facing the other window. */
typedef struct {
    const window *shape;
    clv_vec3 normal;
    plane base;
} shaft_end;

/* What `separate` works on: one window, or with `paired` one in each half of the lanes. */
typedef struct {
    const vec8 *corners, *others; /* its own, and the other window's */
    uint32_t count, other_count;
    vec8 normal;
    plane8 base;
    clv_f8 side; /* 1 to keep the other window's side of the planes, or -1 to keep its own */
} separation;

CLV_HOT vec8 pair3(vec8 a, vec8 b) {
    return (vec8){clv_low_halves(a.x, b.x), clv_low_halves(a.y, b.y), clv_low_halves(a.z, b.z)};
}

/* Corner j's value, in all the lanes of its window. */
CLV_HOT clv_f8 spread(const clv_f8 *values, uint32_t j, bool paired) {
    return paired ? clv_pick4(*values, (int32_t)j, (int32_t)j, (int32_t)j, (int32_t)j)
                  : clv_splat_lane(values, j);
}

CLV_HOT vec8 spread3(const vec8 *v, uint32_t j, bool paired) {
    return (vec8){spread(&v->x, j, paired), spread(&v->y, j, paired), spread(&v->z, j, paired)};
}

CLV_HOT vec8 paired_edges(const vec8 *v) {
    return (vec8){clv_pick4(v->x, 1, 2, 3, 0) - v->x, clv_pick4(v->y, 1, 2, 3, 0) - v->y,
                  clv_pick4(v->z, 1, 2, 3, 0) - v->z};
}

/* The separating planes through all the edges of a window at once, with no search for pairs of
 * corners. Let t(p) be the distance inward from an edge, within the window's plane, and h(p) the
 * height over that plane. With k the largest t/h among the other window's corners, k*h - t is >= 0
 * on the other window and <= 0 on this one. Below, m is the unit inward normal of each edge, so t(p) is
 * dot(m, p) - offset. */
CLV_HOT void separate(plane8 *out, const separation *s, bool paired) {
    const vec8 d = paired ? paired_edges(s->corners) : edges_of(s->corners);
    vec8 m = cross8(s->normal, d);
    const clv_f8 length2 = dots8(m, m);
    clv_f8 r = over_root(length2 + CLV_LEAST_LENGTH_SQUARED);
    m = scaled8(m, r);

    /* Taking the offset over all corners keeps it right when a short edge points the wrong way. */
    clv_f8 offset = clv_splat(VAST), k = clv_splat(-VAST);
    FOR_CORNERS(j, s->count, offset = clv_min8(offset, dots8(m, spread3(s->corners, j, paired))));
    const clv_f8 h = dots8(*s->others, s->base.n) - s->base.d,
                 over_h = 1.0f / clv_max8(h, clv_splat(CLV_LEAST_HEIGHT));
    const clv_f8 rim = offset + CLV_GRAZE;
    FOR_CORNERS(
        j, s->other_count,
        k = clv_max8(k, (dots8(m, spread3(s->others, j, paired)) - rim) * spread(&over_h, j, paired)));

    /* Edges with no length, and planes that lie almost flat on the window, separate nothing. */
    clv_i8 valid = clv_less8(clv_splat(CLV_SHAFT_EDGE_SQUARED), length2) &
                   clv_less8(clv_abs8(k), clv_splat(CLV_SHAFT_SLOPE));
    if (clv_below(h, -CLV_GRAZE)) { /* t/h says nothing of a corner under the plane */
        FOR_CORNERS(j, s->other_count, {
            const clv_f8 height = spread(&h, j, paired), t = dots8(m, spread3(s->others, j, paired)) - rim;
            valid &= clv_less8(t, k * height) | ~clv_less8(height, clv_splat(-CLV_GRAZE));
        });
    }
    r = clv_keep8(valid, s->side / clv_sqrt8(k * k + 1.0f));
    out->n = (vec8){(k * s->base.n.x - m.x) * r, (k * s->base.n.y - m.y) * r, (k * s->base.n.z - m.z) * r};
    out->d = clv_select8(valid, (k * s->base.d - offset) * r, clv_splat(-1));
}

CLV_HOT separation separation_of(shaft_end own, shaft_end other, float side) {
    return (separation){&own.shape->v,      &other.shape->v,    own.shape->count,
                        other.shape->count, splat3(own.normal), {splat3(own.base.n), clv_splat(own.base.d)},
                        clv_splat(side)};
}

CLV_HOT void shaft_between(shaft *s, shaft_end near, shaft_end far) {
    const separation a = separation_of(near, far, 1), b = separation_of(far, near, -1);
    s->paired = a.count <= 4 && b.count <= 4;
    if (s->paired) {
        const vec8 corners = pair3(*a.corners, *b.corners), others = pair3(*b.corners, *a.corners);
        const separation both = {&corners,
                                 &others,
                                 4,
                                 4,
                                 pair3(a.normal, b.normal),
                                 {pair3(a.base.n, b.base.n), clv_low_halves(a.base.d, b.base.d)},
                                 clv_low_halves(a.side, b.side)};
        separate(&s->groups[0], &both, true);
    } else {
        separate(&s->groups[0], &a, false);
        separate(&s->groups[1], &b, false);
    }
}

CLV_HOT plane shaft_plane(const shaft *s, uint32_t i) {
    return (plane){lane3(&s->groups[i >> 3].n, i & 7), clv_lane(&s->groups[i >> 3].d, i & 7)};
}

/* A bit for each of the planes that cuts the window. False where one has it wholly outside. */
CLV_HOT bool find_cutting(const plane8 *planes, const window *shape, uint32_t *cutting) {
    clv_f8 low = clv_splat(VAST), high = clv_splat(-VAST);
    FOR_CORNERS(j, shape->count, {
        const clv_f8 height = dot8(&planes->n, lane3(&shape->v, j));
        low = clv_min8(low, height);
        high = clv_max8(high, height);
    });
    *cutting = clv_below(low - planes->d, -CLV_GRAZE);
    return !clv_below(high - planes->d, CLV_GRAZE);
}

/* Copies to `clipped` the part of a window that is in the shaft. False where there is none. */
CLV_HOT bool clip_to_shaft(const lane_tables *tables, const window *whole, const shaft *s, window *clipped) {
    uint32_t cutting = 0, more = 0;
    if (!find_cutting(&s->groups[0], whole, &cutting) ||
        (!s->paired && !find_cutting(&s->groups[1], whole, &more)))
        return false;
    window shape = *whole;
    for (cutting |= more << 8; cutting; cutting &= cutting - 1)
        if (!clip(tables, &shape, shaft_plane(s, clv_lowest_bit(cutting)))) return false;
    *clipped = shape;
    return true;
}

/* How far a box reaches to the inside of each plane. */
CLV_HOT clv_f8 box_reach(const plane8 *planes, const box *b) {
    const vec8 size = abs3(&planes->n);
    return dot8_less(&size, b->half, planes->d) + dot8(&planes->n, b->centre);
}

/* `paired` is the shaft's, as a constant. */
CLV_HOT bool box_in_shaft(const box *b, const shaft *s, bool paired) {
    const clv_f8 reach = box_reach(&s->groups[0], b);
    return !clv_below(paired ? reach : clv_min8(reach, box_reach(&s->groups[1], b)), CLV_GRAZE);
}

#endif
