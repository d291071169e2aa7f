#include "geometry/box_index.h"

struct clv_box_node {
    clv_bounds bounds;
    uint32_t item;  /* CLV_NONE in an inner node */
    uint32_t after; /* the node after this one's subtree */
};

/* Moves the items on the low side of their centres' widest spread to the front; returns how many. */
static uint32_t partition(const clv_bounds *boxes, uint32_t *items, uint32_t count) {
    clv_bounds centres = clv_no_bounds();
    for (uint32_t i = 0; i < count; i++) clv_bounds_add(&centres, clv_bounds_centre(&boxes[items[i]]));
    const uint32_t axis = clv_major_axis(clv_bounds_size(&centres));
    const double twice_middle = centres.min.at[axis] + centres.max.at[axis];
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t item = items[i];
        if (boxes[item].min.at[axis] + boxes[item].max.at[axis] >= twice_middle) continue;
        items[i] = items[low];
        items[low++] = item;
    }
    return low && low < count ? low : count / 2;
}

static clv_bounds add_subtree(clv_box_index *index, const clv_bounds *boxes, uint32_t *items,
                              uint32_t count) {
    clv_box_node *node = &index->nodes[index->count++];
    if (count == 1) {
        *node = (clv_box_node){boxes[*items], *items, index->count};
        return node->bounds;
    }
    const uint32_t low = partition(boxes, items, count);
    clv_bounds bounds = add_subtree(index, boxes, items, low);
    clv_bounds_join(&bounds, add_subtree(index, boxes, items + low, count - low));
    *node = (clv_box_node){bounds, CLV_NONE, index->count};
    return bounds;
}

bool clv_box_index_build(clv_arena *arena, const clv_bounds *boxes, uint32_t count, clv_box_index *index) {
    *index = (clv_box_index){.nodes = CLV_ALLOC(arena, clv_box_node, 2 * (size_t)count)};
    uint32_t *items = CLV_ALLOC(arena, uint32_t, count);
    if (!index->nodes || !items) return false;
    for (uint32_t i = 0; i < count; i++) items[i] = i;
    if (count) add_subtree(index, boxes, items, count);
    return true;
}

uint32_t clv_box_index_next(const clv_box_index *index, const clv_bounds *area, uint32_t *cursor) {
    for (uint32_t at = *cursor; at < index->count;) {
        const clv_box_node *node = &index->nodes[at];
        if (!clv_bounds_meet(&node->bounds, area)) {
            at = node->after;
        } else if (node->item == CLV_NONE) {
            at++;
        } else {
            *cursor = at + 1;
            return node->item;
        }
    }
    return CLV_NONE;
}
