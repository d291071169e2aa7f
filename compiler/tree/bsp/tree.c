#include "tree/bsp/tree.h"

#include "tree/csg/planes.h"

void clv_list_leaf(clv_arena *arena, clv_indices *leaves, const clv_tree_node *leaf) {
    if (!clv_lists_faces(leaf)) return;
    CLV_EACH (const uint32_t, listed, *leaves)
        if (*listed == leaf->number) return;
    CLV_PUSH(arena, *leaves, leaf->number);
}

const clv_tree_node *clv_tree_leaf_at(const clv_tree_node *node, const clv_plane *planes, clv_vec point) {
    while (!clv_is_leaf(node)) node = node->children[clv_height(&planes[node->plane], point) < 0];
    return node;
}

/* The side of a plane that a polygon faces, if it lies along that plane within the search's depth. Else
 * CLV_NONE. */
static uint32_t side_faced(const clv_leaf_search *search, const clv_plane *plane,
                           const clv_winding *polygon) {
    const double cosine = clv_dot(plane->normal, search->planes[search->plane].normal);
    if (fabs(cosine) <= CLV_SHALLOW_COSINE) return CLV_NONE;
    const clv_interval heights = clv_winding_heights(polygon, plane);
    return heights.low < search->depth && heights.high > -search->depth ? cosine < 0 : CLV_NONE;
}

bool clv_tree_visit_bordering(const clv_leaf_search *search, clv_tree_node *node,
                              const clv_winding *polygon) {
    while (!clv_is_leaf(node)) {
        const clv_plane *plane = &search->planes[node->plane];
        const clv_winding *parts[2] = {NULL, NULL};
        if (node->plane == (search->plane & ~1u)) {
            parts[search->plane & 1] = polygon;
        } else {
            const clv_plane knife = clv_plane_crossing(plane, &search->planes[search->plane]);
            clv_winding_split(search->scratch, polygon, &knife, CLV_ROUNDING, parts);
        }
        const uint32_t faced = side_faced(search, plane, polygon);
        if (faced != CLV_NONE) parts[faced] = polygon;
        const uint32_t side = parts[CLV_BACK] != NULL;
        if (side && parts[CLV_FRONT] &&
            clv_tree_visit_bordering(search, node->children[CLV_FRONT], parts[CLV_FRONT]))
            return true;
        polygon = parts[side];
        node = node->children[side];
        if (!polygon) return false;
    }
    return search->visit(search->user, node);
}

bool clv_tree_visit_before(const clv_leaf_search *search, clv_tree_node *node, const clv_winding *polygon) {
    if (clv_tree_visit_bordering(search, node->children[search->plane & 1], polygon)) return true;
    for (; node->parent; node = node->parent) {
        const uint32_t side = side_faced(search, &search->planes[node->parent->plane], polygon);
        clv_tree_node *beyond = side == CLV_NONE ? node : node->parent->children[side];
        if (beyond != node && clv_tree_visit_bordering(search, beyond, polygon)) return true;
    }
    return false;
}

void clv_tree_list_nodes(clv_arena *arena, clv_tree_node *node, bool (*is_wanted)(const clv_tree_node *),
                         clv_tree_nodes *nodes) {
    if (clv_is_leaf(node)) return;
    if (is_wanted(node)) CLV_PUSH(arena, *nodes, node);
    clv_tree_list_nodes(arena, node->children[CLV_FRONT], is_wanted, nodes);
    clv_tree_list_nodes(arena, node->children[CLV_BACK], is_wanted, nodes);
}

uint32_t clv_tree_count_nodes(const clv_tree_node *node) {
    return clv_is_leaf(node) ? 0
                             : 1 + clv_tree_count_nodes(node->children[CLV_FRONT]) +
                                   clv_tree_count_nodes(node->children[CLV_BACK]);
}
