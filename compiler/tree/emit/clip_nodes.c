#include "tree/emit/clip_nodes.h"

#include "tree/emit/plane_table.h"

/* Returns the child code. There must be room for the nodes. */
static int32_t flatten(const clv_tree_node *node, const clv_plane *planes, clv_clip_tree *tree) {
    if (clv_is_leaf(node)) return clv_is_opaque(node->kind) ? CLV_HULL_SOLID : CLV_HULL_EMPTY;
    const uint32_t index = tree->count++;
    const int32_t front = flatten(node->children[CLV_FRONT], planes, tree),
                  back = flatten(node->children[CLV_BACK], planes, tree);
    tree->at[index] = (clv_clip_split){clv_level_plane_of(planes[node->plane & ~1u]), {front, back}};
    return (int32_t)index;
}

clv_clip_tree clv_flatten_tree(clv_arena *arena, const clv_tree_node *root, const clv_plane *planes) {
    clv_clip_tree tree = {0};
    if (CLV_RESERVE(arena, tree, clv_tree_count_nodes(root)) && tree.at) flatten(root, planes, &tree);
    return tree;
}

/* Their planes come last, as in BSP29 faces can name only the first 32768. */
bool clv_emit_clip_hulls(clv_level *level, const clv_clip_tree *trees) {
    const uint32_t models = level->models.count, count = (level->hulls->count - 1) * models;
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) total += trees[i].count;
    if (!CLV_RESERVE(&level->arena, level->clip_nodes, total)) return false;
    clv_arena scratch = {0};
    clv_plane_table planes = clv_plane_table_of(level, &scratch);
    for (uint32_t i = 0; i < count; i++) {
        const int32_t root = (int32_t)level->clip_nodes.count;
        level->models.at[i % models].roots[1 + i / models] = root;
        CLV_EACH (const clv_clip_split, split, trees[i]) {
            clv_clip_node *node = &level->clip_nodes.at[level->clip_nodes.count++];
            node->plane = clv_emit_plane(&planes, split->plane);
            for (uint32_t side = 0; side < 2; side++)
                node->children[side] = split->children[side] + (split->children[side] < 0 ? 0 : root);
        }
    }
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}
