#include "tree/fill/leak_path.h"

/* A portal of width w counts as this / (w + 1) units of detour, so that the path takes no needless
 * squeeze, which would be taken for the hole. */
#define SQUEEZE_COST 2000.0

typedef struct {
    double length; /* from the outside */
    uint32_t cell;
} queued_cell;

/* The shortest way from a cell to the outside. */
typedef struct {
    double length;
    clv_vec half;  /* where the way leaves this cell */
    uint32_t next; /* the cell behind that, or CLV_NONE outside */
} way;

typedef CLV_ARRAY(queued_cell) heap;

static void heap_push(clv_arena *arena, heap *queue, queued_cell added) {
    if (!CLV_RESERVE(arena, *queue, 1)) return;
    uint32_t at = queue->count++;
    for (; at && queue->at[(at - 1) / 2].length > added.length; at = (at - 1) / 2)
        queue->at[at] = queue->at[(at - 1) / 2];
    queue->at[at] = added;
}

static queued_cell heap_pop(heap *queue) {
    const queued_cell first = queue->at[0], last = queue->at[--queue->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < queue->count; at = child, child = 2 * at + 1) {
        child += child + 1 < queue->count && queue->at[child + 1].length < queue->at[child].length;
        if (queue->at[child].length >= last.length) break;
        queue->at[at] = queue->at[child];
    }
    queue->at[at] = last;
    return first;
}

/* Dijkstra's search inward from the edge of space, through the centres of portals. */
static void search_inward(clv_arena *arena, const clv_cell_graph *graph, way *ways) {
    heap queue = {0};
    for (uint32_t cell = 0; cell < graph->cells.count; cell++) {
        const bool outermost = clv_graph_is_outermost(graph, cell);
        ways[cell] = (way){.length = outermost ? 0 : INFINITY, .next = CLV_NONE};
        if (outermost) heap_push(arena, &queue, (queued_cell){0, cell});
    }
    while (queue.count) {
        const queued_cell nearest = heap_pop(&queue);
        const way *from = &ways[nearest.cell];
        if (nearest.length != from->length) continue; /* a shorter way was found since */
        const clv_range halves = graph->cells.at[nearest.cell].halves;
        for (uint32_t i = 0; i < halves.count; i++) {
            const clv_half_portal *half = &graph->halves[halves.first + i];
            const clv_fill_portal *portal = &graph->portals[half->portal];
            const clv_vec centre = clv_widen(portal->centre);
            const double length = from->length + SQUEEZE_COST / (portal->width + 1) +
                                  (from->next == CLV_NONE ? 0 : clv_distance(centre, from->half));
            if (length >= ways[half->cell].length) continue;
            ways[half->cell] = (way){length, centre, nearest.cell};
            heap_push(arena, &queue, (queued_cell){length, half->cell});
        }
    }
}

/* An empty cell where the leaf is not under the node. */
static clv_cell shape_of(clv_arena *arena, const clv_cell_graph *graph, const clv_tree_node *node,
                         clv_cell shape, const clv_tree_node *leaf) {
    if (node == leaf) return shape;
    if (clv_is_leaf(node) || !clv_bounds_meet(&node->bounds, &leaf->bounds)) return (clv_cell){0};
    clv_cell parts[2];
    clv_cell_split(arena, &shape, &graph->solids->planes.list.at[node->plane], CLV_THINNEST_LEAF, parts);
    const clv_cell front = shape_of(arena, graph, node->children[CLV_FRONT], parts[CLV_FRONT], leaf);
    return front.corner_count ? front
                              : shape_of(arena, graph, node->children[CLV_BACK], parts[CLV_BACK], leaf);
}

/* The middle of the nearest side that an outermost cell has on the edge of space. */
static clv_vec edge_of_space(clv_arena *arena, const clv_cell_graph *graph, uint32_t cell, clv_vec from) {
    const clv_cell space = clv_cell_of_box(arena, graph->solids->space);
    const clv_cell shape = shape_of(arena, graph, graph->root, space, graph->cells.at[cell].leaf);
    clv_vec nearest = from;
    double least = INFINITY;
    for (uint32_t side = 0; side < space.plane_count; side++) {
        clv_vec sum = clv_xyz(0, 0, 0);
        uint32_t count = 0;
        for (uint32_t i = 0; i < shape.corner_count; i++) {
            if (clv_height(&space.planes[side], shape.corners[i]) < -1) continue;
            sum = clv_add(sum, shape.corners[i]);
            count++;
        }
        if (!count) continue;
        const clv_vec middle = clv_scale(sum, 1.0 / count);
        if (clv_distance(middle, from) >= least) continue;
        nearest = middle;
        least = clv_distance(middle, from);
    }
    return nearest;
}

const clv_occupant *clv_find_leak_path(clv_arena *arena, const clv_scene *scene, const clv_fill *fill,
                                       clv_leak_path *path) {
    const clv_cell_graph *graph = fill->caulked;
    way *ways = CLV_ALLOC(arena, way, graph->cells.count);
    if (!ways) return NULL;
    search_inward(arena, graph, ways);
    const clv_occupant *nearest = NULL;
    double least = INFINITY;
    CLV_EACH (const clv_occupant, occupant, scene->occupants) {
        const uint32_t cell = clv_fill_leaking_cell(fill, occupant);
        if (cell == CLV_NONE) continue;
        const double length =
            ways[cell].length +
            (ways[cell].next == CLV_NONE ? 0 : clv_distance(occupant->position, ways[cell].half));
        if (length >= least) continue;
        least = length;
        nearest = occupant;
    }
    if (!nearest || !CLV_PUSH(arena, *path, nearest->position)) return NULL;
    uint32_t cell = clv_fill_leaking_cell(fill, nearest);
    for (; ways[cell].next != CLV_NONE; cell = ways[cell].next) CLV_PUSH(arena, *path, ways[cell].half);
    const clv_vec end = edge_of_space(arena, graph, cell, path->at[path->count - 1]);
    return CLV_PUSH(arena, *path, end) && !arena->exhausted ? nearest : NULL;
}

void clv_straighten_path(const clv_cell_graph *graph, clv_leak_path *path) {
    uint32_t kept = 1;
    for (uint32_t at = 0; at + 1 < path->count;) {
        const clv_vec from = path->at[at];
        uint32_t farthest = path->count - 1;
        while (farthest > at + 1 &&
               clv_graph_distance_to_wall(graph, from, clv_sub(path->at[farthest], from)) < 1)
            farthest--;
        at = farthest;
        path->at[kept++] = path->at[at];
    }
    path->count = kept;
}
