/* The world's leaves and the portals between them, for a game. */
#include "base/error.h"
#include "leaves/leaf_cells.h"
#include "level/level.h"

#include <cleave/space.h>

struct clv_leaf_graph {
    clv_arena arena;
    clv_leaf_shape *leaves;
    uint32_t count;
};

typedef struct {
    uint32_t from, to, border;
    bool forward; /* the border faces `to` */
} leaf_link;

typedef CLV_ARRAY(leaf_link) leaf_links;

static int by_leaves(const void *a, const void *b) {
    const leaf_link *first = a, *second = b;
    if (first->from != second->from) return first->from < second->from ? -1 : 1;
    if (first->to != second->to) return first->to < second->to ? -1 : 1;
    return (first->border > second->border) - (first->border < second->border);
}

static leaf_links list_links(clv_arena *scratch, const clv_leaf_cells *space) {
    leaf_links links = {0};
    for (uint32_t i = 0; i < space->borders.count; i++) {
        const clv_border *border = &space->borders.at[i];
        const clv_leaf_cell *front = &space->cells.at[border->cells[CLV_FRONT]],
                            *back = &space->cells.at[border->cells[CLV_BACK]];
        if (!clv_is_open(back->contents) || front->leaf == back->leaf ||
            clv_winding_width(border->winding) < CLV_WELD)
            continue;
        CLV_PUSH(scratch, links, (leaf_link){back->leaf, front->leaf, i, true});
        CLV_PUSH(scratch, links, (leaf_link){front->leaf, back->leaf, i, false});
    }
    clv_sort(links.at, links.count, sizeof *links.at, by_leaves);
    return links;
}

static clv_leaf_portal make_portal(clv_arena *arena, const leaf_link *link, const clv_border *border) {
    const uint32_t count = border->winding->count;
    const clv_plane plane = link->forward ? border->plane : clv_flip(border->plane);
    clv_vec3 *points = CLV_ALLOC(arena, clv_vec3, count);
    for (uint32_t i = 0; points && i < count; i++)
        points[i] = clv_narrow(border->winding->points[link->forward ? i : count - 1 - i]);
    return (clv_leaf_portal){link->to, {clv_narrow(plane.normal), (float)plane.dist}, {points, count}};
}

static void fill_graph(clv_leaf_graph *graph, clv_arena *scratch, const clv_level *level) {
    clv_leaf_cells space;
    if (!clv_leaf_cells_for_bodies(scratch, level, &space)) return;
    graph->count = clv_world_leaves(level) + 1;
    CLV_EACH (const clv_leaf_cell, cell, space.cells)
        if (cell->leaf >= graph->count) graph->count = cell->leaf + 1;
    const leaf_links links = list_links(scratch, &space);
    clv_leaf_portal *portals = CLV_ALLOC(&graph->arena, clv_leaf_portal, links.count);
    graph->leaves = CLV_ALLOC(&graph->arena, clv_leaf_shape, graph->count);
    if (!portals || !graph->leaves) return;
    for (uint32_t leaf = 0; leaf < graph->count; leaf++)
        graph->leaves[leaf] = (clv_leaf_shape){level->leaves.at[leaf].contents, .bounds = clv_no_box()};
    CLV_EACH (const clv_leaf_cell, cell, space.cells)
        if (cell->leaf)
            clv_box_join(&graph->leaves[cell->leaf].bounds, clv_narrow_outward(cell->cell.bounds));
    for (uint32_t leaf = 0; leaf < graph->count; leaf++) /* a file may have leaves that take up no space */
        if (!clv_box_is_valid(graph->leaves[leaf].bounds)) graph->leaves[leaf].bounds = (clv_box){0};
    CLV_EACH (const leaf_link, link, links) {
        clv_leaf_shape *leaf = &graph->leaves[link->from];
        if (!leaf->portal_count++) leaf->portals = portals;
        *portals++ = make_portal(&graph->arena, link, &space.borders.at[link->border]);
    }
}

clv_leaf_graph *clv_leaf_graph_create(const clv_level *level, clv_error *error) {
    clv_leaf_graph graph = {0};
    clv_arena scratch = {0};
    clv_leaf_graph *kept = CLV_ALLOC(&graph.arena, clv_leaf_graph, 1);
    fill_graph(&graph, &scratch, level);
    clv_arena_retire(&scratch, &graph.arena);
    if (kept && !graph.arena.exhausted) {
        *kept = graph;
        return kept;
    }
    clv_arena_free(&graph.arena);
    (void)CLV_OUT_OF_MEMORY(error, level->name);
    return NULL;
}

void clv_leaf_graph_free(clv_leaf_graph *graph) {
    if (!graph) return;
    clv_arena arena = graph->arena;
    clv_arena_free(&arena);
}

uint32_t clv_leaf_graph_count(const clv_leaf_graph *graph) {
    return graph->count;
}

clv_leaf_shape clv_leaf_graph_leaf(const clv_leaf_graph *graph, uint32_t leaf) {
    return leaf < graph->count ? graph->leaves[leaf] : (clv_leaf_shape){0};
}
