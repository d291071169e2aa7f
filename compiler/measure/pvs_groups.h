/* A level's PVS, unpacked. Leaves are counted from 0, as its bits are. */
#ifndef CLV_MEASURE_PVS_GROUPS_H
#define CLV_MEASURE_PVS_GROUPS_H

#include "vis/methods/vis_graph.h"

/* A group is the open leaves of one cluster, or with no clusters those that share one row. */
typedef struct {
    uint32_t leaves, open_leaves, count;
    uint32_t *of_leaf;   /* CLV_NONE for a leaf that is not open */
    clv_indices sizes;   /* the leaves in each group */
    clv_vis_matrix sees; /* the open leaves in each group's PVS */
    double mean;         /* leaves in an open leaf's PVS */
} clv_pvs_groups;

/* False when memory runs out. */
bool clv_pvs_groups_read(clv_arena *arena, const clv_level *level, clv_pvs_groups *groups);

#endif
