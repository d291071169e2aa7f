/* A loose octree of moving boxes. A box lives in the cell of its centre, no deeper than its size
 * allows, and cells divide and join as they fill and empty. A cell's bounds are looser than it by
 * the largest box that it has held, so that a move within the cell changes nothing but the box. */
#ifndef CLV_SEARCH_OCTREE_H
#define CLV_SEARCH_OCTREE_H

#include "geometry/bvh.h"

typedef struct {
    clv_boxes boxes;
    uint32_t items[CLV_LANES];
    uint32_t next; /* in its node's list, where only the first may be part full */
} clv_bucket;

typedef struct {
    clv_boxes boxes; /* the children's loose bounds */
    uint32_t children[CLV_LANES];
    uint32_t bucket;
    uint32_t parent, octant; /* a spare node's parent is the next spare */
    uint32_t own, total;     /* items in its buckets, and in its whole subtree */
    clv_vec3 centre;
    float half;
    bool divided;
} clv_octant;

typedef struct {
    uint32_t node, bucket, lane;
    clv_vec3 centre; /* of the node's cell, copied here for a move to read */
    float half;
    float radius; /* that the bounds above it allow for */
} clv_item_place;

/* A link to nothing is CLV_NONE. */
typedef struct {
    clv_arena arena;
    CLV_ARRAY(clv_octant) nodes; /* the root is first */
    CLV_ARRAY(clv_bucket) buckets;
    CLV_ARRAY(clv_item_place) places; /* by item */
    uint32_t spare_node, spare_bucket;
} clv_octree;

bool clv_octree_open(clv_octree *tree);
void clv_octree_close(clv_octree *tree);

/* Adds an item, or moves it. False, with nothing changed, where memory runs out. A move allocates nothing. */
bool clv_octree_put(clv_octree *tree, uint32_t item, clv_box box);

void clv_octree_remove(clv_octree *tree, uint32_t item);

/* The items in the first bucket of a node that has one. */
static inline uint32_t clv_first_bucket_count(const clv_octant *node) {
    return (node->own - 1) % CLV_LANES + 1;
}

/* `at` may be CLV_NONE. */
CLV_ALWAYS_INLINE void clv_prefetch_bucket(const clv_bucket *buckets, uint32_t at) {
    for (size_t offset = 0; at != CLV_NONE && offset < sizeof *buckets; offset += CLV_CACHE_LINE)
        clv_prefetch((const uint8_t *)&buckets[at] + offset);
}

static inline clv_box clv_octree_box(const clv_octree *tree, uint32_t item) {
    const clv_item_place *place = &tree->places.at[item];
    return clv_lane_box(&tree->buckets.at[place->bucket].boxes, place->lane);
}

#endif
