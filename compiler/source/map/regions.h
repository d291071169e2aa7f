/* Brushes that limit a compile to part of a map. A region keeps what is inside it, and is walled in. An
 * antiregion is solid, and takes with it what is inside it. */
#ifndef CLV_MAP_REGIONS_H
#define CLV_MAP_REGIONS_H

#include "geometry/box_index.h"
#include "source/map/brush.h"

typedef struct {
    clv_cell kept; /* it has no planes where the map has no region */
    CLV_ARRAY(clv_cell) removed;
    clv_box_index index; /* of those */
    uint32_t line;       /* of the first such brush, or 0 */
    clv_vec point;
    uint32_t seals; /* the entity that has the walls and the antiregions */
} clv_regions;

/* Finds those brushes, and adds the ones that stand for them to the map. This comes before it is shaped. */
bool clv_find_regions(clv_brush_maker *maker, clv_map *map, clv_regions *regions);

/* Marks the world's brushes and the point entities that are left out. This comes after. */
void clv_cut_to_regions(const clv_brush_maker *maker, const clv_regions *regions, clv_map *map);

#endif
