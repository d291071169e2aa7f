/* A window held as its extent in eight directions of its portal's plane, so that a union is one max. */
#ifndef CLV_FLOW_OUTLINE_H
#define CLV_FLOW_OUTLINE_H

#include "vis/flow/window.h"

typedef struct {
    vec8 direction;       /* the portal's own edge normals, then bisectors of the widest gaps */
    clv_f8 cos, over_sin; /* of the angle from each direction to the next */
    clv_vec3 origin;
} outline_frame;

CLV_HOT clv_f8 outline_of(const outline_frame *frame, const window *shape) {
    const vec8 local = minus8(shape->v, splat3(frame->origin));
    clv_f8 extent = clv_splat(-VAST);
    FOR_CORNERS(j, shape->count, extent = clv_max8(extent, dot8(&frame->direction, lane3(&local, j))));
    return extent;
}

/* Twice the area. It is a sum of kites, each between the origin and the feet of two neighbouring sides. */
CLV_HOT float outline_area(const outline_frame *frame, clv_f8 h) {
    const clv_f8 g = clv_rotate8(h);
    return clv_sum8((2.0f * h * g - (h * h + g * g) * frame->cos) * frame->over_sin);
}

/* Each corner is where the sides of two neighbouring directions meet. Repeated ones are dropped. */
CLV_HOT window outline_window(const lane_tables *tables, const outline_frame *frame, clv_f8 h) {
    const vec8 *u = &frame->direction;
    const clv_f8 g = clv_rotate8(h), r = frame->over_sin * frame->over_sin;
    const clv_f8 a = (h - frame->cos * g) * r, b = (g - frame->cos * h) * r;
    const vec8 corners = {a * u->x + b * clv_rotate8(u->x), a * u->y + b * clv_rotate8(u->y),
                          a * u->z + b * clv_rotate8(u->z)};
    const vec8 edges = edges_of(&corners), size = abs3(&edges);
    uint32_t distinct = clv_above(size.x + size.y + size.z, CLV_GRAZE / 2);
    if (clv_count_lanes(distinct) < 3) distinct = 255;
    const vec8 v = pick3(&corners, tables->pack[distinct]);
    return (window){plus8(v, splat3(frame->origin)), clv_count_lanes(distinct)};
}

#endif
