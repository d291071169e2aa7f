/* Compilers leave clusters in parts of the outside, as areas of their own. Those are made solid here, and
 * keep their clusters, which the PVS counts. */
#include "formats/quake3/steps.h"

static void mark_area_at(const clv_level *level, clv_vec point, bool *inhabited) {
    const clv_leaf *leaf = &level->leaves.at[clv_level_leaf_at(level, clv_narrow(point))];
    if (leaf->cluster != CLV_NONE) inhabited[leaf->area] = true;
}

/* As in a compiler's fill, the inside is where there is an entity, or a door. */
static void fill_outside(clv_level *level, bool *inhabited) {
    CLV_EACH (const clv_entity, entity, level->entities) {
        clv_vec origin;
        if (!clv_entity_origin(entity, &origin)) continue;
        mark_area_at(level, origin, inhabited);
        mark_area_at(level, clv_add(origin, clv_axis(2)), inhabited); /* it may lie on a floor */
    }
    if (!memchr(inhabited, true, level->area_count)) return;
    CLV_EACH (const clv_area_portal, portal, level->area_portals)
        inhabited[portal->areas[0]] = inhabited[portal->areas[1]] = true;
    CLV_EACH (clv_leaf, leaf, level->leaves)
        if (leaf->cluster != CLV_NONE && !inhabited[leaf->area]) leaf->contents = CLV_SOLID;
}

bool clv_q3_fill_outside(clv_level *level) {
    bool *inhabited = CLV_ZEROED(&level->arena, bool, level->area_count);
    if (inhabited) fill_outside(level, inhabited);
    return inhabited != NULL;
}
