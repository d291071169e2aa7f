#include "tree/bsp/clusters.h"

typedef struct {
    clv_arena *arena;
    clv_indices *leaf_clusters;
    uint32_t count;
} numbering;

static bool lets_sight_through(const clv_tree_node *node) {
    if (clv_is_leaf(node)) return !clv_is_opaque(node->kind);
    return lets_sight_through(node->children[CLV_FRONT]) || lets_sight_through(node->children[CLV_BACK]);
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
    if (node->section) {
        number_under(clusters, node->children[CLV_FRONT]);
        number_under(clusters, node->children[CLV_BACK]);
    } else {
        const uint32_t cluster = lets_sight_through(node) ? clusters->count++ : CLV_NONE;
        list_leaves(clusters, node, cluster);
        node->number = cluster;
    }
}

void clv_number_clusters(clv_arena *arena, clv_tree_node *root, clv_indices *leaf_clusters) {
    number_under(&(numbering){arena, leaf_clusters, 0}, root);
}
