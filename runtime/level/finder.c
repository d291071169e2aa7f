#include "level/level.h"

#include <string.h>

enum { MOST_FOR_THOROUGH = 20000, CUBES_FOR_EACH_FORK = 16, MOST_CUBES = 1 << 18 };

uint32_t clv_model_of_face(const clv_level *level, uint32_t face) {
    for (uint32_t model = 0; face != CLV_NONE && model < level->models.count; model++)
        if (face - level->models.at[model].faces.first < level->models.at[model].faces.count) return model;
    return 0;
}

static clv_box piece_box(const void *context, uint32_t piece) {
    const clv_collision *collision = context;
    if (piece < collision->brushes.count) return collision->brushes.at[piece].bounds;
    const clv_vec3 *corners = collision->triangles.at[piece - collision->brushes.count].corners;
    return clv_box_of_triangle(corners);
}

static void index_pieces(clv_level *level, clv_arena *scratch, clv_model_finder *models) {
    const clv_collision *collision = &level->collision;
    clv_indices *lists = CLV_ZEROED(scratch, clv_indices, level->models.count);
    if (!lists) return;
    for (uint32_t i = 0; i < collision->brushes.count; i++)
        CLV_PUSH(scratch, lists[collision->brushes.at[i].model], i);
    for (uint32_t i = 0; i < collision->triangles.count; i++) {
        clv_indices *list = &lists[clv_model_of_face(level, collision->triangles.at[i].face)];
        CLV_PUSH(scratch, *list, collision->brushes.count + i);
    }
    for (uint32_t model = 0; model < level->models.count; model++) {
        const clv_mark mark = clv_arena_mark(scratch);
        clv_bvh built;
        if (!clv_bvh_build(scratch, lists[model].at, lists[model].count, piece_box, collision,
                           lists[model].count <= MOST_FOR_THOROUGH, &built))
            return;
        clv_bvh_node *nodes = clv_alloc(&level->arena, built.count, sizeof *nodes, sizeof nodes->links);
        if (nodes && built.count) {
            models[model].pieces = built;
            models[model].pieces.at = memcpy(nodes, built.at, built.count * sizeof *nodes);
        }
        clv_arena_rewind(scratch, mark);
    }
}

static void block_sides(clv_level *level) {
    clv_collision *collision = &level->collision;
    size_t count = 0;
    CLV_EACH (const clv_brush, brush, collision->brushes)
        count += ((size_t)brush->sides.count + CLV_LANES - 1) / CLV_LANES;
    clv_brush_blocks *brushes = CLV_ALLOC(&level->arena, clv_brush_blocks, collision->brushes.count);
    clv_side_block *blocks =
        clv_alloc(&level->arena, count <= UINT32_MAX ? count : SIZE_MAX, sizeof *blocks, CLV_CACHE_LINE);
    collision->finder.brushes = brushes;
    collision->finder.blocks = blocks;
    for (uint32_t i = 0, first = 0; brushes && blocks && i < collision->brushes.count;
         first += brushes[i++].blocks.count) {
        const clv_range sides = collision->brushes.at[i].sides;
        brushes[i] = (clv_brush_blocks){{first, (sides.count + CLV_LANES - 1) / CLV_LANES},
                                        collision->brushes.at[i].contents};
        for (uint32_t j = 0; j < CLV_LANES * brushes[i].blocks.count; j++) {
            const clv_brush_side *side =
                &collision->sides.at[sides.first + (j < sides.count ? j : sides.count - 1)];
            const float values[4] = {side->normal.x, side->normal.y, side->normal.z, side->dist};
            for (uint32_t k = 0; k < 4; k++) blocks[first + j / CLV_LANES].at[k][j % CLV_LANES] = values[k];
        }
    }
}

/* ---- where the world is solid ---- */

/* Adds the forks of a subtree that has both kinds of leaf, and returns the link to it. */
static uint32_t add_forks(const clv_level *level, int32_t at, clv_fork *forks, uint32_t *count) {
    if (at < 0) return level->leaves.at[~at].contents == CLV_SOLID ? CLV_ALL_SOLID : CLV_ALL_OPEN;
    const clv_node *node = &level->nodes.at[at];
    const clv_level_plane *plane = &level->planes.at[node->plane];
    const uint32_t own = (*count)++, front = add_forks(level, node->children[0], forks, count);
    forks[own] =
        (clv_fork){plane->normal, plane->dist, {front, add_forks(level, node->children[1], forks, count)}};
    if (front != forks[own].links[1]) return own;
    *count = own;
    return front;
}

typedef struct {
    uint32_t low[3], high[3];
} cubes;

/* Goes down from `at` for as long as the bounds are to one side. */
static uint32_t deepest_holding(const clv_fork *forks, uint32_t at, clv_vec centre, clv_vec half) {
    while (at >= CLV_FIRST_FORK) {
        const clv_vec normal = clv_widen(forks[at].normal);
        const double height = clv_dot(normal, centre) - forks[at].dist;
        if (fabs(height) < clv_dot(clv_abs(normal), half)) break;
        at = forks[at].links[height < 0];
    }
    return at;
}

static void fill_cubes(const clv_solid_map *grid, uint32_t *starts, const cubes *block, uint32_t at) {
    const uint32_t *low = block->low, *high = block->high;
    const uint32_t size[3] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const double half_side = 0.5 / grid->per_unit;
    const clv_vec twice_middle = clv_xyz(low[0] + high[0], low[1] + high[1], low[2] + high[2]);
    at = deepest_holding(grid->forks, at, clv_along(clv_widen(grid->origin), twice_middle, half_side),
                         clv_scale(clv_xyz(size[0], size[1], size[2]), half_side));
    if (at < CLV_FIRST_FORK || (size[0] | size[1] | size[2]) == 1) {
        for (uint32_t z = low[2]; z < high[2]; z++)
            for (uint32_t y = low[1]; y < high[1]; y++)
                for (uint32_t x = low[0]; x < high[0]; x++) starts[x + grid->row * y + grid->layer * z] = at;
        return;
    }
    for (uint32_t octant = 0; octant < 8; octant++) {
        cubes part;
        bool is_empty = false;
        for (uint32_t axis = 0; axis < 3; axis++) {
            const uint32_t middle = low[axis] + size[axis] / 2;
            part.low[axis] = octant >> axis & 1 ? middle : low[axis];
            part.high[axis] = octant >> axis & 1 ? high[axis] : middle;
            is_empty |= part.low[axis] == part.high[axis];
        }
        if (!is_empty) fill_cubes(grid, starts, &part, at);
    }
}

static void map_solid(clv_level *level) {
    clv_solid_map *grid = &level->collision.finder.solid;
    clv_fork *forks = CLV_ALLOC(&level->arena, clv_fork, (size_t)level->nodes.count + CLV_FIRST_FORK);
    if (!forks) return;
    uint32_t count = 0;
    for (; count < CLV_FIRST_FORK; count++) forks[count] = (clv_fork){.links = {count, count}};
    const clv_bounds bounds = clv_bounds_padded(clv_widen_box(level->models.at[0].inset_bounds), 1);
    const clv_vec extent = clv_abs(clv_bounds_size(&bounds));
    *grid = (clv_solid_map){forks, add_forks(level, level->models.at[0].roots[0], forks, &count),
                            .origin = clv_narrow(bounds.min)};
    if (!isfinite(clv_length(extent))) return;
    const double most = clv_min((double)CUBES_FOR_EACH_FORK * count, MOST_CUBES);
    double side = 16;
    while ((extent.x / side + 1) * (extent.y / side + 1) * (extent.z / side + 1) > most) side *= 1.125;
    grid->per_unit = (float)(1 / side);
    cubes all = {{0}, {0}};
    for (uint32_t axis = 0; axis < 3; axis++) all.high[axis] = (uint32_t)(extent.at[axis] / side) + 1;
    grid->size = clv_narrow(clv_xyz(all.high[0], all.high[1], all.high[2]));
    grid->row = all.high[0];
    grid->layer = all.high[0] * all.high[1];
    uint32_t *starts = CLV_ALLOC(&level->arena, uint32_t, (size_t)all.high[0] * all.high[1] * all.high[2]);
    if (starts) fill_cubes(grid, starts, &all, grid->root);
    grid->starts = starts;
}

void clv_derive_finder(clv_level *level) {
    clv_model_finder *models = CLV_ALLOC(&level->arena, clv_model_finder, level->models.count);
    if (!models) return;
    level->collision.finder.models = models;
    for (uint32_t model = 0; model < level->models.count; model++)
        models[model] = (clv_model_finder){.entity = CLV_NONE};
    for (uint32_t entity = level->entities.count; entity--;) {
        const uint32_t model = clv_entity_model(level, entity);
        if (model < level->models.count) models[model].entity = entity;
    }
    clv_arena scratch = {0};
    index_pieces(level, &scratch, models);
    clv_arena_retire(&scratch, &level->arena);
    block_sides(level);
    map_solid(level);
}
