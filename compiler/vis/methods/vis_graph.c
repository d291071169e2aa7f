#include "vis/methods/vis_graph.h"

clv_vis_matrix clv_matrix_new(clv_arena *arena, uint32_t rows, uint32_t columns) {
    const uint32_t words = columns / 64 + 1;
    return (clv_vis_matrix){CLV_ZEROED(arena, uint64_t, (size_t)rows * words), words};
}

bool clv_vis_graph_build(clv_arena *arena, const clv_portal_graph *portals, uint32_t cells,
                         clv_vis_graph *graph) {
    const uint32_t count = portals->portals.count;
    clv_vis_portal *list = CLV_ALLOC(arena, clv_vis_portal, count);
    uint32_t *first = CLV_ZEROED(arena, uint32_t, (size_t)cells + 1),
             *links = CLV_ALLOC(arena, uint32_t, 2 * (size_t)count);
    if (!list || !first || !links) return false;
    for (uint32_t i = 0; i < count; i++) {
        const clv_portal *portal = &portals->portals.at[i];
        list[i] = (clv_vis_portal){{portal->clusters[0], portal->clusters[1]},
                                   portal->normal,
                                   portal->dist,
                                   portals->points.at + portal->points.first,
                                   portal->points.count};
        first[portal->clusters[0]]++;
        first[portal->clusters[1]]++;
    }
    for (uint32_t cell = 0; cell < cells; cell++) first[cell + 1] += first[cell];
    for (uint32_t link = 2 * count; link--;) links[--first[list[link >> 1].cells[link & 1]]] = link;
    *graph = (clv_vis_graph){cells, count, list, first, links};
    return true;
}
