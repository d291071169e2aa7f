/* Tests on eight boxes at once, for the two searches' kernels. */
#ifndef CLV_LANES_H
#define CLV_LANES_H

#include "collide/search.h"
#include "geometry/wide.h"

#include <string.h>

CLV_HOT clv_f8 clv_row(const clv_boxes *boxes, uint32_t side, uint32_t axis) {
    clv_f8 row;
    memcpy(&row, boxes->at[side][axis], sizeof row);
    return row;
}

CLV_HOT uint32_t clv_take_lane(uint32_t *lanes) {
    const uint32_t lane = (uint32_t)__builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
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

/* How far each box is from `box` along one axis; negative where they overlap. */
CLV_HOT clv_f8 clv_gaps(const clv_boxes *boxes, uint32_t axis, float low, float high) {
    return clv_max8(clv_row(boxes, 0, axis) - high, low - clv_row(boxes, 1, axis));
}

/* A moving box: on each axis, the side of a box that it comes to first, its own leading and trailing
 * sides, and one over its speed. */
typedef struct {
    uint32_t first_side[3];
    float leading[3], trailing[3], slowness[3];
} clv_path;

CLV_HOT clv_path clv_path_of(const clv_trace *trace) {
    const clv_vec span = clv_probe_span(&trace->probe);
    clv_path path;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double start = trace->probe.basis.origin.at[axis], speed = trace->motion.at[axis];
        const double pad = CLV_SWEEP_GAP + CLV_FLOAT_SLOP * (fabs(start) + fabs(speed) + span.at[axis]);
        const double ahead = copysign(span.at[axis] + pad, speed);
        path.first_side[axis] = ahead < 0;
        path.leading[axis] = (float)(start + ahead);
        path.trailing[axis] = (float)(start - ahead);
        path.slowness[axis] = 1 / (float)copysign(clv_max(fabs(speed), CLV_ROUNDING), speed);
    }
    return path;
}

/* A bit for each box that the path meets by `limit`, and when it enters each. */
CLV_HOT uint32_t clv_lanes_on_path(const clv_boxes *boxes, const clv_path *path, float limit,
                                   clv_f8 *enters) {
    clv_f8 enter = clv_splat(0), leave = clv_splat(limit);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const uint32_t side = path->first_side[axis];
        enter = clv_max8((clv_row(boxes, side, axis) - path->leading[axis]) * path->slowness[axis], enter);
        leave =
            clv_min8((clv_row(boxes, side ^ 1, axis) - path->trailing[axis]) * path->slowness[axis], leave);
    }
    *enters = enter;
    return ~clv_lane_bits(clv_less8(leave, enter)) & 0xff;
}

CLV_HOT float clv_time_limit(const clv_trace *trace) {
    return (float)clv_min(trace->found.contact, 1);
}

#endif
