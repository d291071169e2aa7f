/* A quick answer to whether a point of the world is in a solid leaf. */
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

/* The world's tree with only the nodes that part solid leaves from others, and a grid of cubes over it. */
typedef struct {
    const clv_solid_node *nodes;
    uint32_t root;
    const uint32_t *starts; /* the deepest link that holds all of each cube; by X, then Y, then Z */
    clv_vec3 origin, size;  /* the size is in cubes */
    float per_unit;
    uint32_t row, layer; /* cubes in each */
} clv_solid_map;

/* Its memory is the level's. Sets that arena's `exhausted` where memory runs out. */
void clv_map_solid(clv_level *level, clv_solid_map *map);

static inline uint32_t clv_solid_child(const clv_solid_node *solid_node, clv_vec3 point) {
    return solid_node->links[solid_node->normal.x * point.x + solid_node->normal.y * point.y <
                             solid_node->dist - solid_node->normal.z * point.z];
}

/* The deepest node that holds all of a point's cube. */
static inline uint32_t clv_solid_node_of_cube(const clv_solid_map *map, clv_vec3 point) {
    const float x = (point.x - map->origin.x) * map->per_unit, y = (point.y - map->origin.y) * map->per_unit,
                z = (point.z - map->origin.z) * map->per_unit;
    uint32_t at = map->root;
    if (x >= 0 && y >= 0 && z >= 0 && x < map->size.x && y < map->size.y && z < map->size.z)
        at = map->starts[(uint32_t)x + map->row * (uint32_t)y + map->layer * (uint32_t)z];
    return at;
}

/* A node that holds a point, and is most often the last. It takes a fixed number of steps, so that
 * the processor has nothing to guess and can do other work meanwhile. */
static inline uint32_t clv_solid_node_near(const clv_solid_map *map, clv_vec3 point) {
    enum { STEPS = 6 };
    uint32_t at = clv_solid_node_of_cube(map, point);
    for (uint32_t step = 0; step < STEPS; step++) at = clv_solid_child(&map->nodes[at], point);
    return at;
}

/* Whether a point under a node is in a solid leaf. One on a leaf's wall may go either way. */
static inline bool clv_solid_under(const clv_solid_map *map, uint32_t at, clv_vec3 point) {
    while (at >= CLV_FIRST_SOLID_NODE) at = clv_solid_child(&map->nodes[at], point);
    return at == CLV_ALL_SOLID;
}

#endif
