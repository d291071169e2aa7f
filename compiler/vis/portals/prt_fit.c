#include "vis/portals/prt_fit.h"

/* A cluster that is thinner than the step gives a stray or two. A stale file has hardly any others. */
enum { FITTING_FOR_EACH_STRAY = 4 };

static uint32_t cluster_at(const clv_level *level, const clv_portal_graph *graph, clv_vec point) {
    const uint32_t leaf = clv_level_leaf_at(level, clv_narrow(point)) - 1;
    return leaf < graph->leaf_clusters.count ? graph->leaf_clusters.at[leaf] : CLV_NONE;
}

static clv_vec centre_of(const clv_portal_graph *graph, const clv_portal *portal) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < portal->points.count; i++)
        sum = clv_add(sum, clv_widen(graph->points.at[portal->points.first + i]));
    return clv_scale(sum, 1.0 / portal->points.count);
}

bool clv_fit_portals(const clv_level *level, clv_portal_graph *graph) {
    uint64_t fitting = 0, strays = 0;
    CLV_EACH (clv_portal, portal, graph->portals) {
        const clv_vec centre = centre_of(graph, portal), normal = clv_widen(portal->normal);
        const uint32_t behind = cluster_at(level, graph, clv_along(centre, normal, -CLV_VERIFY_DEPTH)),
                       ahead = cluster_at(level, graph, clv_along(centre, normal, CLV_VERIFY_DEPTH));
        const uint32_t from = portal->clusters[0], to = portal->clusters[1];
        if (behind == to && ahead == from) {
            portal->clusters[0] = to;
            portal->clusters[1] = from;
        }
        if (behind == from || behind == to || ahead == from || ahead == to)
            fitting++;
        else if (behind != CLV_NONE || ahead != CLV_NONE) /* else detail fills both sides */
            strays++;
    }
    return strays * FITTING_FOR_EACH_STRAY <= fitting;
}
