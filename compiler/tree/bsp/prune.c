#include "tree/bsp/prune.h"

/* Where there is no such node, the facet is buried, or only runs along an edge of its cell. */
static void rehome(clv_arena *arena, const clv_plane *planes, clv_tree_node *node, clv_facet stray) {
    while ((node = node->parent) != NULL) {
        const double cosine = clv_dot(planes[node->plane].normal, planes[stray.plane].normal);
        if (fabs(cosine) < CLV_SHALLOW_COSINE) continue;
        const clv_interval heights = clv_winding_heights(stray.winding, &planes[node->plane]);
        if (clv_max(heights.high, -heights.low) > CLV_WELD) continue;
        stray.plane = node->plane | (cosine < 0);
        CLV_PUSH(arena, node->facets, stray);
        return;
    }
}

/* Open leaves stay apart where the plane between them has faces or makes portals. */
static bool are_one_leaf(const clv_tree_node *node, clv_tree_purpose purpose) {
    const clv_tree_node *front = node->children[CLV_FRONT], *back = node->children[CLV_BACK];
    if (!clv_is_leaf(front) || !clv_is_leaf(back)) return false;
    if (clv_leaf_contents(front) != clv_leaf_contents(back) ||
        front->mixture.area_portal != back->mixture.area_portal)
        return false;
    if (clv_is_opaque(front->kind) && clv_is_opaque(back->kind)) return true;
    return purpose == CLV_FOR_HULL || (front->kind == back->kind && !node->structural && !node->facets.count);
}

void clv_prune(clv_arena *arena, const clv_plane *planes, clv_tree_node *node, clv_tree_purpose purpose) {
    if (!clv_is_leaf(node)) {
        clv_prune(arena, planes, node->children[CLV_FRONT], purpose);
        clv_prune(arena, planes, node->children[CLV_BACK], purpose);
        if (are_one_leaf(node, purpose))
            *node = (clv_tree_node){.parent = node->parent,
                                    .bounds = node->bounds,
                                    .facets = node->facets,
                                    .kind = node->children[CLV_FRONT]->kind,
                                    .mixture = node->children[CLV_FRONT]->mixture,
                                    .number = CLV_NONE};
    }
    uint32_t kept = 0;
    CLV_EACH (const clv_facet, facet, node->facets) {
        if (!clv_is_leaf(node) && (facet->plane & ~1u) == node->plane)
            node->facets.at[kept++] = *facet;
        else
            rehome(arena, planes, node, *facet);
    }
    node->facets.count = kept;
}
