#include "collide/search/octree.h"

/* A cell divides above the first count, and its subtree joins again at the second. */
enum { CROWDED = 32, SPARSE = 12 };

/* How many items ahead of the one being moved to prefetch. */
enum { LOOKAHEAD = 8 };

/* A box may grow by this factor, or shrink to a quarter, before it is placed again. */
#define ROOM_TO_GROW 1.0625f
#define SMALLEST_HALF ((float)CLV_SWEEP_GAP)

typedef struct {
    clv_vec3 centre;
    float radius;
} cube;

static cube cube_around(clv_box box) {
    const clv_vec3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    const float wider = size.x > size.y ? size.x : size.y;
    return (cube){{box.min.x + size.x / 2, box.min.y + size.y / 2, box.min.z + size.z / 2},
                  (wider > size.z ? wider : size.z) / 2};
}

static bool is_in_cell(clv_vec3 point, clv_vec3 centre, float half) {
    return fabsf(point.x - centre.x) <= half && fabsf(point.y - centre.y) <= half &&
           fabsf(point.z - centre.z) <= half;
}

static bool holds(const clv_octant *node, cube where) {
    return is_in_cell(where.centre, node->centre, node->half) && where.radius <= node->half;
}

static bool belongs_deeper(const clv_octant *node, cube where) {
    return node->divided && where.radius <= node->half / 2 && holds(node, where);
}

/* Reserves all that the items can need, however they move. A crowd that would take more nodes than this stays
 * in larger cells, which only makes searches slower. Each node has one bucket that is not full. */
static bool make_room(clv_octree *tree, uint32_t items) {
    enum { LEAST_NODES = 64, ITEMS_EACH_NODE = 4 };
    const size_t needed = items / ITEMS_EACH_NODE + LEAST_NODES, nodes = 2 * needed,
                 buckets = nodes + nodes * ITEMS_EACH_NODE / CLV_LANES;
    return needed <= tree->nodes.capacity ||
           (CLV_RESERVE(&tree->arena, tree->buckets, buckets - tree->buckets.count) &&
            CLV_RESERVE(&tree->arena, tree->nodes, nodes - tree->nodes.count));
}

static uint32_t new_node(clv_octree *tree, uint32_t parent, uint32_t octant, clv_vec3 centre, float half) {
    const uint32_t at = tree->spare_node != CLV_NONE ? tree->spare_node : tree->nodes.count++;
    clv_octant *node = &tree->nodes.at[at];
    if (at == tree->spare_node) tree->spare_node = node->parent;
    *node =
        (clv_octant){.bucket = CLV_NONE, .parent = parent, .octant = octant, .centre = centre, .half = half};
    clv_boxes_clear(&node->boxes);
    for (uint32_t i = 0; i < CLV_LANES; i++) node->children[i] = CLV_NONE;
    return at;
}

static void free_node(clv_octree *tree, uint32_t at) {
    clv_octant *node = &tree->nodes.at[at], *parent = &tree->nodes.at[node->parent];
    parent->children[node->octant] = CLV_NONE;
    clv_set_lane(&parent->boxes, node->octant, clv_no_box());
    node->parent = tree->spare_node;
    tree->spare_node = at;
}

/* Makes the child where there is none yet. CLV_NONE where there is no node left for it. */
static uint32_t child_for(clv_octree *tree, uint32_t at, clv_vec3 point) {
    clv_octant *node = &tree->nodes.at[at];
    const clv_vec3 centre = node->centre;
    const uint32_t octant = (point.x > centre.x) + 2u * (point.y > centre.y) + 4u * (point.z > centre.z);
    const float half = node->half / 2;
    if (node->children[octant] == CLV_NONE &&
        (tree->spare_node != CLV_NONE || tree->nodes.count < tree->nodes.capacity))
        node->children[octant] = new_node(tree, at, octant,
                                          (clv_vec3){centre.x + (octant & 1 ? half : -half),
                                                     centre.y + (octant & 2 ? half : -half),
                                                     centre.z + (octant & 4 ? half : -half)},
                                          half);
    return node->children[octant];
}

/* Makes room for a box of some radius anywhere in a cell. */
static void loosen(clv_octree *tree, const clv_octant *node, float radius) {
    const clv_vec centre = clv_widen(node->centre);
    const double reach = (double)node->half + radius;
    const double rounding = CLV_FLOAT_SLOP * (reach + fabs(centre.x) + fabs(centre.y) + fabs(centre.z));
    const clv_box box = clv_narrow_bounds(clv_bounds_padded((clv_bounds){centre, centre}, reach + rounding));
    while (node->parent != CLV_NONE) {
        clv_octant *parent = &tree->nodes.at[node->parent];
        clv_box bounds = clv_lane_box(&parent->boxes, node->octant);
        if (bounds.min.x <= box.min.x && bounds.min.y <= box.min.y && bounds.min.z <= box.min.z &&
            bounds.max.x >= box.max.x && bounds.max.y >= box.max.y && bounds.max.z >= box.max.z)
            return;
        clv_box_join(&bounds, box);
        clv_set_lane(&parent->boxes, node->octant, bounds);
        node = parent;
    }
}

/* These two leave the totals to their callers. */
static void link_item(clv_octree *tree, uint32_t at, uint32_t item, clv_box box) {
    clv_octant *node = &tree->nodes.at[at];
    const uint32_t lane = node->own++ % CLV_LANES;
    if (lane == 0) {
        const uint32_t fresh = tree->spare_bucket != CLV_NONE ? tree->spare_bucket : tree->buckets.count++;
        if (fresh == tree->spare_bucket) tree->spare_bucket = tree->buckets.at[fresh].next;
        clv_boxes_clear(&tree->buckets.at[fresh].boxes);
        tree->buckets.at[fresh].next = node->bucket;
        node->bucket = fresh;
    }
    clv_bucket *bucket = &tree->buckets.at[node->bucket];
    bucket->items[lane] = item;
    clv_set_lane(&bucket->boxes, lane, box);
    const float radius = cube_around(box).radius * ROOM_TO_GROW;
    tree->places.at[item] = (clv_item_place){at, node->bucket, lane, node->centre, node->half, radius};
    loosen(tree, node, radius);
}

/* The node's newest item takes its place. */
static void unlink_item(clv_octree *tree, uint32_t item) {
    const clv_item_place place = tree->places.at[item];
    clv_octant *node = &tree->nodes.at[place.node];
    const uint32_t first = node->bucket, lane = --node->own % CLV_LANES;
    clv_bucket *newest = &tree->buckets.at[first], *vacated = &tree->buckets.at[place.bucket];
    vacated->items[place.lane] = newest->items[lane];
    clv_set_lane(&vacated->boxes, place.lane, clv_lane_box(&newest->boxes, lane));
    tree->places.at[newest->items[lane]].bucket = place.bucket;
    tree->places.at[newest->items[lane]].lane = place.lane;
    tree->places.at[item].node = CLV_NONE;
    clv_set_lane(&newest->boxes, lane, clv_no_box());
    if (lane > 0) return;
    node->bucket = newest->next;
    newest->next = tree->spare_bucket;
    tree->spare_bucket = first;
}

static void divide(clv_octree *tree, uint32_t at);

/* Links an item at or below a node whose total already counts it. */
static void descend(clv_octree *tree, uint32_t at, uint32_t item, clv_box box) {
    const cube where = cube_around(box);
    while (belongs_deeper(&tree->nodes.at[at], where)) {
        const uint32_t child = child_for(tree, at, where.centre);
        if (child == CLV_NONE) break;
        at = child;
        tree->nodes.at[at].total++;
    }
    link_item(tree, at, item, box);
    const clv_octant *node = &tree->nodes.at[at];
    if (!node->divided && node->own > CROWDED && node->half > SMALLEST_HALF) divide(tree, at);
}

static void divide(clv_octree *tree, uint32_t at) {
    tree->nodes.at[at].divided = true;
    uint32_t lanes = clv_first_bucket_count(&tree->nodes.at[at]);
    for (uint32_t bucket = tree->nodes.at[at].bucket; bucket != CLV_NONE; lanes = CLV_LANES) {
        const uint32_t next = tree->buckets.at[bucket].next;
        while (lanes--) {
            const uint32_t item = tree->buckets.at[bucket].items[lanes];
            const clv_box box = clv_octree_box(tree, item);
            const cube where = cube_around(box);
            if (!belongs_deeper(&tree->nodes.at[at], where) || child_for(tree, at, where.centre) == CLV_NONE)
                continue;
            unlink_item(tree, item);
            descend(tree, at, item, box);
        }
        bucket = next;
    }
}

/* Moves everything below `at` into `into`. */
static void gather(clv_octree *tree, uint32_t at, uint32_t into) {
    for (uint32_t i = 0; i < CLV_LANES; i++) {
        const uint32_t child = tree->nodes.at[at].children[i];
        if (child == CLV_NONE) continue;
        gather(tree, child, into);
        while (tree->nodes.at[child].own) {
            const uint32_t item = tree->buckets.at[tree->nodes.at[child].bucket].items[0];
            const clv_box box = clv_octree_box(tree, item);
            unlink_item(tree, item);
            link_item(tree, into, item, box);
        }
        free_node(tree, child);
    }
}

/* Takes an item out of the subtrees from its own up to the first that holds `where`, and returns that. */
static uint32_t ascend(clv_octree *tree, uint32_t item, const cube *where) {
    uint32_t at = tree->places.at[item].node;
    unlink_item(tree, item);
    while (at != 0 && !(where && holds(&tree->nodes.at[at], *where))) {
        const uint32_t parent = tree->nodes.at[at].parent, left = --tree->nodes.at[at].total;
        if (left <= SPARSE && tree->nodes.at[at].divided) {
            gather(tree, at, at);
            tree->nodes.at[at].divided = false;
        }
        if (!left) free_node(tree, at);
        at = parent;
    }
    return at;
}

bool clv_octree_put(clv_octree *tree, uint32_t item, clv_box box) {
    while (tree->places.count <= item)
        if (!make_room(tree, tree->places.count + 1) ||
            !CLV_PUSH(&tree->arena, tree->places, (clv_item_place){.node = CLV_NONE, .bucket = CLV_NONE}))
            return false;
    /* Items are most often moved in order, and their buckets are all over memory. */
    if (tree->places.count - item > LOOKAHEAD)
        clv_prefetch_bucket(tree->buckets.at, tree->places.at[item + LOOKAHEAD].bucket);
    const clv_item_place place = tree->places.at[item];
    const cube where = cube_around(box);
    if (place.node != CLV_NONE && is_in_cell(where.centre, place.centre, place.half) &&
        where.radius <= place.radius && 4 * where.radius >= place.radius) {
        clv_set_lane(&tree->buckets.at[place.bucket].boxes, place.lane, box);
        return true;
    }
    const bool is_new = place.node == CLV_NONE;
    if (is_new) tree->nodes.at[0].total++;
    descend(tree, is_new ? 0 : ascend(tree, item, &where), item, box);
    return true;
}

void clv_octree_remove(clv_octree *tree, uint32_t item) {
    ascend(tree, item, NULL);
    tree->nodes.at[0].total--;
}

bool clv_octree_open(clv_octree *tree) {
    *tree = (clv_octree){.spare_node = CLV_NONE, .spare_bucket = CLV_NONE};
    if (!make_room(tree, 0)) return false;
    new_node(tree, CLV_NONE, 0, (clv_vec3){0}, (float)CLV_WORLD_LIMIT);
    return true;
}

void clv_octree_close(clv_octree *tree) {
    clv_arena_free(&tree->arena);
}
