#include "light/grid/grid_store.h"

#include <string.h>

enum {
    USUAL_SPACING = 32,
    MAX_POINTS = 1 << 24,
    WORTH_A_NODE = 256, /* points in solid, at a byte each; a node and its blocks take about as many */
};

/* Returns the number of points. The shape is sound only where that is within the limit. */
static double cover(clv_bounds bounds, clv_vec step, clv_grid_shape *shape) {
    clv_vec origin;
    double points = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double first = floor(bounds.min.at[axis] / step.at[axis]),
                     count = clv_max(ceil(bounds.max.at[axis] / step.at[axis]) - first, 1);
        origin.at[axis] = (first + 0.5) * step.at[axis];
        shape->size[axis] = (uint32_t)clv_min(count, MAX_POINTS);
        points *= count;
    }
    shape->origin = clv_narrow(origin);
    shape->step = clv_narrow(step);
    return points;
}

/* The world's own bounds may also hold brushes that lie far outside it. */
static clv_bounds open_bounds(const clv_level *level) {
    const clv_bounds world = clv_widen_box(clv_level_model(level, 0).bounds);
    clv_bounds open = clv_no_bounds();
    for (uint32_t i = 1; i <= clv_world_leaves(level); i++) {
        const clv_leaf *leaf = &level->leaves.at[i];
        if (leaf->contents == CLV_SOLID || leaf->contents == CLV_SKY) continue;
        clv_bounds_add(&open, clv_widen(leaf->bounds.min));
        clv_bounds_add(&open, clv_widen(leaf->bounds.max));
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        open.min.at[axis] = clv_max(open.min.at[axis], world.min.at[axis]);
        open.max.at[axis] = clv_min(open.max.at[axis], world.max.at[axis]);
        if (!(open.min.at[axis] < open.max.at[axis])) return world;
    }
    return open;
}

static clv_grid_shape shape_of(const clv_level *level, clv_context *context) {
    clv_bounds bounds = open_bounds(level);
    clv_vec step = clv_widen(context->options->light.grid_spacing);
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds.min.at[axis] = clv_clamp(bounds.min.at[axis], -CLV_WORLD_LIMIT, CLV_WORLD_LIMIT);
        bounds.max.at[axis] = clv_clamp(bounds.max.at[axis], -CLV_WORLD_LIMIT, CLV_WORLD_LIMIT);
        step.at[axis] = step.at[axis] > 0 ? clv_min(step.at[axis], CLV_WORLD_LIMIT) : USUAL_SPACING;
    }
    clv_grid_shape shape = {.root = CLV_GRID_MISSING};
    if (cover(bounds, step, &shape) <= MAX_POINTS) return shape;
    do
        for (uint32_t axis = 0; axis < 3; axis++) step.at[axis] = clv_min(2 * step.at[axis], CLV_WORLD_LIMIT);
    while (cover(bounds, step, &shape) > MAX_POINTS);
    clv_warn(context, (clv_place){0}, "ask for a wider spacing",
             "the light grid's points are (%g %g %g) apart, to stay within the limit of %d", step.x, step.y,
             step.z, MAX_POINTS);
    return shape;
}

clv_baked_grid *clv_plan_light_grid(clv_arena *arena, const clv_level *level, clv_context *context) {
    clv_baked_grid grid = {.shape = shape_of(level, context)};
    for (uint32_t axis = 0; axis < 3; axis++)
        grid.size[axis] = (grid.shape.size[axis] + CLV_BRICK_SIDE - 1) / CLV_BRICK_SIDE;
    grid.bricks = CLV_ZEROED(arena, clv_grid_brick, (size_t)grid.size[0] * grid.size[1] * grid.size[2]);
    return grid.bricks ? clv_duplicate(arena, &grid, sizeof grid) : NULL;
}

/* ---- the octree ---- */

typedef struct {
    clv_arena *arena;
    const clv_baked_grid *baked;
    clv_light_grid grid;
} octree_builder;

/* That of a box's lowest point. */
static const clv_grid_brick *brick_of(const clv_baked_grid *baked, const clv_grid_block *box) {
    const size_t x = box->low[0] / CLV_BRICK_SIDE, y = box->low[1] / CLV_BRICK_SIDE,
                 z = box->low[2] / CLV_BRICK_SIDE;
    return &baked->bricks[x + baked->size[0] * (y + baked->size[1] * z)];
}

/* The slots of one row along x, of a box within a brick. */
static const uint16_t *row_of(const clv_grid_brick *brick, const clv_grid_block *box, uint32_t y,
                              uint32_t z) {
    return brick->slots + clv_brick_index(box->low[0] % CLV_BRICK_SIDE, box->low[1] % CLV_BRICK_SIDE + y,
                                          box->low[2] % CLV_BRICK_SIDE + z);
}

static uint32_t count_solid(const clv_grid_brick *brick, const clv_grid_block *box) {
    uint32_t solid = 0;
    for (uint32_t z = 0; z < box->size[2]; z++)
        for (uint32_t y = 0; y < box->size[1]; y++) {
            const uint16_t *row = row_of(brick, box, y, z);
            for (uint32_t x = 0; x < box->size[0]; x++) solid += row[x] == CLV_SOLID_POINT;
        }
    return solid;
}

/* The grid has room for it. */
static void add_point(clv_light_grid *grid, const clv_grid_brick *brick, uint32_t slot) {
    if (slot == CLV_SOLID_POINT) {
        grid->points.at[grid->points.count++] = (clv_range){CLV_NONE, 0};
        return;
    }
    const clv_grid_sample *sample = &brick->samples[slot];
    grid->points.at[grid->points.count++] = (clv_range){grid->layers.count, sample->style_count};
    for (uint32_t i = 0; i < sample->style_count; i++) {
        clv_grid_direction *direction = &grid->directions.at[grid->directions.count++];
        memcpy(direction->toward, sample->toward[i], sizeof direction->toward);
        direction->check = clv_grid_check(sample->layers[i]);
        grid->layers.at[grid->layers.count++] = sample->layers[i];
    }
}

/* Returns the number of points in the blocks, which get none yet. */
static size_t number_points(clv_light_grid *grid) {
    size_t count = 0;
    CLV_EACH (clv_grid_block, block, grid->blocks) {
        block->first_point = (uint32_t)count;
        count += (size_t)block->size[0] * block->size[1] * block->size[2];
    }
    return count;
}

static void fill_block(clv_light_grid *grid, const clv_grid_brick *brick, const clv_grid_block *box) {
    for (uint32_t z = 0; z < box->size[2]; z++)
        for (uint32_t y = 0; y < box->size[1]; y++) {
            const uint16_t *row = row_of(brick, box, y, z);
            for (uint32_t x = 0; x < box->size[0]; x++) add_point(grid, brick, row[x]);
        }
}

static uint32_t add_cell(octree_builder *build, clv_grid_block box);

/* Cuts between bricks while the box has several, and then in half. */
static uint32_t add_node(octree_builder *build, clv_grid_block box, uint32_t unit) {
    clv_grid_node node;
    uint32_t lower[3];
    bool is_empty = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        lower[axis] = (box.size[axis] + unit - 1) / unit / 2 * unit;
        node.middle[axis] = box.low[axis] + lower[axis];
    }
    for (uint32_t child = 0; child < 8; child++) {
        clv_grid_block part = box;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const bool is_high = child & 4u >> axis;
            if (is_high) part.low[axis] = node.middle[axis];
            part.size[axis] = is_high ? box.size[axis] - lower[axis] : lower[axis];
        }
        node.children[child] = add_cell(build, part);
        is_empty &= node.children[child] == CLV_GRID_MISSING;
    }
    return !is_empty && CLV_PUSH(build->arena, build->grid.nodes, node) ? build->grid.nodes.count - 1
                                                                        : CLV_GRID_MISSING;
}

/* A block fills its whole cell, since an engine need not check that a point is within it. */
static uint32_t add_cell(octree_builder *build, clv_grid_block box) {
    const uint32_t points = box.size[0] * box.size[1] * box.size[2];
    if (!points) return CLV_GRID_MISSING;
    if (box.size[0] > CLV_BRICK_SIDE || box.size[1] > CLV_BRICK_SIDE || box.size[2] > CLV_BRICK_SIDE)
        return add_node(build, box, CLV_BRICK_SIDE);
    const clv_grid_brick *brick = brick_of(build->baked, &box);
    const uint32_t solid = brick->slots ? count_solid(brick, &box) : points;
    if (solid == points) return CLV_GRID_MISSING;
    if (solid >= WORTH_A_NODE) return add_node(build, box, 1);
    return CLV_PUSH(build->arena, build->grid.blocks, box) ? CLV_GRID_BLOCK | (build->grid.blocks.count - 1)
                                                           : CLV_GRID_MISSING;
}

bool clv_store_light_grid(clv_level *level, const clv_baked_grid *baked) {
    octree_builder build = {.arena = &level->arena, .baked = baked};
    clv_light_grid *grid = &build.grid;
    clv_grid_shape shape = baked->shape;
    shape.root = add_cell(&build, (clv_grid_block){.size = {shape.size[0], shape.size[1], shape.size[2]}});
    size_t layers = 0;
    for (uint32_t i = 0; i < clv_brick_count(baked); i++)
        for (uint32_t k = 0; k < baked->bricks[i].count; k++)
            layers += baked->bricks[i].samples[k].style_count;
    const size_t points = number_points(grid);
    if (!CLV_PUSH(build.arena, grid->shape, shape) || !CLV_RESERVE(build.arena, grid->points, points) ||
        !CLV_RESERVE(build.arena, grid->layers, layers) ||
        !CLV_RESERVE(build.arena, grid->directions, layers) || build.arena->exhausted)
        return false;
    CLV_EACH (const clv_grid_block, block, grid->blocks) fill_block(grid, brick_of(baked, block), block);
    level->light_grid = *grid;
    return true;
}
