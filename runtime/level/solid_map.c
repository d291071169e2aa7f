#include "level/solid_map.h"

#include "level/level.h"

/* The grid grows with the tree, up to two megabytes with its clearances. */
enum { CUBES_PER_NODE = 5, MAX_CUBES = 1 << 17, SMALLEST_CUBE = 16 };

enum { SMALL_BLOCK = 8 }; /* cubes */

/* Adds the nodes of a subtree that has both kinds of leaf, and returns the link to it. */
static uint32_t add_nodes(const clv_level *level, int32_t at, clv_solid_node *nodes, uint32_t *count) {
    if (at < 0) return level->leaves.at[~at].contents == CLV_SOLID ? CLV_ALL_SOLID : CLV_ALL_OPEN;
    const clv_node *node = &level->nodes.at[at];
    const clv_level_plane *plane = &level->planes.at[node->plane];
    const uint32_t own = (*count)++, front = add_nodes(level, node->children[0], nodes, count);
    nodes[own] = (clv_solid_node){
        plane->normal, plane->dist, {front, add_nodes(level, node->children[1], nodes, count)}};
    if (front != nodes[own].links[1]) return own;
    *count = own;
    return front;
}

typedef struct {
    uint32_t low[3], high[3];
} cubes;

/* Goes down from `at` for as long as the bounds are to one side. */
static uint32_t deepest_holding(const clv_solid_node *nodes, uint32_t at, clv_vec centre, clv_vec half) {
    while (at >= CLV_FIRST_SOLID_NODE) {
        const clv_vec normal = clv_widen(nodes[at].normal);
        const double height = clv_dot(normal, centre) - nodes[at].dist;
        if (fabs(height) < clv_dot(clv_abs(normal), half)) break;
        at = nodes[at].links[height < 0];
    }
    return at;
}

/* Gives each cube of a block its deepest link under `at`. A large block is halved first, while that helps. */
static void fill_cubes(const clv_solid_map *map, uint32_t *starts, const cubes *block, uint32_t at) {
    const uint32_t *low = block->low, *high = block->high;
    const uint32_t size[3] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const double half_side = 0.5 / map->per_unit;
    const clv_vec origin = clv_widen(map->origin), half_cube = clv_xyz(half_side, half_side, half_side),
                  twice_middle = clv_xyz(low[0] + high[0], low[1] + high[1], low[2] + high[2]);
    at = deepest_holding(map->nodes, at, clv_along(origin, twice_middle, half_side),
                         clv_scale(clv_xyz(size[0], size[1], size[2]), half_side));
    if (at < CLV_FIRST_SOLID_NODE || size[0] * size[1] * size[2] <= SMALL_BLOCK) {
        for (uint32_t z = low[2]; z < high[2]; z++)
            for (uint32_t y = low[1]; y < high[1]; y++)
                for (uint32_t x = low[0]; x < high[0]; x++)
                    starts[x + map->row * y + map->layer * z] = deepest_holding(
                        map->nodes, at,
                        clv_along(origin, clv_xyz(2 * x + 1, 2 * y + 1, 2 * z + 1), half_side), half_cube);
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
        if (!is_empty) fill_cubes(map, starts, &part, at);
    }
}

void clv_map_solid(clv_level *level, clv_solid_map *map) {
    clv_solid_node *nodes =
        CLV_ALLOC(&level->arena, clv_solid_node, (size_t)level->nodes.count + CLV_FIRST_SOLID_NODE);
    if (!nodes) return;
    uint32_t count = 0;
    for (; count < CLV_FIRST_SOLID_NODE; count++) nodes[count] = (clv_solid_node){.links = {count, count}};
    const clv_bounds bounds = clv_bounds_padded(clv_widen_box(level->models.at[0].inset_bounds), 1);
    const clv_vec extent = clv_abs(clv_bounds_size(&bounds));
    *map = (clv_solid_map){nodes, add_nodes(level, level->models.at[0].roots[0], nodes, &count),
                           .origin = clv_narrow(bounds.min)};
    if (!isfinite(clv_length(extent))) return;
    const double most = clv_min((double)CUBES_PER_NODE * count, MAX_CUBES);
    double side = SMALLEST_CUBE;
    while ((extent.x / side + 1) * (extent.y / side + 1) * (extent.z / side + 1) > most) side *= 1.125;
    map->per_unit = (float)(1 / side);
    cubes all = {{0}, {0}};
    for (uint32_t axis = 0; axis < 3; axis++) all.high[axis] = (uint32_t)(extent.at[axis] / side) + 1;
    map->size = clv_narrow(clv_xyz(all.high[0], all.high[1], all.high[2]));
    map->row = all.high[0];
    map->layer = all.high[0] * all.high[1];
    uint32_t *starts = CLV_ALLOC(&level->arena, uint32_t, (size_t)all.high[0] * all.high[1] * all.high[2]);
    if (starts) fill_cubes(map, starts, &all, map->root);
    map->starts = starts;
}
