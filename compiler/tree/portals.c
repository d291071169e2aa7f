/* Each node's section is cut by the subtree in front of it, and each piece by the subtree behind. */
#include "tree/portals.h"

typedef struct {
    clv_arena *arena, scratch;
    const clv_plane *planes;
    clv_tree_portals *portals;
    const clv_tree_node *owner; /* of the section being cut */
} finder;

/* `front` is CLV_NONE until the piece has found its cell on that side. */
static void cut_piece(finder *find, const clv_tree_node *node, const clv_winding *piece, uint32_t front) {
    while (node->section) {
        const clv_winding *parts[2];
        clv_winding_split(&find->scratch, piece, &find->planes[node->plane], CLV_ROUNDING, parts);
        const uint32_t side = parts[CLV_BACK] != NULL;
        if (side && parts[CLV_FRONT]) cut_piece(find, node->children[CLV_FRONT], parts[CLV_FRONT], front);
        piece = parts[side];
        node = node->children[side];
        if (!piece) return;
    }
    if (node->number == CLV_NONE) return;
    if (front == CLV_NONE) {
        cut_piece(find, find->owner->children[CLV_BACK], piece, node->number);
    } else {
        const clv_tree_portal portal = {
            clv_winding_copy(find->arena, piece), find->owner->plane, {front, node->number}};
        if (portal.winding) CLV_PUSH(find->arena, *find->portals, portal);
    }
}

static bool is_shut(const clv_tree_node *node) {
    return !node->section && node->number == CLV_NONE;
}

static void cut_sections(finder *find, const clv_tree_node *node) {
    if (!node->section) return;
    if (!is_shut(node->children[CLV_FRONT]) && !is_shut(node->children[CLV_BACK])) {
        find->owner = node;
        cut_piece(find, node->children[CLV_FRONT], node->section, CLV_NONE);
        clv_arena_rewind(&find->scratch, (clv_mark){0});
    }
    cut_sections(find, node->children[CLV_FRONT]);
    cut_sections(find, node->children[CLV_BACK]);
}

bool clv_find_portals(clv_arena *arena, const clv_tree_node *root, const clv_plane *planes,
                      clv_tree_portals *portals) {
    finder find = {.arena = arena, .planes = planes, .portals = portals};
    cut_sections(&find, root);
    clv_arena_retire(&find.scratch, arena);
    return !arena->exhausted;
}
