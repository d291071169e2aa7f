/* Portal generation. Each node's section is clipped down the subtree on one side of it, and each piece down
 * the other. No portals are kept on the leaves meanwhile, as in qbsp, so nodes run in parallel. */
#include "tree/bsp/portals.h"

enum { SECTIONS_PER_TASK = 256 };

typedef struct {
    const clv_portal_search *search;
    const clv_bounds *space;
    clv_tree_nodes owners;
} sections;

typedef struct {
    const clv_portal_search *search;
    clv_batch *batch;
    const clv_tree_node *owner; /* of the section being cut */
    uint32_t first;             /* the side that it goes down first */
} section_cutter;

/* Rounding can make one plane of two. */
static bool lies_in(const clv_winding *polygon, const clv_plane *plane, const clv_plane *own) {
    if (fabs(clv_dot(plane->normal, own->normal)) < CLV_SHALLOW_COSINE) return false;
    const clv_interval heights = clv_winding_heights(polygon, plane);
    return heights.high <= CLV_ROUNDING && heights.low >= -CLV_ROUNDING;
}

/* The polygon in which a node's plane crosses its cell, or NULL. */
static const clv_winding *section_of(const sections *all, const clv_tree_node *node, clv_arena *arena) {
    if (node->section) return node->section;
    const clv_plane *planes = all->search->planes, *own = &planes[node->plane];
    const clv_winding *section = clv_winding_across(arena, own, all->space);
    for (; section && node->parent; node = node->parent) {
        const clv_plane *limit = &planes[node->parent->plane | (node == node->parent->children[CLV_FRONT])];
        if (lies_in(section, limit, own)) return NULL;
        section = clv_winding_behind(arena, section, limit, CLV_ROUNDING);
    }
    return section;
}

static bool is_cell(const clv_portal_search *search, const clv_tree_node *node) {
    return search->kind == CLV_OPENINGS ? !node->structural : clv_is_leaf(node);
}

/* `found` is NULL until the piece has found its cell on the first side. */
static void cut_piece(const section_cutter *cut, clv_tree_node *node, const clv_winding *piece,
                      clv_tree_node *found) {
    const clv_portal_search *search = cut->search;
    const uint32_t now = found ? !cut->first : cut->first;
    const clv_plane *facing = &search->planes[cut->owner->plane | now];
    while (!is_cell(search, node)) {
        const clv_plane *plane = &search->planes[node->plane];
        const clv_winding *parts[2];
        clv_winding_split(&cut->batch->scratch, piece, plane, CLV_ROUNDING, parts);
        uint32_t side = parts[CLV_BACK] != NULL;
        if (side && parts[CLV_FRONT]) cut_piece(cut, node->children[CLV_FRONT], parts[CLV_FRONT], found);
        piece = parts[side];
        if (!piece) return;
        if (!parts[CLV_FRONT] && lies_in(piece, plane, facing))
            side = clv_dot(plane->normal, facing->normal) < 0;
        node = node->children[side];
    }
    if (search->kind != CLV_WALLS && node->number == CLV_NONE) return;
    if (!found) {
        cut_piece(cut, cut->owner->children[!now], piece, node);
    } else if (search->kind != CLV_WALLS || clv_lists_faces(found) != clv_lists_faces(node)) {
        const clv_tree_portal portal = {piece, cut->owner->plane, {now ? found : node, now ? node : found}};
        search->visit(search->user, &portal, cut->batch);
    }
}

static bool is_shut(const clv_tree_node *node) {
    return !node->structural && node->number == CLV_NONE;
}

static bool may_have_openings(const clv_tree_node *node) {
    return node->structural && !is_shut(node->children[CLV_FRONT]) && !is_shut(node->children[CLV_BACK]);
}

static bool may_have_passages(const clv_tree_node *node) {
    const clv_tree_node *front = node->children[CLV_FRONT], *back = node->children[CLV_BACK];
    return !(clv_is_leaf(front) && front->number == CLV_NONE) &&
           !(clv_is_leaf(back) && back->number == CLV_NONE);
}

static bool may_have_walls(const clv_tree_node *node) {
    const clv_tree_node *front = node->children[CLV_FRONT], *back = node->children[CLV_BACK];
    return !clv_is_leaf(front) || !clv_is_leaf(back) || clv_lists_faces(front) != clv_lists_faces(back);
}

/* A side that is one cell goes first, so that the other is searched once. */
static void cut_section(const void *user, uint32_t index, clv_batch *batch) {
    const sections *all = user;
    const clv_tree_node *owner = all->owners.at[index];
    const clv_winding *section = section_of(all, owner, &batch->scratch);
    const section_cutter cut = {all->search, batch, owner, is_cell(all->search, owner->children[CLV_BACK])};
    if (section) cut_piece(&cut, owner->children[cut.first], section, NULL);
}

clv_results clv_visit_portals(clv_arena *arena, clv_tree_node *root, const clv_portal_search *search) {
    clv_arena scratch = {0};
    sections all = {.search = search, .space = &root->bounds};
    static bool (*const may_have[])(const clv_tree_node *) = {
        [CLV_OPENINGS] = may_have_openings, [CLV_PASSAGES] = may_have_passages, [CLV_WALLS] = may_have_walls};
    clv_tree_list_nodes(&scratch, root, may_have[search->kind], &all.owners);
    const clv_results results = clv_run_loop(
        arena, &(clv_loop){all.owners.count, SECTIONS_PER_TASK, cut_section, &all, search->result_size});
    clv_arena_retire(&scratch, arena);
    return results;
}

static void keep_portal(const void *user, const clv_tree_portal *portal, clv_batch *batch) {
    (void)user;
    const clv_brush_kind front = portal->cells[CLV_FRONT]->kind, back = portal->cells[CLV_BACK]->kind;
    if ((front == CLV_BRUSH_VISBLOCKER && back > front) || (back == CLV_BRUSH_VISBLOCKER && front > back))
        return;
    clv_tree_portal kept = *portal;
    kept.winding = clv_winding_copy(&batch->arena, portal->winding);
    CLV_YIELD(batch, kept);
}

bool clv_find_portals(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                      clv_tree_portals *portals) {
    const clv_results found = clv_visit_portals(
        arena, root, &(clv_portal_search){CLV_OPENINGS, planes, keep_portal, NULL, sizeof *portals->at});
    *portals = (clv_tree_portals){found.at, found.count, found.count};
    return !arena->exhausted;
}
