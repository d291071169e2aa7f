#include "brushes/area_portals.h"

/* A portal's leaves are in one of its areas, and this reaches the other's beyond them. */
#define REACH 1.0

typedef struct {
    clv_level *level;
    clv_box bounds;
    uint32_t first_area; /* or CLV_NONE */
    uint32_t first_portal;
} portal_search;

/* A sound level has two areas at a portal. Any more are each joined to the first. */
static void add_area(portal_search *search, uint32_t area) {
    clv_level *level = search->level;
    if (search->first_area == CLV_NONE) search->first_area = area;
    for (uint32_t i = search->first_portal; i < level->area_portals.count; i++)
        if (level->area_portals.at[i].areas[1] == area) return;
    if (area != search->first_area)
        CLV_PUSH(&level->arena, level->area_portals,
                 (clv_area_portal){{search->first_area, area}, CLV_NONE, search->bounds});
}

static void find_areas(portal_search *search, int32_t at) {
    const clv_level *level = search->level;
    const clv_bounds near = clv_bounds_padded(clv_widen_box(search->bounds), REACH);
    while (at >= 0) {
        const clv_node *node = &level->nodes.at[at];
        const clv_plane plane = clv_node_plane(level, node->plane);
        const double height = clv_height(&plane, clv_bounds_centre(&near));
        if (fabs(height) < clv_dot(clv_abs(plane.normal), clv_bounds_size(&near)) / 2)
            find_areas(search, node->children[height >= 0]);
        at = node->children[height < 0];
    }
    if (level->leaves.at[~at].cluster != CLV_NONE) add_area(search, level->leaves.at[~at].area);
}

void clv_find_area_portals(clv_level *level) {
    CLV_EACH (const clv_brush, brush, level->collision.brushes)
        if (brush->contents & CLV_AREA_PORTAL && !brush->model)
            find_areas(&(portal_search){level, brush->bounds, CLV_NONE, level->area_portals.count},
                       level->models.at[0].roots[0]);
}
