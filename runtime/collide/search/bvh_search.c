/* Searches of a bounding-volume hierarchy (collide/search/search.h). */
#include "collide/search/lanes.h"

/* ---- along a path ----
 *
 * Which way a search turns at a node is a coin toss, and a wrong guess costs the processor more than
 * the node does. So the nodes on a stretch of the path are taken breadth first with no decisions, and
 * only the items that they yield are taken in order. A long path is cut into growing stretches. */

enum { QUEUE_SIZE = 64, STRETCH_GROWTH = 3 };

typedef struct {
    const clv_bvh_node *nodes;
    clv_item_visitor *visit;
    void *context;
    const clv_trace *trace;
    clv_path path;
    float from, until;                            /* the stretch */
    uint32_t count;                               /* of the items that wait for a visit */
    float priorities[QUEUE_SIZE + 2 * CLV_LANES]; /* minus the time at which each is entered */
    int32_t links[QUEUE_SIZE + CLV_LANES];
} bvh_sweep_state;

/* Visits the items that wait, earliest first, until the rest come after a hit. */
static bool visit_batch(bvh_sweep_state *search) {
    clv_store8(search->priorities + search->count, clv_splat(-INFINITY));
    for (uint32_t left = search->count; left; left--) {
        clv_f8 best = clv_splat(-INFINITY), places = clv_splat(0);
        for (uint32_t i = 0; i < search->count; i += CLV_LANES) {
            const clv_f8 some = clv_load8(search->priorities + i);
            places = clv_select8(clv_less8(best, some), clv_splat((float)i), places);
            best = clv_max8(best, some);
        }
        const clv_f8 earliest = clv_greatest8(best);
        if (-earliest[0] > clv_time_limit(search->trace)) break;
        const uint32_t lane = clv_greatest_lane(best);
        const uint32_t at = (uint32_t)clv_lane(&places, lane) + lane;
        search->priorities[at] = -INFINITY;
        if (!search->visit(search->context, (uint32_t)~search->links[at])) return false;
    }
    search->count = 0;
    search->until =
        clv_time_limit(search->trace) < search->until ? clv_time_limit(search->trace) : search->until;
    return true;
}

/* Takes nodes from the queue until it is empty or either list is full. Returns the new head. */
CLV_HOT uint32_t gather(bvh_sweep_state *restrict search, int32_t *restrict queue, uint32_t head,
                        uint32_t *end) {
    const clv_bvh_node *const all = search->nodes;
    const clv_path path = search->path;
    const float from = search->from, until = search->until;
    uint32_t tail = *end, count = search->count;
    do {
        const clv_bvh_node *node = &all[queue[head++]];
        clv_f8 enters;
        const clv_i8 links = (clv_i8)clv_load8(node->links);
        const uint32_t met = clv_lanes_on_path(&node->boxes, &path, from, until, &enters);
        const uint32_t nodes = met & clv_lane_bits(links > 0);
        /* An item that was entered in an earlier stretch has had its visit. */
        const uint32_t items = met & clv_lane_bits(links >> 31 & clv_less8(clv_splat(from), enters));
        clv_store8(queue + tail, clv_packed((clv_f8)links, nodes));
        clv_store8(search->links + count, clv_packed((clv_f8)links, items));
        clv_store8(search->priorities + count, clv_packed(-enters, items));
        tail += clv_count_lanes(nodes);
        count += clv_count_lanes(items);
    } while (head < tail && (tail | count) < QUEUE_SIZE);
    search->count = count;
    *end = tail;
    return head;
}

/* Once the queue is full, each node left in it gets a queue of its own. */
static bool sweep_from(bvh_sweep_state *search, int32_t root) {
    int32_t queue[QUEUE_SIZE + CLV_LANES];
    queue[0] = root;
    for (uint32_t head = 0, tail = 1; head < tail;) {
        if (tail < QUEUE_SIZE)
            head = gather(search, queue, head, &tail);
        else if (!sweep_from(search, queue[head++]))
            return false;
        if (search->count >= QUEUE_SIZE && !visit_batch(search)) return false;
    }
    return true;
}

void CLV_WIDE(clv_bvh_sweep)(const clv_bvh *bvh, const clv_trace *trace, clv_item_visitor *visit,
                             void *context) {
    if (!bvh->count) return;
    bvh_sweep_state search; /* its lists are too long to clear for each sweep */
    search.nodes = bvh->at;
    search.visit = visit;
    search.context = context;
    search.trace = trace;
    search.path = clv_path_of(trace);
    search.from = -1;
    search.count = 0;
    const clv_vec way = clv_abs(trace->motion);
    const float length = (float)(way.x + way.y + way.z), stretch = bvh->girth / CLV_STRETCHES_IN_GIRTH;
    search.until = 2 * stretch < length && stretch > length * (float)CLV_FLOAT_SLOP ? stretch / length : 1;
    while (sweep_from(&search, 0) && (!search.count || visit_batch(&search)) &&
           search.until < clv_time_limit(trace)) {
        search.from = search.until;
        search.until = (float)clv_min(STRETCH_GROWTH * search.until, clv_time_limit(trace));
    }
}

/* ---- near some bounds ---- */

typedef struct {
    const clv_bvh_node *nodes;
    clv_item_visitor *visit;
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
    return ~clv_above(squares, (float)(limit * limit)) & CLV_ALL_LANES;
}

static bool near_node(const near_search *search, const clv_bvh_node *node) {
    const clv_box *box = &search->box;
    const clv_f8 squares = squared_gaps(&node->boxes, 0, box->min.x, box->max.x) +
                           squared_gaps(&node->boxes, 1, box->min.y, box->max.y) +
                           squared_gaps(&node->boxes, 2, box->min.z, box->max.z);
    for (uint32_t lanes = lanes_within(search, squares); lanes; lanes &= lanes_within(search, squares)) {
        const int32_t link = node->links[clv_take_least(&lanes, &squares)];
        if (link < 0 && !search->visit(search->context, (uint32_t)~link)) return false;
        if (link > 0 && !near_node(search, &search->nodes[link])) return false;
    }
    return true;
}

void CLV_WIDE(clv_bvh_near)(const clv_bvh *bvh, clv_bounds bounds, const double *limit,
                            clv_item_visitor *visit, void *context) {
    if (bvh->count)
        near_node(&(near_search){bvh->at, visit, context, clv_narrow_outward(bounds), limit}, bvh->at);
}
