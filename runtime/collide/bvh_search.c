#include "collide/lanes.h"

typedef struct {
    const clv_bvh_node *nodes;
    clv_visitor *visit;
    void *context;
    const clv_trace *trace;
    clv_path path;
} sweep_search;

static bool sweep_node(const sweep_search *search, const clv_bvh_node *node) {
    clv_f8 enters;
    uint32_t lanes = clv_lanes_on_path(&node->boxes, &search->path, clv_time_limit(search->trace), &enters);
    while (lanes) {
        const uint32_t lane = clv_take_least(&lanes, &enters);
        const int32_t link = node->links[lane];
        if (link < 0 ? !search->visit(search->context, (uint32_t)~link)
                     : link > 0 && !sweep_node(search, &search->nodes[link]))
            return false;
        lanes &= ~clv_above(enters, clv_time_limit(search->trace));
    }
    return true;
}

void CLV_WIDE(clv_bvh_sweep)(const clv_bvh *bvh, const clv_trace *trace, clv_visitor *visit, void *context) {
    if (bvh->count) sweep_node(&(sweep_search){bvh->at, visit, context, trace, clv_path_of(trace)}, bvh->at);
}

typedef struct {
    const clv_bvh_node *nodes;
    clv_visitor *visit;
    void *context;
    clv_box box;
    const double *limit;
} near_search;

CLV_HOT clv_f8 squared_gaps(const clv_boxes *boxes, uint32_t axis, float low, float high) {
    const clv_f8 gaps = clv_max8(clv_gaps(boxes, axis, low, high), clv_splat(0));
    return gaps * gaps;
}

CLV_HOT uint32_t lanes_within(const near_search *search, clv_f8 squares) {
    const double limit = *search->limit * (1 + CLV_FLOAT_SLOP);
    return ~clv_above(squares, (float)(limit * limit)) & 0xff;
}

static bool near_node(const near_search *search, const clv_bvh_node *node) {
    const clv_box *box = &search->box;
    const clv_f8 squares = squared_gaps(&node->boxes, 0, box->min.x, box->max.x) +
                           squared_gaps(&node->boxes, 1, box->min.y, box->max.y) +
                           squared_gaps(&node->boxes, 2, box->min.z, box->max.z);
    for (uint32_t lanes = lanes_within(search, squares); lanes; lanes &= lanes_within(search, squares)) {
        const int32_t link = node->links[clv_take_least(&lanes, &squares)];
        if (link < 0 ? !search->visit(search->context, (uint32_t)~link)
                     : link > 0 && !near_node(search, &search->nodes[link]))
            return false;
    }
    return true;
}

void CLV_WIDE(clv_bvh_near)(const clv_bvh *bvh, clv_bounds bounds, const double *limit, clv_visitor *visit,
                            void *context) {
    if (bvh->count)
        near_node(&(near_search){bvh->at, visit, context, clv_narrow_outward(bounds), limit}, bvh->at);
}
