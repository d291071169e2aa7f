/* Searches of the hierarchy and the octree, eight boxes at a time. They may visit an item whose box
 * is just out of reach, and never miss one that is within it. */
#ifndef CLV_SEARCH_SEARCH_H
#define CLV_SEARCH_SEARCH_H

#include "collide/convex/trace.h"
#include "collide/search/octree.h"
#include "simd/dispatch.h"

/* False ends the search. */
typedef bool clv_item_visitor(void *context, uint32_t item);
typedef void clv_pair_visitor(void *context, uint32_t a, uint32_t b);

/* Visits what the shape may meet before the trace's result, which the visitor may bring nearer. */
CLV_WIDE_DECLARE(void, clv_bvh_sweep, const clv_bvh *bvh, const clv_trace *trace, clv_item_visitor *visit,
                 void *context);
CLV_WIDE_DECLARE(void, clv_octree_sweep, const clv_octree *tree, const clv_trace *trace,
                 clv_item_visitor *visit, void *context);

/* Visits what is within `limit` of some bounds, nearest first. The visitor may lower the limit. */
CLV_WIDE_DECLARE(void, clv_bvh_near, const clv_bvh *bvh, clv_bounds bounds, const double *limit,
                 clv_item_visitor *visit, void *context);

/* Visits each pair that is within `margin` on every axis. */
CLV_WIDE_DECLARE(void, clv_octree_pairs, const clv_octree *tree, float margin, clv_pair_visitor *visit,
                 void *context);

/* Calls the copy of a search that suits this processor. */
#define CLV_SEARCH(name, ...) CLV_WIDE_PICK(name, false)(__VA_ARGS__)

#endif
