#include "leaves/leaf_cells.h"

#include "level/level.h"

/* More than the largest box grows a brush by. */
#define MARGIN 96.0

/* Clip hulls may share subtrees, so the file's tree is unfolded into one that has a place for each node. */
typedef struct branch {
    struct branch *children[2]; /* NULL in a leaf */
    clv_plane plane;
    const clv_winding *section;
    uint32_t leaf_cell;
} branch;

typedef struct {
    const clv_level *level;
    uint32_t hull;
    bool for_bodies;
    clv_arena *arena, scratch;
    clv_leaf_cells *space;
} cell_builder;

static clv_clip_node node_of(const clv_level *level, uint32_t hull, int32_t at) {
    if (hull) return level->clip_nodes.at[at];
    const clv_node *node = &level->nodes.at[at];
    return (clv_clip_node){node->plane, {node->children[0], node->children[1]}};
}

static uint32_t contents_of(const clv_level *level, uint32_t hull, int32_t child) {
    /* A Quake 3 leaf that is in no cluster stops sight, even where bodies go through it. */
    if (level->dialect == CLV_DIALECT_QUAKE3 && level->leaves.at[~child].cluster == CLV_NONE)
        return CLV_SOLID;
    if (!hull) return level->leaves.at[~child].contents;
    return child == CLV_HULL_SOLID ? CLV_SOLID : CLV_EMPTY;
}

uint32_t clv_hull_contents_at(const clv_level *level, uint32_t model, uint32_t hull, clv_vec point) {
    int32_t at = level->models.at[model].roots[hull];
    while (at >= 0) {
        const clv_clip_node node = node_of(level, hull, at);
        const clv_plane plane = clv_node_plane(level, node.plane);
        at = node.children[clv_height(&plane, point) < 0];
    }
    return contents_of(level, hull, at);
}

static branch *unfold(cell_builder *build, int32_t at, const clv_cell *cell) {
    branch *made = CLV_ZEROED(build->arena, branch, 1);
    if (!made || build->arena->exhausted) return NULL;
    while (at >= 0) {
        const clv_clip_node node = node_of(build->level, build->hull, at);
        clv_cell parts[2];
        made->plane = clv_node_plane(build->level, node.plane);
        made->section = clv_cell_split(build->arena, cell, &made->plane, CLV_THINNEST_LEAF, parts);
        if (made->section) {
            for (uint32_t side = 0; side < 2; side++)
                made->children[side] = unfold(build, node.children[side], &parts[side]);
            return made;
        }
        at = node.children[!parts[CLV_FRONT].corner_count];
    }
    const uint32_t contents = build->for_bodies ? build->level->leaves.at[~at].contents
                                                : contents_of(build->level, build->hull, at);
    made->leaf_cell = build->space->cells.count;
    CLV_PUSH(build->arena, build->space->cells,
             (clv_leaf_cell){*cell, build->hull ? 0 : (uint32_t)~at, contents});
    return made;
}

static void add_border(cell_builder *build, const branch *owner, const clv_winding *piece, uint32_t front,
                       uint32_t back) {
    const clv_leaf_cell *cells = build->space->cells.at;
    if (clv_is_open(cells[front].contents))
        CLV_PUSH(build->arena, build->space->borders,
                 (clv_border){clv_winding_copy(build->arena, piece), owner->plane, {front, back}});
    else if (clv_is_open(cells[back].contents))
        CLV_PUSH(
            build->arena, build->space->borders,
            (clv_border){clv_winding_reversed(build->arena, piece), clv_flip(owner->plane), {back, front}});
}

/* Sends a piece of the owner's section down the front subtree, and each piece of that down the back. */
static void push_down(cell_builder *build, const branch *owner, const branch *at, const clv_winding *piece,
                      uint32_t front) {
    if (at->section) {
        const clv_winding *parts[2];
        clv_winding_split(&build->scratch, piece, &at->plane, CLV_ROUNDING, parts);
        for (uint32_t side = 0; side < 2; side++)
            if (parts[side]) push_down(build, owner, at->children[side], parts[side], front);
    } else if (front == CLV_NONE) {
        push_down(build, owner, owner->children[CLV_BACK], piece, at->leaf_cell);
    } else {
        add_border(build, owner, piece, front, at->leaf_cell);
    }
}

static void find_borders(cell_builder *build, const branch *at) {
    if (!at->section) return;
    push_down(build, at, at->children[CLV_FRONT], at->section, CLV_NONE);
    clv_arena_rewind(&build->scratch, (clv_mark){0});
    for (uint32_t side = 0; side < 2; side++) find_borders(build, at->children[side]);
}

clv_cell clv_cell_around_model(clv_arena *arena, const clv_level *level, uint32_t model) {
    const clv_box box = clv_level_model(level, model).bounds;
    const clv_bounds bounds = clv_bounds_of((clv_vec[]){clv_widen(box.min), clv_widen(box.max)}, 2);
    return clv_cell_of_box(arena, clv_bounds_padded(bounds, MARGIN));
}

static bool build_cells(cell_builder build, uint32_t model) {
    *build.space = (clv_leaf_cells){0};
    const clv_cell whole = clv_cell_around_model(build.arena, build.level, model);
    const branch *root = unfold(&build, build.level->models.at[model].roots[build.hull], &whole);
    if (root && !build.arena->exhausted) find_borders(&build, root);
    clv_arena_retire(&build.scratch, build.arena);
    return !build.arena->exhausted;
}

bool clv_leaf_cells_build(clv_arena *arena, const clv_level *level, uint32_t model, uint32_t hull,
                          clv_leaf_cells *space) {
    return build_cells((cell_builder){level, hull, .arena = arena, .space = space}, model);
}

bool clv_leaf_cells_for_bodies(clv_arena *arena, const clv_level *level, clv_leaf_cells *space) {
    return build_cells((cell_builder){level, .for_bodies = true, .arena = arena, .space = space}, 0);
}
