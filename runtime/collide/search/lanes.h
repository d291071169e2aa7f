/* Tests on eight boxes at once, for the search kernels. */
#ifndef CLV_SEARCH_LANES_H
#define CLV_SEARCH_LANES_H

#include "base/bits.h"
#include "collide/search/search.h"
#include "simd/wide.h"

#include <string.h>

enum { CLV_ALL_LANES = (1 << CLV_LANES) - 1 };

/* From and to memory of any alignment. */
CLV_HOT clv_f8 clv_load8(const void *from) {
    clv_f8 values;
    memcpy(&values, from, sizeof values);
    return values;
}

CLV_HOT void clv_store8(void *to, clv_f8 values) {
    memcpy(to, &values, sizeof values);
}

/* Removes the lowest lane from a set that is not empty, and returns it. */
CLV_HOT uint32_t clv_take_lane(uint32_t *lanes) {
    const uint32_t lane = clv_lowest_bit(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

/* The lanes that have a bit, moved to the front. */
CLV_HOT clv_f8 clv_packed(clv_f8 values, uint32_t lanes) {
    return clv_pick8(values, (const uint8_t *)&clv_packings[lanes]);
}

/* Takes the lane whose key is least. */
CLV_HOT uint32_t clv_take_least(uint32_t *lanes, const clv_f8 *keys) {
    uint32_t rest = *lanes, least = clv_take_lane(&rest);
    while (rest) {
        const uint32_t lane = clv_take_lane(&rest);
        least = clv_lane(keys, lane) < clv_lane(keys, least) ? lane : least;
    }
    *lanes &= ~(1u << least);
    return least;
}

/* The greatest lane, in every lane. */
CLV_HOT clv_f8 clv_greatest8(clv_f8 a) {
    a = clv_max8(a, clv_pick4(a, 1, 0, 3, 2));
    a = clv_max8(a, clv_pick4(a, 2, 3, 0, 1));
    return clv_max8(a, clv_swap_halves(a));
}

/* The first lane that holds the greatest value. */
CLV_HOT uint32_t clv_greatest_lane(clv_f8 a) {
    return clv_lowest_bit(~clv_lane_bits(clv_less8(a, clv_greatest8(a))));
}

/* How far each box is from an interval along one axis; negative where they overlap. */
CLV_HOT clv_f8 clv_gaps(const clv_boxes *boxes, uint32_t axis, float low, float high) {
    return clv_max8(clv_load8(boxes->at[0][axis]) - high, low - clv_load8(boxes->at[1][axis]));
}

/* A bit for each box that is within a margin of `box`. Both must be finite. */
CLV_HOT uint32_t clv_lanes_within(const clv_boxes *boxes, const clv_box *box, float margin) {
    const clv_f8 across =
        clv_max8(clv_gaps(boxes, 0, box->min.x, box->max.x), clv_gaps(boxes, 1, box->min.y, box->max.y));
    return ~clv_above(clv_max8(across, clv_gaps(boxes, 2, box->min.z, box->max.z)), margin) & CLV_ALL_LANES;
}

/* A path of two stretches or more is searched by them. The first is the girth of the hierarchy over this. */
enum { CLV_STRETCHES_IN_GIRTH = 8 };

/* A moving box, ready for the slab test. The first three lanes of each field are the axes. */
typedef struct {
    clv_f8 leading, trailing; /* its two sides at the start, a little outside it */
    clv_f8 inverse_speed;
    clv_i8 first_row,
        last_row; /* the byte offsets, in a clv_boxes, of the sides that it meets first and last */
} clv_path;

CLV_HOT clv_f8 clv_lanes_of(clv_vec v) {
    return (clv_f8){(float)v.x, (float)v.y, (float)v.z};
}

CLV_HOT clv_path clv_path_of(const clv_trace *trace) {
    const clv_f8 start = clv_lanes_of(trace->shape.basis.origin), motion = clv_lanes_of(trace->motion);
    const clv_f8 span = clv_lanes_of(clv_shape_span(&trace->shape)), speed = clv_abs8(motion);
    const clv_f8 reach =
        span + ((float)CLV_SWEEP_GAP + (float)CLV_FLOAT_SLOP * (clv_abs8(start) + speed + span));
    const clv_i8 backward = (clv_i8)motion >> 31, sign = backward & INT32_MIN;
    const clv_f8 ahead = (clv_f8)((clv_i8)reach | sign);
    const clv_f8 nonzero_motion = (clv_f8)((clv_i8)clv_max8(speed, clv_splat((float)CLV_ROUNDING)) | sign);
    const int32_t row = sizeof(clv_f8), high_side = 3 * row;
    const clv_i8 rows = {0, row, 2 * row};
    return (clv_path){start + ahead, start - ahead, 1 / nonzero_motion, rows + (backward & high_side),
                      rows + (~backward & high_side)};
}

CLV_HOT clv_f8 clv_row_at(const clv_boxes *boxes, int32_t offset) {
    return clv_load8((const uint8_t *)boxes + (uint32_t)offset);
}

/* A bit for each box that the path meets between two times, and when it enters each. */
CLV_HOT uint32_t clv_lanes_on_path(const clv_boxes *boxes, const clv_path *path, float from, float limit,
                                   clv_f8 *enters) {
    clv_f8 enter = clv_splat(0), leave = clv_splat(limit);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_f8 inverse_speed = clv_splat_lane(&path->inverse_speed, axis);
        enter = clv_max8((clv_row_at(boxes, path->first_row[axis]) - clv_lane(&path->leading, axis)) *
                             inverse_speed,
                         enter);
        leave = clv_min8((clv_row_at(boxes, path->last_row[axis]) - clv_lane(&path->trailing, axis)) *
                             inverse_speed,
                         leave);
    }
    *enters = enter;
    return clv_lane_bits(clv_less8(leave, clv_max8(enter, clv_splat(from)))) ^ CLV_ALL_LANES;
}

/* Nothing that is met later than this matters. */
CLV_HOT float clv_time_limit(const clv_trace *trace) {
    return (float)clv_min(trace->found.contact, 1);
}

#endif
