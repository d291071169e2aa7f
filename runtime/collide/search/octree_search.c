/* Searches of the octree (collide/search/search.h). */
#include "collide/search/lanes.h"

#include <float.h>

typedef struct {
    const clv_octree *tree;
    clv_item_visitor *visit;
    void *context;
    const clv_trace *trace;
    clv_path path;
} octree_sweep_state;

static bool sweep_node(const octree_sweep_state *search, const clv_octant *node) {
    const clv_octree *tree = search->tree;
    clv_f8 enters;
    uint32_t filled = (1u << clv_first_bucket_count(node)) - 1;
    for (uint32_t at = node->bucket; at != CLV_NONE; at = tree->buckets.at[at].next, filled = CLV_ALL_LANES) {
        const clv_bucket *bucket = &tree->buckets.at[at];
        uint32_t lanes = filled & clv_lanes_on_path(&bucket->boxes, &search->path, 0,
                                                    clv_time_limit(search->trace), &enters);
        while (lanes)
            if (!search->visit(search->context, bucket->items[clv_take_least(&lanes, &enters)])) return false;
    }
    uint32_t lanes =
        clv_lanes_on_path(&node->boxes, &search->path, 0, clv_time_limit(search->trace), &enters);
    while (lanes) {
        const uint32_t child = node->children[clv_take_least(&lanes, &enters)];
        if (child != CLV_NONE && !sweep_node(search, &tree->nodes.at[child])) return false;
        lanes &= ~clv_above(enters, clv_time_limit(search->trace));
    }
    return true;
}

void CLV_WIDE(clv_octree_sweep)(const clv_octree *tree, const clv_trace *trace, clv_item_visitor *visit,
                                void *context) {
    sweep_node(&(octree_sweep_state){tree, visit, context, trace, clv_path_of(trace)}, tree->nodes.at);
}

/* ---- pairs ---- */

typedef struct {
    const clv_octant *nodes;
    const clv_bucket *buckets;
    float margin;
    clv_pair_visitor *visit;
    void *context;
} pair_search;

CLV_HOT uint32_t lanes_near(const pair_search *search, const clv_boxes *boxes, const clv_box *box) {
    return clv_lanes_within(boxes, box, search->margin);
}

/* One item against the buckets from `at` on, of the first of which only `lanes` count. */
CLV_HOT void item_with_buckets(const pair_search *search, uint32_t item, const clv_box *box, uint32_t at,
                               uint32_t lanes) {
    for (; at != CLV_NONE; at = search->buckets[at].next, lanes = CLV_ALL_LANES) {
        const clv_bucket *bucket = &search->buckets[at];
        for (lanes &= lanes_near(search, &bucket->boxes, box); lanes;)
            search->visit(search->context, item, bucket->items[clv_take_lane(&lanes)]);
    }
}

static void item_with_children(const pair_search *search, uint32_t item, const clv_box *box,
                               const clv_octant *node) {
    for (uint32_t lanes = lanes_near(search, &node->boxes, box); lanes;) {
        const clv_octant *child = &search->nodes[node->children[clv_take_lane(&lanes)]];
        item_with_buckets(search, item, box, child->bucket, CLV_ALL_LANES);
        if (child->divided) item_with_children(search, item, box, child);
    }
}

/* All of one subtree against all of another. They take turns to go down a level. */
static void pair_across(const pair_search *search, const clv_octant *a, const clv_octant *b,
                        const clv_box *b_box) {
    for (uint32_t at = a->bucket; at != CLV_NONE; at = search->buckets[at].next) {
        const clv_bucket *bucket = &search->buckets[at];
        for (uint32_t lanes = lanes_near(search, &bucket->boxes, b_box); lanes;) {
            const uint32_t lane = clv_take_lane(&lanes);
            const clv_box box = clv_lane_box(&bucket->boxes, lane);
            item_with_buckets(search, bucket->items[lane], &box, b->bucket, CLV_ALL_LANES);
            if (b->divided) item_with_children(search, bucket->items[lane], &box, b);
        }
    }
    for (uint32_t lanes = a->divided ? lanes_near(search, &a->boxes, b_box) : 0; lanes;) {
        const uint32_t lane = clv_take_lane(&lanes);
        const clv_box box = clv_lane_box(&a->boxes, lane);
        pair_across(search, b, &search->nodes[a->children[lane]], &box);
    }
}

/* A large crowd outgrows the cache, so all of a node's children are prefetched at once. */
CLV_HOT void prefetch_children(const pair_search *search, const clv_octant *node) {
    for (uint32_t i = 0; i < CLV_LANES; i++)
        if (node->children[i] != CLV_NONE)
            clv_prefetch_bucket(search->buckets, search->nodes[node->children[i]].bucket);
    for (uint32_t i = 0; i < CLV_LANES; i++) {
        const uint32_t first =
            node->children[i] == CLV_NONE ? CLV_NONE : search->nodes[node->children[i]].bucket;
        if (first != CLV_NONE) clv_prefetch_bucket(search->buckets, search->buckets[first].next);
    }
}

/* Each pair in a subtree, once: a node's items with each other and with what is below, then each child
 * with itself and with its earlier siblings. */
static void pair_within(const pair_search *search, const clv_octant *node) {
    if (node->divided) prefetch_children(search, node);
    uint32_t count = clv_first_bucket_count(node);
    for (uint32_t at = node->bucket; at != CLV_NONE; at = search->buckets[at].next, count = CLV_LANES) {
        const clv_bucket *bucket = &search->buckets[at];
        for (uint32_t lane = 0; lane < count; lane++) {
            const clv_box box = clv_lane_box(&bucket->boxes, lane);
            item_with_buckets(search, bucket->items[lane], &box, at, (1u << lane) - 1);
            if (node->divided) item_with_children(search, bucket->items[lane], &box, node);
        }
    }
    for (uint32_t i = 0; node->divided && i < CLV_LANES; i++) {
        if (node->children[i] == CLV_NONE) continue;
        const clv_octant *child = &search->nodes[node->children[i]];
        const clv_box box = clv_lane_box(&node->boxes, i);
        pair_within(search, child);
        for (uint32_t lanes = lanes_near(search, &node->boxes, &box) & ((1u << i) - 1); lanes;)
            pair_across(search, &search->nodes[node->children[clv_take_lane(&lanes)]], child, &box);
    }
}

void CLV_WIDE(clv_octree_pairs)(const clv_octree *tree, float margin, clv_pair_visitor *visit,
                                void *context) {
    /* An empty lane is infinitely far from everything, which must be beyond any margin. */
    pair_within(
        &(pair_search){tree->nodes.at, tree->buckets.at, margin < FLT_MAX ? margin : FLT_MAX, visit, context},
        tree->nodes.at);
}
