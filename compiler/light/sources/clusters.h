/* A tree of lights, as in Lightcuts (Walter and others, 2005). From far enough away, a cluster of lights may
 * be taken for one. */
#ifndef CLV_SOURCES_CLUSTERS_H
#define CLV_SOURCES_CLUSTERS_H

#include "base/array.h"
#include "geometry/vec.h"

/* One light, or all those under a node. The first child follows its parent, and the second comes `after` the
 * first. */
typedef struct {
    clv_vec3 centre, normal; /* means, weighted by power */
    clv_vec3 power;          /* in each channel */
    clv_box bounds;
    uint32_t lead;       /* the caller's number for a light near the centre, whose shadows stand for all */
    clv_vec3 lead_place; /* unlike the centre, it is in the open */
    uint32_t after;      /* the node after this one's subtree */
} clv_cluster;

typedef CLV_ARRAY(clv_cluster) clv_clusters;

static inline clv_cluster clv_one_light(uint32_t number, clv_vec3 place, clv_vec3 normal, clv_vec3 power) {
    return (clv_cluster){place, normal, power, {place, place}, number, place, 0};
}

static inline bool clv_is_one_light(const clv_clusters *tree, uint32_t node) {
    return tree->at[node].after == node + 1;
}

static inline float clv_peak(clv_vec3 colour) {
    const float most = colour.x > colour.y ? colour.x : colour.y;
    return most > colour.z ? most : colour.z;
}

/* Adds a tree over some lights, which it reorders. Lights that face different ways part at its top. False
 * when memory runs out. */
bool clv_add_clusters(clv_arena *arena, clv_cluster *lights, uint32_t count, clv_clusters *tree);

#endif
