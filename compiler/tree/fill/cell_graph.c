#include "tree/fill/cell_graph.h"

#include "tree/bsp/portals.h"

/* Hairlines that are crossed in search of a thick cell. */
enum { MAX_STEPS = 8 };

/* A portal is probed at its centre, and this far from there to each corner. */
#define TOWARD_CORNER 0.7

static void list_cells(clv_arena *arena, clv_fill *fill, clv_tree_node *node) {
    if (!clv_is_leaf(node)) {
        list_cells(arena, fill, node->children[CLV_FRONT]);
        list_cells(arena, fill, node->children[CLV_BACK]);
    } else if (!clv_seals(node->kind)) {
        node->number = fill->cells.count;
        CLV_PUSH(arena, fill->cells, (clv_fill_cell){.leaf = node});
    }
}

/* The last node under `node` that holds all within `radius` of a point. */
static const clv_tree_node *node_around(const clv_fill *fill, const clv_tree_node *node, clv_vec point,
                                        double radius) {
    while (!clv_is_leaf(node)) {
        const double height = clv_height(&fill->solids->planes.list.at[node->plane], point);
        if (fabs(height) < radius) break;
        node = node->children[height < 0];
    }
    return node;
}

/* Marches along a ray, a hairline at a step, to the first cell that holds two steps in a row. CLV_NONE where
 * structure comes first, or no such cell. `near` is a node that holds all MAX_STEPS of them. */
static uint32_t thick_cell(const clv_fill *fill, const clv_tree_node *near, clv_vec from, clv_vec way) {
    const clv_plane *planes = fill->solids->planes.list.at;
    const clv_vec step = clv_scale(way, CLV_HAIRLINE), start = clv_along(from, way, CLV_ROUNDING);
    const clv_tree_node *last = clv_tree_leaf_at(near, planes, start);
    for (uint32_t steps = 1; steps <= MAX_STEPS && last->number != CLV_NONE; steps++) {
        const clv_tree_node *leaf = clv_tree_leaf_at(near, planes, clv_along(start, step, steps));
        if (leaf == last && !leaf->slender)
            return steps == 1 || clv_fill_distance_to_wall(fill, start, step) > steps ? leaf->number
                                                                                      : CLV_NONE;
        last = leaf;
    }
    return CLV_NONE;
}

/* A pinched cell may run through a crack in a wall and have broad portals on both sides of it, which would
 * make the crack a leak. So such a portal is replaced by ones that bypass the cell: rays along its normal,
 * both ways, find the thick cells that really face each other through it. */
static void join_across(const clv_fill *fill, const clv_tree_portal *opening, clv_fill_portal portal,
                        clv_batch *batch) {
    const clv_vec normal = fill->solids->planes.list.at[opening->plane].normal,
                  centre = clv_winding_centre(opening->winding);
    portal.wide = true;
    portal.cells[0] = CLV_NONE; /* from here on, the last pair found */
    for (uint32_t i = 0; i <= opening->winding->count; i++) {
        const clv_vec point = i ? clv_lerp(centre, opening->winding->points[i - 1], TOWARD_CORNER) : centre;
        const clv_tree_node *near = node_around(fill, fill->root, point, (MAX_STEPS + 1) * CLV_HAIRLINE);
        const uint32_t front = thick_cell(fill, near, point, normal);
        if (front == CLV_NONE) continue;
        const uint32_t back = thick_cell(fill, near, point, clv_scale(normal, -1));
        if (back == CLV_NONE || (front == portal.cells[0] && back == portal.cells[1])) continue;
        portal.cells[0] = front;
        portal.cells[1] = back;
        CLV_YIELD(batch, portal);
    }
}

static void join_cells(const void *user, const clv_tree_portal *opening, clv_batch *batch) {
    const clv_fill *fill = user;
    const clv_tree_node *front = fill->cells.at[opening->cells[0]].leaf,
                        *back = fill->cells.at[opening->cells[1]].leaf;
    const double width = clv_winding_width(opening->winding);
    const bool broad = width >= CLV_HAIRLINE, pinched = front->pinched || back->pinched;
    clv_fill_portal portal = {{opening->cells[0], opening->cells[1]},
                              clv_narrow(clv_winding_centre(opening->winding)),
                              (float)width,
                              broad && !pinched};
    if (portal.wide || front->slender || back->slender) CLV_YIELD(batch, portal);
    if (broad && pinched) join_across(fill, opening, portal, batch);
}

static bool list_half_portals(clv_arena *arena, clv_fill *fill) {
    const clv_results found = clv_visit_portals(
        arena, fill->root,
        &(clv_portal_search){fill->solids->planes.list.at, join_cells, fill, sizeof(clv_fill_portal)});
    const clv_fill_portal *portals = fill->portals = found.at;
    fill->halves = CLV_ALLOC(arena, clv_half_portal, 2 * (size_t)found.count);
    if (arena->exhausted) return false;
    for (uint32_t i = 0; i < found.count; i++)
        for (uint32_t side = 0; side < 2; side++) fill->cells.at[portals[i].cells[side]].halves.count++;
    uint32_t first = 0;
    CLV_EACH (clv_fill_cell, cell, fill->cells) {
        const uint32_t count = cell->halves.count;
        cell->halves = (clv_range){first, 0};
        first += count;
    }
    for (uint32_t i = 0; i < found.count; i++) {
        for (uint32_t side = 0; side < 2; side++) {
            clv_range *halves = &fill->cells.at[portals[i].cells[side]].halves;
            fill->halves[halves->first + halves->count++] = (clv_half_portal){i, portals[i].cells[!side]};
        }
    }
    return true;
}

bool clv_fill_build_graph(clv_arena *arena, clv_fill *fill) {
    list_cells(arena, fill, fill->root);
    return !arena->exhausted && list_half_portals(arena, fill);
}

bool clv_fill_is_outermost(const clv_fill *fill, uint32_t cell) {
    const clv_bounds inner = clv_bounds_padded(fill->solids->space, -1),
                     *bounds = &fill->cells.at[cell].leaf->bounds;
    for (uint32_t axis = 0; axis < 3 && !fill->cells.at[cell].leaf->slender; axis++)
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

double clv_fill_distance_to_wall(const clv_fill *fill, clv_vec from, clv_vec step) {
    return find_wall(fill->solids->planes.list.at, fill->root, from, step, (clv_interval){0, INFINITY});
}

void clv_fill_cells_beside(const clv_fill *fill, clv_vec point, uint32_t cells[8]) {
    const clv_plane *planes = fill->solids->planes.list.at;
    const clv_tree_node *node = node_around(fill, fill->root, point, 2 * CLV_WELD);
    for (uint32_t corner = 0; corner < 8; corner++) {
        const clv_vec way = clv_xyz(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1),
                      place = clv_along(point, way, CLV_WELD);
        const clv_tree_node *leaf = clv_tree_leaf_at(node, planes, place);
        cells[corner] = leaf->slender ? thick_cell(fill, fill->root, place, way) : leaf->number;
    }
}

uint32_t clv_fill_cell_of(const clv_fill *fill, clv_vec position) {
    uint32_t cells[8];
    clv_fill_cells_beside(fill, position, cells);
    for (uint32_t corner = 1; corner < 8; corner++)
        if (cells[corner] == CLV_NONE) return CLV_NONE;
    return cells[0];
}
