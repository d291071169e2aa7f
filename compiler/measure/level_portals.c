#include "measure/level_portals.h"

#include "base/error.h"
#include "base/paths.h"
#include "vis/portals/prt_read.h"

bool clv_portals_of_borders(clv_arena *arena, const clv_level *level, const clv_leaf_cells *space,
                            clv_portal_graph *graph) {
    const uint32_t leaves = clv_world_leaves(level);
    *graph = (clv_portal_graph){0};
    for (uint32_t leaf = 0; leaf < leaves; leaf++) CLV_PUSH(arena, graph->leaf_clusters, leaf);
    CLV_EACH (const clv_border, border, space->borders) {
        const clv_leaf_cell *front = &space->cells.at[border->cells[CLV_FRONT]],
                            *back = &space->cells.at[border->cells[CLV_BACK]];
        if (!clv_is_open(back->contents) || front->leaf - 1 >= leaves || back->leaf - 1 >= leaves ||
            front->leaf == back->leaf || clv_visblocker_parts(&level->graph, front->leaf, back->leaf))
            continue;
        CLV_PUSH(arena, graph->portals,
                 (clv_portal){{back->leaf - 1, front->leaf - 1},
                              clv_narrow(border->plane.normal),
                              (float)border->plane.dist,
                              {graph->points.count, border->winding->count}});
        for (uint32_t i = 0; i < border->winding->count; i++)
            CLV_PUSH(arena, graph->points, clv_narrow(border->winding->points[i]));
    }
    return !arena->exhausted;
}

bool clv_known_portals(clv_arena *arena, const clv_level *level, clv_portal_graph *graph, clv_error *error) {
    *graph = level->graph;
    if (graph->leaf_clusters.count) return true;
    const char *path = clv_with_extension(arena, level->name, ".prt");
    if (!path) return CLV_OUT_OF_MEMORY(error, level->name);
    if (!clv_is_file(path) || clv_portal_file_read(arena, path, level, graph, error)) return true;
    *graph = (clv_portal_graph){0};
    return false;
}
