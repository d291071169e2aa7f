#include "tree/bsp/clusters.h"

typedef struct {
    clv_arena *arena;
    clv_indices *leaf_clusters;
    uint32_t count;
} numbering;

static clv_brush_kind weakest_kind(const clv_tree_node *node) {
    if (clv_is_leaf(node)) return node->kind;
    const clv_brush_kind front = weakest_kind(node->children[CLV_FRONT]),
                         back = weakest_kind(node->children[CLV_BACK]);
    return front > back ? front : back;
}

static void list_leaves(const numbering *clusters, const clv_tree_node *node, uint32_t cluster) {
    if (!clv_is_leaf(node)) {
        list_leaves(clusters, node->children[CLV_FRONT], cluster);
        list_leaves(clusters, node->children[CLV_BACK], cluster);
    } else if (node->number != CLV_NONE) {
        CLV_PUSH(clusters->arena, *clusters->leaf_clusters, clv_is_opaque(node->kind) ? CLV_NONE : cluster);
    }
}

static void number_under(numbering *clusters, clv_tree_node *node) {
    if (node->structural) {
        number_under(clusters, node->children[CLV_FRONT]);
        number_under(clusters, node->children[CLV_BACK]);
    } else {
        node->kind = weakest_kind(node);
        const uint32_t cluster = clv_is_opaque(node->kind) ? CLV_NONE : clusters->count++;
        list_leaves(clusters, node, cluster);
        node->number = cluster;
    }
}

void clv_number_clusters(clv_arena *arena, clv_tree_node *root, clv_indices *leaf_clusters) {
    number_under(&(numbering){arena, leaf_clusters, 0}, root);
}
