/* Quick answers to whether a point of the world is in a solid leaf, and whether a box is in the open. */
#ifndef CLV_LEVEL_SOLID_MAP_H
#define CLV_LEVEL_SOLID_MAP_H

#include <cleave/level.h>

/* The first two nodes lead only to themselves. */
enum { CLV_ALL_OPEN, CLV_ALL_SOLID, CLV_FIRST_SOLID_NODE };

typedef struct {
    clv_vec3 normal;
    float dist;
    uint32_t links[2];
} clv_solid_node;

/* Brushes of nothing but these may lie in a clearance. */
enum { CLV_PASSABLE = CLV_LIQUID | CLV_CURRENT | CLV_FOG | CLV_TRIGGER | CLV_AREA_PORTAL | CLV_NO_DROP };

/* A box of open space around the middle of a cube, in whole units. One that is all zero holds nothing. Most
 * short sweeps stay inside that of the cube that they start in, and need no search. */
typedef struct {
    int16_t min[3], max[3];
} clv_clearance;

/* The world's tree with only the nodes that part solid leaves from others, and a grid of cubes over it. */
typedef struct {
    const clv_solid_node *nodes;
    uint32_t root;
    const uint32_t *starts;          /* the deepest link that holds all of each cube; by X, then Y, then Z */
    const clv_clearance *clearances; /* likewise, from brushes/clearance.h; or NULL */
    clv_vec3 origin, size;           /* the size is in cubes */
    float per_unit;
    uint32_t row, layer; /* cubes in each */
} clv_solid_map;

/* Its memory is the level's. Sets that arena's `exhausted` where memory runs out. */
void clv_map_solid(clv_level *level, clv_solid_map *map);

static inline uint32_t clv_solid_child(const clv_solid_node *solid_node, clv_vec3 point) {
    return solid_node->links[solid_node->normal.x * point.x + solid_node->normal.y * point.y <
                             solid_node->dist - solid_node->normal.z * point.z];
}

/* CLV_NONE outside the grid. */
static inline uint32_t clv_cube_at(const clv_solid_map *map, clv_vec3 point) {
    const float x = (point.x - map->origin.x) * map->per_unit, y = (point.y - map->origin.y) * map->per_unit,
                z = (point.z - map->origin.z) * map->per_unit;
    if (!(x >= 0 && y >= 0 && z >= 0 && x < map->size.x && y < map->size.y && z < map->size.z))
        return CLV_NONE;
    return (uint32_t)x + map->row * (uint32_t)y + map->layer * (uint32_t)z;
}

/* The deepest node that holds all of a cube. */
static inline uint32_t clv_solid_node_of_cube(const clv_solid_map *map, uint32_t cube) {
    return cube == CLV_NONE ? map->root : map->starts[cube];
}

static inline const clv_clearance *clv_clearance_of(const clv_solid_map *map, uint32_t cube) {
    static const clv_clearance none = {{0}, {0}};
    return cube == CLV_NONE || !map->clearances ? &none : &map->clearances[cube];
}

/* Whether some bounds are inside one, and touch none of its sides. */
static inline bool clv_is_within_clearance(const clv_clearance *clear, clv_box box) {
    return ((box.min.x > (float)clear->min[0]) & (box.min.y > (float)clear->min[1]) &
            (box.min.z > (float)clear->min[2]) & (box.max.x < (float)clear->max[0]) &
            (box.max.y < (float)clear->max[1]) & (box.max.z < (float)clear->max[2])) != 0;
}

/* A node that holds a point, and is most often the last. It takes a fixed number of steps, so that
 * the processor has nothing to guess and can do other work meanwhile. */
static inline uint32_t clv_solid_node_near(const clv_solid_map *map, uint32_t at, clv_vec3 point) {
    enum { STEPS = 6 };
    for (uint32_t step = 0; step < STEPS; step++) at = clv_solid_child(&map->nodes[at], point);
    return at;
}

/* Whether a point under a node is in a solid leaf. One on a leaf's wall may go either way. */
static inline bool clv_solid_under(const clv_solid_map *map, uint32_t at, clv_vec3 point) {
    while (at >= CLV_FIRST_SOLID_NODE) at = clv_solid_child(&map->nodes[at], point);
    return at == CLV_ALL_SOLID;
}

#endif
