#include "level/collision.h"

#include "base/error.h"

bool clv_collision_add(clv_level *level, clv_arena *scratch, const clv_polyhedron *solid, clv_brush brush) {
    clv_collision *collision = &level->collision;
    const clv_mark mark = clv_arena_mark(scratch);
    clv_planes planes = {0};
    if (!clv_polyhedron_bevelled(scratch, solid, &planes)) return false;
    brush.bounds = clv_narrow_bounds(solid->cell.bounds);
    brush.sides = (clv_range){collision->sides.count, planes.count};
    CLV_EACH (const clv_plane, plane, planes)
        CLV_PUSH(&level->arena, collision->sides,
                 (clv_brush_side){clv_narrow(plane->normal), (float)plane->dist, CLV_NONE});
    clv_arena_rewind(scratch, mark);
    return CLV_PUSH(&level->arena, collision->brushes, brush) && !level->arena.exhausted;
}

/* Which brush lies in which leaf: the leaf's place in the high half, the brush in the low. */
typedef struct {
    clv_level *level;
    clv_arena arena, scratch;
    CLV_ARRAY(uint64_t) pairs;
} placer;

static void pair(placer *place, uint32_t leaf, uint32_t brush) {
    CLV_PUSH(&place->arena, place->pairs, (uint64_t)leaf << 32 | brush);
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

/* Turns the pairs into the level's lists, and frees the placer. */
static bool finish(placer *place) {
    clv_level *level = place->level;
    clv_collision *collision = &level->collision;
    collision->leaves.at = CLV_ZEROED(&level->arena, clv_leaf_solids, 2 * (size_t)level->nodes.count);
    if (collision->leaves.at && CLV_RESERVE(&level->arena, collision->members, place->pairs.count) &&
        clv_sort_keys(&place->scratch, place->pairs.at, place->pairs.count)) {
        collision->leaves.count = 2 * level->nodes.count;
        CLV_EACH (const uint64_t, key, place->pairs) {
            clv_range *brushes = &collision->leaves.at[*key >> 32].brushes;
            if (!brushes->count++) brushes->first = collision->members.count;
            collision->members.at[collision->members.count++] = (uint32_t)*key;
        }
    }
    clv_arena_retire(&place->arena, &level->arena);
    clv_arena_retire(&place->scratch, &level->arena);
    return !level->arena.exhausted;
}

bool clv_collision_index(clv_level *level, const clv_cell *const *shapes) {
    placer place = {.level = level};
    for (uint32_t i = 0; i < level->collision.brushes.count; i++) {
        const int32_t root = level->models.at[level->collision.brushes.at[i].model].roots[0];
        if (root >= 0) place_brush(&place, i, shapes[i], (uint32_t)root);
    }
    return finish(&place);
}

static void add_leaf_brush(placer *place, uint32_t model, uint32_t contents, const clv_cell *cell,
                           uint32_t leaf) {
    clv_arena shape = {0};
    clv_polyhedron solid;
    if (clv_polyhedron_build(&shape, &place->scratch, cell->planes, cell->plane_count, &solid) ==
            CLV_SHAPE_SOUND &&
        clv_collision_add(place->level, &place->scratch, &solid,
                          (clv_brush){.contents = contents, .model = model, .element = CLV_NONE}))
        pair(place, leaf, place->level->collision.brushes.count - 1);
    clv_arena_retire(&shape, &place->arena);
}

static void add_leaf_brushes(placer *place, uint32_t model, const clv_cell *cell, uint32_t at) {
    const clv_node *node = &place->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(place->level, node->plane);
    const clv_mark mark = clv_arena_mark(&place->scratch);
    clv_cell parts[2];
    clv_cell_split(&place->scratch, cell, &plane, CLV_TOUCHING, parts);
    for (uint32_t side = 0; side < 2; side++) {
        const int32_t child = node->children[side];
        if (!parts[side].corner_count) continue;
        if (child >= 0)
            add_leaf_brushes(place, model, &parts[side], (uint32_t)child);
        else if (place->level->leaves.at[~child].contents != CLV_EMPTY)
            add_leaf_brush(place, model, place->level->leaves.at[~child].contents, &parts[side],
                           2 * at + side);
    }
    clv_arena_rewind(&place->scratch, mark);
}

bool clv_derive_collision(clv_level *level, clv_error *error) {
    placer place = {.level = level};
    if (!level->collision.leaves.count) {
        level->collision_derived = true;
        const clv_cell everything =
            clv_cell_of_box(&place.arena, clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT));
        for (uint32_t model = 0; model < level->models.count; model++) {
            const int32_t root = level->models.at[model].roots[0];
            if (root >= 0) add_leaf_brushes(&place, model, &everything, (uint32_t)root);
        }
        finish(&place);
    }
    return !level->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}
