#include "tree/fill/cell_graph.h"

#include "base/bits.h"
#include "tree/bsp/partition.h"
#include "tree/bsp/portals.h"

/* A fill tells only three things apart: what seals, what is merely opaque, and the rest. */
static clv_brush_kind opaque_at(const void *solids, clv_vec point) {
    const uint32_t kinds = clv_kinds_at(solids, point);
    if (kinds & (1u << CLV_BRUSH_STRUCTURE | 1u << CLV_BRUSH_SKY)) return CLV_BRUSH_STRUCTURE;
    return clv_is_opaque((clv_brush_kind)clv_lowest_bit(kinds)) ? CLV_BRUSH_DETAIL : CLV_BRUSH_AIR;
}

static void list_cells(clv_arena *arena, clv_cell_graph *graph, clv_tree_node *node) {
    if (!clv_is_leaf(node)) {
        list_cells(arena, graph, node->children[CLV_FRONT]);
        list_cells(arena, graph, node->children[CLV_BACK]);
    } else if (!clv_seals(node->kind)) {
        node->number = graph->cells.count;
        CLV_PUSH(arena, graph->cells, (clv_fill_cell){.leaf = node});
    }
}

static void join_cells(const void *user, const clv_tree_portal *opening, clv_batch *batch) {
    (void)user;
    const clv_fill_portal portal = {{opening->cells[0]->number, opening->cells[1]->number},
                                    clv_narrow(clv_winding_centre(opening->winding)),
                                    (float)clv_winding_width(opening->winding)};
    CLV_YIELD(batch, portal);
}

static bool list_half_portals(clv_arena *arena, clv_cell_graph *graph) {
    const clv_results found =
        clv_visit_portals(arena, graph->root,
                          &(clv_portal_search){CLV_OPENINGS, graph->solids->planes.list.at, join_cells, NULL,
                                               sizeof(clv_fill_portal)});
    const clv_fill_portal *portals = graph->portals = found.at;
    graph->halves = CLV_ALLOC(arena, clv_half_portal, 2 * (size_t)found.count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < found.count; i++)
        for (uint32_t side = 0; side < 2; side++) graph->cells.at[portals[i].cells[side]].halves.count++;
    uint32_t first = 0;
    CLV_EACH (clv_fill_cell, cell, graph->cells) {
        const uint32_t count = cell->halves.count;
        cell->halves = (clv_range){first, 0};
        first += count;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            clv_range *halves = &graph->cells.at[portals[i].cells[side]].halves;
            graph->halves[halves->first + halves->count++] = (clv_half_portal){i, portals[i].cells[!side]};
        }
    }
    return true;
}

bool clv_graph_connect(clv_arena *arena, clv_cell_graph *graph) {
    graph->cells.count = 0;
    list_cells(arena, graph, graph->root);
    return !arena->exhausted && list_half_portals(arena, graph);
}

bool clv_graph_build(clv_arena *arena, const clv_facets *facets, bool portable_kernels,
                     clv_cell_graph *graph) {
    clv_solids *solids = graph->solids;
    clv_arena scratch = {0};
    clv_facets walls = {0};
    arena->exhausted |= !CLV_RESERVE(&scratch, walls, facets->count);
    if (arena->exhausted) return false;
    CLV_EACH (const clv_facet, facet, *facets)
        if (clv_is_opaque(facet->kind) && facet->priority != CLV_PRIORITY_BURIED)
            walls.at[walls.count++] = *facet;
    const clv_tree_plan plan = {{solids->planes.list.at, CLV_FOR_FILL, portable_kernels, NULL},
                                &solids->planes,
                                solids->space,
                                opaque_at,
                                solids,
                                NULL,
                                0};
    graph->root = clv_partition(arena, &plan, &walls);
    clv_arena_free(&scratch);
    return graph->root && clv_graph_connect(arena, graph);
}

void clv_flood_enter(clv_flood *wave, uint32_t index) {
    clv_fill_cell *cell = &wave->graph->cells.at[index];
    if (cell->reach != wave->from || (wave->to == CLV_OPEN && clv_is_opaque(cell->leaf->kind)) ||
        (wave->to == CLV_OUTSIDE && clv_cell_seals(wave->graph, index)))
        return;
    cell->reach = wave->to;
    CLV_PUSH(wave->scratch, wave->stack, index);
}

void clv_flood_spread(clv_flood *wave) {
    const clv_cell_graph *graph = wave->graph;
    while (wave->stack.count) {
        const clv_range halves = graph->cells.at[wave->stack.at[--wave->stack.count]].halves;
        for (uint32_t i = 0; i < halves.count; i++)
            clv_flood_enter(wave, graph->halves[halves.first + i].cell);
    }
}

bool clv_graph_is_outermost(const clv_cell_graph *graph, uint32_t cell) {
    const clv_bounds inner = clv_bounds_padded(graph->solids->space, -1),
                     *bounds = &graph->cells.at[cell].leaf->bounds;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (bounds->min.at[axis] < inner.min.at[axis] || bounds->max.at[axis] > inner.max.at[axis])
            return true;
    return false;
}

/* The least multiple of `step`, within the span, at which a ray is in structure. */
static double find_wall(const clv_plane *planes, const clv_tree_node *node, clv_vec from, clv_vec step,
                        clv_interval span) {
    if (clv_is_leaf(node)) return clv_seals(node->kind) ? span.low : INFINITY;
    const double height = clv_height(&planes[node->plane], from),
                 rise = clv_dot(planes[node->plane].normal, step);
    const double crossing = rise != 0 ? -height / rise : INFINITY;
    /* The side that the span starts on. */
    const uint32_t first = rise != 0 ? (rise > 0) == (crossing > span.low) : height < 0;
    const double near =
        find_wall(planes, node->children[first], from, step,
                  (clv_interval){span.low, crossing > span.low ? clv_min(crossing, span.high) : span.high});
    if (near < INFINITY || crossing <= span.low || crossing >= span.high) return near;
    return find_wall(planes, node->children[!first], from, step, (clv_interval){crossing, span.high});
}

double clv_graph_distance_to_wall(const clv_cell_graph *graph, clv_vec from, clv_vec step) {
    return find_wall(graph->solids->planes.list.at, graph->root, from, step, (clv_interval){0, INFINITY});
}

void clv_graph_cells_beside(const clv_cell_graph *graph, clv_vec position, uint32_t cells[8]) {
    const clv_plane *planes = graph->solids->planes.list.at;
    const clv_tree_node *node = graph->root;
    while (!clv_is_leaf(node)) { /* as far as the corners go together */
        const double height = clv_height(&planes[node->plane], position);
        if (fabs(height) < 2 * graph->probe) break;
        node = node->children[height < 0];
    }
    for (uint32_t corner = 0; corner < 8; corner++) {
        const clv_vec way = clv_xyz(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        cells[corner] = clv_tree_leaf_at(node, planes, clv_along(position, way, graph->probe))->number;
    }
}
