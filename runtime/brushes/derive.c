#include "brushes/derive.h"

#include "base/error.h"
#include "brushes/bevelled.h"
#include "brushes/clearance.h"

typedef struct {
    clv_level *level;
    clv_arena scratch;
    uint32_t model;
    bool too_many_sides;
} leaf_walk;

static void add_leaf_brush(leaf_walk *walk, uint32_t contents, const clv_cell *cell) {
    clv_arena shape = {0};
    clv_polyhedron solid;
    if (clv_polyhedron_build(&shape, &walk->scratch, cell->planes, cell->plane_count, &solid) ==
        CLV_SHAPE_SOUND)
        clv_collision_add(walk->level, &walk->scratch, &solid,
                          (clv_brush){.contents = contents, .model = walk->model, .element = CLV_NONE});
    clv_arena_retire(&shape, &walk->scratch);
}

static void add_leaf_brushes(leaf_walk *walk, const clv_cell *cell, int32_t at) {
    const clv_node *node = &walk->level->nodes.at[at];
    const clv_plane plane = clv_node_plane(walk->level, node->plane);
    const clv_mark mark = clv_arena_mark(&walk->scratch);
    clv_cell parts[2];
    clv_cell_split(&walk->scratch, cell, &plane, CLV_TOUCHING, parts);
    for (uint32_t side = 0; side < 2; side++) {
        const int32_t child = node->children[side];
        walk->too_many_sides |= parts[side].plane_count > CLV_MAX_LEAF_SIDES;
        if (!parts[side].corner_count || walk->too_many_sides) continue;
        if (child >= 0)
            add_leaf_brushes(walk, &parts[side], child);
        else if (walk->level->leaves.at[~child].contents != CLV_EMPTY)
            add_leaf_brush(walk, walk->level->leaves.at[~child].contents, &parts[side]);
    }
    clv_arena_rewind(&walk->scratch, mark);
}

/* False where a leaf has too many sides. */
static bool make_leaf_brushes(clv_level *level) {
    leaf_walk walk = {.level = level};
    const clv_cell everything =
        clv_cell_of_box(&walk.scratch, clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT));
    for (; walk.model < level->models.count; walk.model++) {
        const int32_t root = level->models.at[walk.model].roots[0];
        if (root >= 0) add_leaf_brushes(&walk, &everything, root);
    }
    clv_arena_retire(&walk.scratch, &level->arena);
    return !walk.too_many_sides;
}

/* A brush with no volume stops nothing. */
static void add_plane_brush(clv_level *level, clv_arena *shape, clv_arena *scratch,
                            const clv_plane_brush *brush) {
    const clv_brush_plane *sides = level->brush_planes.at + brush->sides.first;
    clv_plane *planes = CLV_ALLOC(shape, clv_plane, brush->sides.count);
    if (!planes) return;
    for (uint32_t i = 0; i < brush->sides.count; i++) planes[i] = clv_node_plane(level, sides[i].plane);
    clv_polyhedron solid;
    if (clv_polyhedron_build(shape, scratch, planes, brush->sides.count, &solid) != CLV_SHAPE_SOUND ||
        !clv_collision_add(
            level, scratch, &solid,
            (clv_brush){.contents = brush->contents, .model = brush->model, .element = CLV_NONE}))
        return;
    clv_indices *materials = &level->collision.side_materials;
    for (uint32_t i = 0; i < brush->sides.count; i++)
        if (solid.sides[i]) CLV_PUSH(&level->arena, *materials, sides[i].material);
    while (materials->count < level->collision.sides.count && CLV_PUSH(&level->arena, *materials, CLV_NONE)) {
    }
}

/* False where one has too many sides. */
static bool make_plane_brushes(clv_level *level) {
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes)
        if (brush->sides.count > CLV_MAX_LEAF_SIDES) return false;
    clv_arena shape = {0}, scratch = {0};
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes) {
        const clv_mark mark = clv_arena_mark(&shape);
        if (brush->contents != CLV_EMPTY && brush->sides.count)
            add_plane_brush(level, &shape, &scratch, brush);
        clv_arena_rewind(&shape, mark);
    }
    clv_arena_retire(&shape, &level->arena);
    clv_arena_retire(&scratch, &level->arena);
    return true;
}

bool clv_derive_brushes(clv_level *level, clv_error *error) {
    level->collision_derived = !level->collision.leaves.count;
    if (level->collision_derived &&
        !(level->solid_by_brushes ? make_plane_brushes : make_leaf_brushes)(level))
        return CLV_BAD_INPUT(error, level->name, 0, "%s has more than the limit of %d sides",
                             level->solid_by_brushes ? "a brush" : "a part of its tree", CLV_MAX_LEAF_SIDES);
    if (!level->arena.exhausted) clv_index_collision(level);
    return !level->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}

bool clv_derive_collision(clv_level *level, clv_error *error) {
    if (!clv_derive_brushes(level, error)) return false;
    clv_find_clearances(level);
    return !level->arena.exhausted || CLV_OUT_OF_MEMORY(error, level->name);
}
