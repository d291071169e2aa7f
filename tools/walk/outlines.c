#include "walk/outlines.h"

/* Clip hulls reach this far beyond their model's bounds, and no further. */
#define HULL_MARGIN 72.0

typedef struct {
    clv_plane plane;
    const int32_t *children;
} fork;

static fork fork_at(any_tree tree, int32_t at) {
    const clv_level *level = tree.level;
    if (tree.clips)
        return (fork){clv_node_plane(level, level->clip_nodes.at[at].plane),
                      level->clip_nodes.at[at].children};
    return (fork){clv_node_plane(level, level->nodes.at[at].plane), level->nodes.at[at].children};
}

static bool is_open(any_tree tree, int32_t end) {
    return tree.clips ? end != CLV_HULL_SOLID : !(tree.level->leaves.at[~end].contents & CLV_BLOCKS_SIGHT);
}

void cut_by_tree(clv_arena *scratch, any_tree tree, int32_t at, const clv_winding *winding, clv_vec toward,
                 piece_visitor visitor) {
    while (winding && at >= 0) {
        const fork node = fork_at(tree, at);
        const clv_interval heights = clv_winding_heights(winding, &node.plane);
        if (heights.low >= -CLV_WELD && heights.high <= CLV_WELD) {
            at = node.children[clv_dot(node.plane.normal, toward) < 0];
            continue;
        }
        const clv_winding *parts[2];
        clv_winding_split(scratch, winding, &node.plane, CLV_WELD, parts);
        cut_by_tree(scratch, tree, node.children[CLV_FRONT], parts[CLV_FRONT], toward, visitor);
        at = node.children[CLV_BACK];
        winding = parts[CLV_BACK];
    }
    if (winding) visitor.visit(visitor.context, winding, at);
}

/* Each node's plane, within its cell, is cut by its front subtree and then by its back one. */
typedef struct {
    clv_arena *arena, scratch;
    any_tree tree;
    uint32_t model;
    outlines found;
    fork node;
    int32_t front_end;
} survey;

static void keep_piece(void *context, const clv_winding *piece, int32_t back_end) {
    survey *search = context;
    const bool front_open = is_open(search->tree, search->front_end),
               back_open = is_open(search->tree, back_end);
    if (search->tree.clips ? front_open == back_open : !front_open || !back_open) return;
    const outline kept = {
        (front_open ? clv_winding_copy : clv_winding_reversed)(search->arena, piece),
        {(uint32_t)~search->front_end, search->tree.clips ? search->model : (uint32_t)~back_end}};
    if (kept.winding) CLV_PUSH(search->arena, search->found, kept);
}

static void cut_from_behind(void *context, const clv_winding *piece, int32_t front_end) {
    survey *search = context;
    search->front_end = front_end;
    cut_by_tree(&search->scratch, search->tree, search->node.children[CLV_BACK], piece,
                clv_scale(search->node.plane.normal, -1), (piece_visitor){keep_piece, search});
}

static void survey_subtree(survey *search, int32_t at, const clv_cell *cell) {
    if (at < 0 || !cell->corner_count) return;
    const clv_mark mark = clv_arena_mark(&search->scratch);
    const fork node = search->node = fork_at(search->tree, at);
    clv_cell parts[2];
    const clv_winding *between = clv_cell_split(&search->scratch, cell, &node.plane, CLV_TOUCHING, parts);
    if (between && clv_dot(clv_area_vector(between->points, between->count), node.plane.normal) < 0)
        between = clv_winding_reversed(&search->scratch, between);
    cut_by_tree(&search->scratch, search->tree, node.children[CLV_FRONT], between, node.plane.normal,
                (piece_visitor){cut_from_behind, search});
    for (uint32_t side = 0; side < 2; side++) survey_subtree(search, node.children[side], &parts[side]);
    clv_arena_rewind(&search->scratch, mark);
}

static clv_cell cell_around(clv_arena *arena, const clv_level *level, uint32_t model) {
    return clv_cell_of_box(
        arena, clv_bounds_padded(clv_widen_box(clv_level_model(level, model).bounds), HULL_MARGIN));
}

static outlines survey_models(clv_arena *arena, const clv_level *level, uint32_t hull, uint32_t model_count) {
    survey search = {arena, .tree = {level, hull > 0}};
    for (; search.model < model_count; search.model++) {
        const clv_cell cell = cell_around(&search.scratch, level, search.model);
        survey_subtree(&search, level->models.at[search.model].roots[hull], &cell);
    }
    clv_arena_retire(&search.scratch, arena);
    return search.found;
}

outlines find_hull(clv_arena *arena, const clv_level *level, uint32_t hull) {
    return survey_models(arena, level, hull, level->clip_nodes.count ? level->models.count : 0);
}

outlines find_portals(clv_arena *arena, const clv_level *level) {
    if (!level->graph.leaf_clusters.count) return survey_models(arena, level, 0, 1);
    outlines found = {0};
    CLV_EACH (const clv_portal, portal, level->graph.portals) {
        clv_winding *winding = clv_winding_new(arena, portal->points.count);
        if (!winding) break;
        for (; winding->count < portal->points.count; winding->count++)
            winding->points[winding->count] =
                clv_widen(level->graph.points.at[portal->points.first + winding->count]);
        CLV_PUSH(arena, found, (outline){winding, {portal->clusters[1], portal->clusters[0]}});
    }
    return found;
}

uint32_t portal_side(const clv_level *level, uint32_t leaf) {
    const clv_indices *clusters = &level->graph.leaf_clusters;
    if (!clusters->count) return leaf;
    return leaf >= 1 && leaf <= clusters->count && clusters->at[leaf - 1] < level->leaves.count
               ? clusters->at[leaf - 1]
               : CLV_NONE;
}

bool find_leaf_shape(clv_arena *arena, const clv_level *level, clv_vec3 point, clv_polyhedron *shape) {
    const any_tree tree = {level, false};
    clv_cell cell = cell_around(arena, level, 0);
    int32_t at = level->models.at[0].roots[0];
    while (at >= 0 && cell.corner_count) {
        const fork node = fork_at(tree, at);
        const bool behind = clv_height(&node.plane, clv_widen(point)) < 0;
        clv_cell parts[2];
        clv_cell_split(arena, &cell, &node.plane, CLV_TOUCHING, parts);
        cell = parts[behind];
        at = node.children[behind];
    }
    if (!cell.corner_count || !is_open(tree, at)) return false;
    const clv_winding **sides = CLV_ALLOC(arena, const clv_winding *, cell.plane_count);
    for (uint32_t i = 0; sides && i < cell.plane_count; i++) {
        sides[i] = clv_winding_across(arena, &cell.planes[i], &cell.bounds);
        for (uint32_t other = 0; other < cell.plane_count; other++)
            if (other != i) sides[i] = clv_winding_behind(arena, sides[i], &cell.planes[other], CLV_TOUCHING);
    }
    *shape = (clv_polyhedron){cell, sides};
    return sides != NULL;
}

const clv_winding *face_winding(clv_arena *arena, const clv_level *level, uint32_t face, clv_vec3 offset) {
    const clv_face *found = &level->faces.at[face];
    clv_winding *winding = clv_winding_new(arena, found->edges.count);
    for (uint32_t corner = found->edges.count; winding && corner--;)
        winding->points[winding->count++] =
            clv_add(clv_widen(clv_face_vertex(level, found, corner)), clv_widen(offset));
    return winding;
}
