#include "walk/world/outlines.h"

#include "level/level.h"

/* Clip hulls reach this far beyond their model's bounds, and no further. */
#define HULL_MARGIN 72.0

/* A tree of nodes, or of clip nodes. A negative child is the leaf ~child, which in a clip hull is only
 * a kind of contents. */
typedef struct {
    const clv_level *level;
    bool clips;
} any_tree;

typedef struct {
    clv_plane plane;
    const int32_t *children;
} any_node;

static any_node node_at(any_tree tree, int32_t at) {
    const clv_level *level = tree.level;
    if (tree.clips)
        return (any_node){clv_node_plane(level, level->clip_nodes.at[at].plane),
                          level->clip_nodes.at[at].children};
    return (any_node){clv_node_plane(level, level->nodes.at[at].plane), level->nodes.at[at].children};
}

static bool is_open(any_tree tree, uint32_t leaf) {
    if (tree.clips) return ~(int32_t)leaf != CLV_HULL_SOLID;
    return !(tree.level->leaves.at[leaf].contents & CLV_BLOCKS_SIGHT);
}

typedef struct {
    piece_visitor *visit;
    void *context;
} tree_visitor;

/* Visits the piece of a polygon in each leaf under `at`. One that lies on a node's plane goes to the side
 * that `toward` points to. */
static void cut_by_tree(clv_arena *scratch, any_tree tree, int32_t at, const clv_winding *winding,
                        clv_vec toward, tree_visitor visitor) {
    while (winding && at >= 0) {
        const any_node node = node_at(tree, at);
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
    if (winding) visitor.visit(visitor.context, winding, (uint32_t)~at);
}

void cut_by_leaves(clv_arena *scratch, const clv_level *level, const clv_winding *face, piece_visitor *visit,
                   void *context) {
    cut_by_tree(scratch, (any_tree){level, false}, level->models.at[0].roots[0], face,
                clv_area_vector(face->points, face->count), (tree_visitor){visit, context});
}

/* Each node's plane, within its cell, is cut by its front subtree and then by its back one. A piece then
 * has one leaf on each side: it is a portal where both are open, and a hull's wall where only one is. */
typedef struct {
    clv_arena *arena, scratch;
    any_tree tree;
    uint32_t model;
    outlines found;
    any_node node;
    uint32_t front_leaf;
} outline_search;

static void keep_piece(void *context, const clv_winding *piece, uint32_t back_leaf) {
    outline_search *search = context;
    const bool front_open = is_open(search->tree, search->front_leaf),
               back_open = is_open(search->tree, back_leaf);
    if (search->tree.clips ? front_open == back_open : !front_open || !back_open) return;
    const outline kept = {(front_open ? clv_winding_copy : clv_winding_reversed)(search->arena, piece),
                          {search->front_leaf, search->tree.clips ? search->model : back_leaf}};
    if (kept.winding) CLV_PUSH(search->arena, search->found, kept);
}

static void cut_from_behind(void *context, const clv_winding *piece, uint32_t front_leaf) {
    outline_search *search = context;
    search->front_leaf = front_leaf;
    cut_by_tree(&search->scratch, search->tree, search->node.children[CLV_BACK], piece,
                clv_scale(search->node.plane.normal, -1), (tree_visitor){keep_piece, search});
}

static void search_subtree(outline_search *search, int32_t at, const clv_cell *cell) {
    if (at < 0 || !cell->corner_count) return;
    const clv_mark mark = clv_arena_mark(&search->scratch);
    const any_node node = search->node = node_at(search->tree, at);
    clv_cell parts[2];
    const clv_winding *between = clv_cell_split(&search->scratch, cell, &node.plane, CLV_TOUCHING, parts);
    if (between && clv_dot(clv_area_vector(between->points, between->count), node.plane.normal) < 0)
        between = clv_winding_reversed(&search->scratch, between);
    cut_by_tree(&search->scratch, search->tree, node.children[CLV_FRONT], between, node.plane.normal,
                (tree_visitor){cut_from_behind, search});
    for (uint32_t side = 0; side < 2; side++) search_subtree(search, node.children[side], &parts[side]);
    clv_arena_rewind(&search->scratch, mark);
}

static clv_cell cell_around(clv_arena *arena, const clv_level *level, uint32_t model) {
    return clv_cell_of_box(
        arena, clv_bounds_padded(clv_widen_box(clv_level_model(level, model).bounds), HULL_MARGIN));
}

static outlines search_models(clv_arena *arena, const clv_level *level, uint32_t hull, uint32_t model_count) {
    outline_search search = {arena, .tree = {level, hull > 0}};
    for (; search.model < model_count; search.model++) {
        const clv_cell cell = cell_around(&search.scratch, level, search.model);
        search_subtree(&search, level->models.at[search.model].roots[hull], &cell);
    }
    clv_arena_retire(&search.scratch, arena);
    return search.found;
}

outlines find_hull(clv_arena *arena, const clv_level *level, uint32_t hull) {
    return search_models(arena, level, hull, level->clip_nodes.count ? level->models.count : 0);
}

outlines find_portals(clv_arena *arena, const clv_level *level) {
    if (!level->graph.leaf_clusters.count) return search_models(arena, level, 0, 1);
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
        const any_node node = node_at(tree, at);
        const bool behind = clv_height(&node.plane, clv_widen(point)) < 0;
        clv_cell parts[2];
        clv_cell_split(arena, &cell, &node.plane, CLV_TOUCHING, parts);
        cell = parts[behind];
        at = node.children[behind];
    }
    if (!cell.corner_count || !is_open(tree, (uint32_t)~at)) return false;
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
