#include "tree/emit/leaf_solids.h"

/* What lies in which leaf: the leaf's place in the high half, the brush or triangle in the low. */
typedef struct {
    clv_level *level;
    clv_collision *lists;
    clv_arena arena, scratch;
    CLV_ARRAY(uint64_t) pairs;
} placer;

static void pair(placer *place, uint32_t leaf, uint32_t member) {
    CLV_PUSH(&place->arena, place->pairs, (uint64_t)leaf << 32 | member);
}

static void place_brush(placer *place, uint32_t brush, const clv_cell *shape, uint32_t at) {
    const clv_node *node = &place->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(place->level, node->plane);
    const clv_mark mark = clv_arena_mark(&place->scratch);
    clv_cell parts[2];
    clv_cell_split(&place->scratch, shape, &plane, CLV_TOUCHING, parts);
    for (uint32_t side = 0; side < 2; side++) {
        if (!parts[side].corner_count) continue;
        if (node->children[side] >= 0)
            place_brush(place, brush, &parts[side], (uint32_t)node->children[side]);
        else
            pair(place, 2 * at + side, brush);
    }
    clv_arena_rewind(&place->scratch, mark);
}

/* A triangle that lies in a node's plane, or reaches it, is on both sides. */
static void place_triangle(placer *place, uint32_t triangle, const clv_winding *part, uint32_t at) {
    const clv_node *node = &place->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(place->level, node->plane);
    for (uint32_t side = 0; side < 2; side++) {
        const clv_mark mark = clv_arena_mark(&place->scratch);
        clv_plane limit = side == CLV_FRONT ? clv_flip(plane) : plane;
        limit.dist += CLV_TOUCHING;
        const clv_winding *within = clv_winding_behind(&place->scratch, part, &limit, CLV_ROUNDING);
        if (within && node->children[side] >= 0)
            place_triangle(place, triangle, within, (uint32_t)node->children[side]);
        else if (within)
            pair(place, 2 * at + side, triangle);
        clv_arena_rewind(&place->scratch, mark);
    }
}

static void place_triangles(placer *place) {
    const clv_level *level = place->level;
    clv_winding *whole = clv_winding_new(&place->arena, 3);
    for (uint32_t i = 0; whole && i < place->lists->triangles.count; i++) {
        const clv_triangle *triangle = &place->lists->triangles.at[i];
        const int32_t root = level->models.at[clv_model_of_face(level, triangle->face)].roots[0];
        for (whole->count = 0; whole->count < 3; whole->count++)
            whole->points[whole->count] = clv_widen(triangle->corners[whole->count]);
        if (root >= 0) place_triangle(place, i, whole, (uint32_t)root);
    }
}

/* Moves the pairs into the leaves' lists of brushes, or of triangles. */
static void list_pairs(placer *place, bool are_triangles) {
    clv_level *level = place->level;
    clv_collision *collision = place->lists;
    if (!collision->leaves.count)
        collision->leaves.at = CLV_ZEROED(&level->arena, clv_leaf_solids, 2 * (size_t)level->nodes.count);
    if (collision->leaves.at && CLV_RESERVE(&level->arena, collision->members, place->pairs.count) &&
        clv_sort_keys(&place->scratch, place->pairs.at, place->pairs.count)) {
        collision->leaves.count = 2 * level->nodes.count;
        CLV_EACH (const uint64_t, key, place->pairs) {
            clv_leaf_solids *leaf = &collision->leaves.at[*key >> 32];
            clv_range *list = are_triangles ? &leaf->triangles : &leaf->brushes;
            if (!list->count++) list->first = collision->members.count;
            collision->members.at[collision->members.count++] = (uint32_t)*key;
        }
    }
    place->pairs.count = 0;
}

void clv_list_leaf_solids(clv_level *level, const clv_brush_shapes *shapes, clv_collision *lists) {
    placer place = {.level = level, .lists = lists};
    for (uint32_t i = 0; i < shapes->count; i++) {
        const int32_t root = level->models.at[shapes->at[i].model].roots[0];
        if (root >= 0) place_brush(&place, i, shapes->at[i].cell, (uint32_t)root);
    }
    list_pairs(&place, false);
    place_triangles(&place);
    list_pairs(&place, true);
    clv_arena_retire(&place.arena, &level->arena);
    clv_arena_retire(&place.scratch, &level->arena);
}
