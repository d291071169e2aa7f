/* Which areas are joined as the doors stand now. */
#ifndef CLV_VIEW_AREAS_H
#define CLV_VIEW_AREAS_H

#include "level/level.h"

struct clv_areas {
    clv_arena arena;
    const clv_level *level;
    bool *shut;           /* each portal */
    uint32_t *open_doors; /* of each portal */
    uint8_t *doors;       /* each entity's state as a door */
    /* For each area, the lowest that it is joined to: now, and with every portal open. */
    uint32_t *groups, *open_groups;
    uint32_t shut_count;
    uint64_t changes; /* so far */
};

/* Areas that no portal could join, such as those of another compiler's sealed pockets, are left to the PVS.
 */
static inline bool clv_areas_part(const clv_areas *areas, uint32_t a, uint32_t b) {
    return areas->groups[a] != areas->groups[b] && areas->open_groups[a] == areas->open_groups[b];
}

#endif
