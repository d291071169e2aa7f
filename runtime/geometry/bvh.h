/* A bounding-volume hierarchy with eight children to a node, so that one wide test covers them all.
 * collide/search/search.h has its queries. */
#ifndef CLV_GEOMETRY_BVH_H
#define CLV_GEOMETRY_BVH_H

#include "base/array.h"
#include "geometry/vec.h"

enum { CLV_LANES = 8, CLV_CACHE_LINE = 64 };

/* For each set of lanes, their numbers in order, a byte each. */
extern const uint64_t clv_packings[256];

/* Eight boxes, as [low or high][axis][lane]. An empty lane is inside out, and meets nothing. */
typedef struct {
    float at[2][3][CLV_LANES];
} clv_boxes;

static inline clv_box clv_no_box(void) {
    return (clv_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void clv_box_join(clv_box *box, clv_box other) {
    box->min.x = other.min.x < box->min.x ? other.min.x : box->min.x;
    box->min.y = other.min.y < box->min.y ? other.min.y : box->min.y;
    box->min.z = other.min.z < box->min.z ? other.min.z : box->min.z;
    box->max.x = other.max.x > box->max.x ? other.max.x : box->max.x;
    box->max.y = other.max.y > box->max.y ? other.max.y : box->max.y;
    box->max.z = other.max.z > box->max.z ? other.max.z : box->max.z;
}

static inline clv_box clv_box_of_triangle(const clv_vec3 corners[3]) {
    clv_box box = {corners[0], corners[0]};
    for (uint32_t i = 1; i < 3; i++) clv_box_join(&box, (clv_box){corners[i], corners[i]});
    return box;
}

static inline clv_box clv_lane_box(const clv_boxes *boxes, uint32_t lane) {
    return (clv_box){{boxes->at[0][0][lane], boxes->at[0][1][lane], boxes->at[0][2][lane]},
                     {boxes->at[1][0][lane], boxes->at[1][1][lane], boxes->at[1][2][lane]}};
}

static inline void clv_set_lane(clv_boxes *boxes, uint32_t lane, clv_box box) {
    boxes->at[0][0][lane] = box.min.x;
    boxes->at[0][1][lane] = box.min.y;
    boxes->at[0][2][lane] = box.min.z;
    boxes->at[1][0][lane] = box.max.x;
    boxes->at[1][1][lane] = box.max.y;
    boxes->at[1][2][lane] = box.max.z;
}

void clv_boxes_clear(clv_boxes *boxes);
clv_box clv_boxes_union(const clv_boxes *boxes);

/* A link above 0 is a later node, a negative one is the item ~link, and 0 is an empty lane. */
typedef struct {
    clv_boxes boxes;
    int32_t links[CLV_LANES];
} clv_bvh_node;

/* Past a depth that only hostile input reaches, nodes are split evenly: eleven more levels hold any count. */
enum { CLV_BVH_UNEVEN_DEPTH = 24, CLV_BVH_MAX_DEPTH = CLV_BVH_UNEVEN_DEPTH + 12 };

typedef struct {
    clv_bvh_node *at; /* the root is first; with no items there are none */
    uint32_t count, capacity;
    float girth; /* the sum of the sides of its bounds */
} clv_bvh;

typedef clv_box clv_item_box(const void *context, uint32_t item);

/* Over some items, which must be under INT32_MAX; NULL means those from 0 on. The nodes are left in
 * `scratch`, for the caller to copy. A thorough build takes longer, and suits items of very unlike sizes. */
bool clv_bvh_build(clv_arena *scratch, const uint32_t *items, uint32_t count, clv_item_box *box_of,
                   const void *context, bool thorough, clv_bvh *bvh);

/* Takes in the items' new boxes. Returns how many nodes a random ray through the whole meets, on average. */
double clv_bvh_refit(clv_bvh *bvh, clv_item_box *box_of, const void *context);

#endif
