/* Clip hulls: from their trees to a level's clip nodes. */
#ifndef CLV_EMIT_CLIP_NODES_H
#define CLV_EMIT_CLIP_NODES_H

#include "tree/bsp/tree.h"

/* As a clv_clip_node, with its own plane, and children counted within its own tree. */
typedef struct {
    clv_level_plane plane;
    int32_t children[2];
} clv_clip_split;

typedef CLV_ARRAY(clv_clip_split) clv_clip_tree;

/* All that a level needs of a clip hull's tree, which can then be freed. Check the arena. */
clv_clip_tree clv_flatten_tree(clv_arena *arena, const clv_tree_node *root, const clv_plane *planes);

/* `trees` has hull 1 of each of the level's models, then hull 2 of each, and so on. False when memory runs
 * out. */
bool clv_emit_clip_hulls(clv_level *level, const clv_clip_tree *trees);

#endif
