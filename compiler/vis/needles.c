#include "vis/needles.h"

#include "geometry/winding.h"

static bool is_wide(clv_arena *arena, const clv_portal_graph *graph, const clv_portal *portal) {
    const clv_mark mark = clv_arena_mark(arena);
    const clv_winding *shape =
        clv_winding_from_floats(arena, graph->points.at + portal->points.first, portal->points.count);
    const bool wide = shape && clv_winding_width(shape) >= CLV_CLEAR_SIGHT;
    clv_arena_rewind(arena, mark);
    return wide;
}

/* Whether another cluster lies close beside the middle of a leaf. None does in a closed room. */
static bool is_in_open_air(const clv_level *level, const clv_portal_graph *graph, uint32_t leaf) {
    const clv_bounds bounds = clv_widen_box(level->leaves.at[leaf + 1].bounds);
    for (uint32_t way = 0; way < 6; way++) {
        const clv_vec beside = clv_along(clv_bounds_centre(&bounds), clv_axis(way / 2),
                                         way % 2 ? CLV_BOUNDS_ROUNDING : -CLV_BOUNDS_ROUNDING);
        const uint32_t other = clv_level_leaf_at(level, clv_narrow(beside)) - 1;
        if (other < graph->leaf_clusters.count && graph->leaf_clusters.at[other] != CLV_NONE &&
            graph->leaf_clusters.at[other] != graph->leaf_clusters.at[leaf] &&
            !clv_visblocker_parts(graph, leaf + 1, other + 1))
            return true;
    }
    return false;
}

const bool *clv_find_needles(clv_arena *arena, const clv_level *level, const clv_portal_graph *graph,
                             uint32_t clusters) {
    bool *needles = CLV_ZEROED(arena, bool, clusters), *opens = CLV_ZEROED(arena, bool, clusters);
    if (!needles || !opens) return NULL;
    CLV_EACH (const clv_portal, portal, graph->portals) {
        bool *first = &opens[portal->clusters[0]], *second = &opens[portal->clusters[1]];
        if (!(*first && *second) && is_wide(arena, graph, portal)) *first = *second = true;
    }
    for (uint32_t leaf = 0; leaf < graph->leaf_clusters.count; leaf++) {
        const uint32_t cluster = graph->leaf_clusters.at[leaf];
        if (cluster != CLV_NONE && !opens[cluster]) needles[cluster] |= is_in_open_air(level, graph, leaf);
    }
    return needles;
}
