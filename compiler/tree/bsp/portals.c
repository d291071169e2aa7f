/* Portal generation. Each node's section is clipped down the subtree in front of it, and each piece down
 * the subtree behind. No portals are kept on the leaves meanwhile, as in qbsp, so nodes run in parallel. */
#include "tree/bsp/portals.h"

enum { SECTIONS_PER_TASK = 256 };

typedef struct {
    const clv_portal_search *search;
    clv_tree_nodes owners;
} sections;

typedef struct {
    const clv_portal_search *search;
    clv_batch *batch;
    const clv_tree_node *owner; /* of the section being cut */
} section_cutter;

/* `front` is CLV_NONE until the piece has found its cell on that side. */
static void cut_piece(section_cutter *find, const clv_tree_node *node, const clv_winding *piece,
                      uint32_t front) {
    while (node->section) {
        const clv_winding *parts[2];
        clv_winding_split(&find->batch->scratch, piece, &find->search->planes[node->plane], CLV_ROUNDING,
                          parts);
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
        const clv_tree_portal portal = {piece, find->owner->plane, {front, node->number}};
        find->search->visit(find->search->user, &portal, find->batch);
    }
}

static bool is_shut(const clv_tree_node *node) {
    return !node->section && node->number == CLV_NONE;
}

static bool may_have_portals(const clv_tree_node *node) {
    return node->section && !is_shut(node->children[CLV_FRONT]) && !is_shut(node->children[CLV_BACK]);
}

static void cut_section(const void *user, uint32_t index, clv_batch *batch) {
    const sections *all = user;
    const clv_tree_node *owner = all->owners.at[index];
    cut_piece(&(section_cutter){all->search, batch, owner}, owner->children[CLV_FRONT], owner->section,
              CLV_NONE);
}

clv_results clv_visit_portals(clv_arena *arena, clv_tree_node *root, const clv_portal_search *search) {
    clv_arena scratch = {0};
    sections all = {.search = search};
    clv_tree_list_nodes(&scratch, root, may_have_portals, &all.owners);
    const clv_results results = clv_run_loop(
        arena, &(clv_loop){all.owners.count, SECTIONS_PER_TASK, cut_section, &all, search->result_size});
    clv_arena_retire(&scratch, arena);
    return results;
}

static void keep_portal(const void *user, const clv_tree_portal *portal, clv_batch *batch) {
    (void)user;
    clv_tree_portal kept = *portal;
    kept.winding = clv_winding_copy(&batch->arena, portal->winding);
    CLV_YIELD(batch, kept);
}

bool clv_find_portals(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                      clv_tree_portals *portals) {
    const clv_results found =
        clv_visit_portals(arena, root, &(clv_portal_search){planes, keep_portal, NULL, sizeof *portals->at});
    *portals = (clv_tree_portals){found.at, found.count, found.count};
    return !arena->exhausted;
}
