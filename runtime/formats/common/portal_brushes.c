#include "formats/common/portal_brushes.h"

/* Portals times brushes, and brushes times nodes, are a few million in the largest real level. */
enum { MOST_STEPS = 1 << 27 };

clv_bounds clv_plane_brush_bounds(const clv_level *level, const clv_plane_brush *brush) {
    clv_bounds bounds = clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT);
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_plane plane = clv_node_plane(level, level->brush_planes.at[brush->sides.first + i].plane);
        const uint32_t axis = clv_major_axis(plane.normal);
        if (!clv_is_axial(plane.normal)) continue;
        if (plane.normal.at[axis] > 0)
            bounds.max.at[axis] = plane.dist;
        else
            bounds.min.at[axis] = -plane.dist;
    }
    return bounds;
}

static void touch_areas(const clv_level *level, int32_t at, clv_portal_brush *brush) {
    brush->steps_left--;
    if (at < 0) {
        const clv_leaf *leaf = &level->leaves.at[~at];
        if (leaf->cluster == CLV_NONE || clv_touches_area(brush, leaf->area)) return;
        brush->touchers[leaf->area] = brush->number;
        brush->areas.at[brush->areas.count++] = leaf->area;
        return;
    }
    const clv_plane plane = clv_node_plane(level, level->nodes.at[at].plane);
    const clv_interval heights = clv_bounds_heights(&brush->reach, &plane);
    if (heights.high > 0) touch_areas(level, level->nodes.at[at].children[0], brush);
    if (heights.low < 0) touch_areas(level, level->nodes.at[at].children[1], brush);
}

bool clv_visit_portal_brushes(const clv_level *level, clv_portal_brush_visitor *visit, void *context) {
    clv_arena scratch = {0};
    clv_portal_brush found = {.touchers = CLV_ZEROED(&scratch, uint32_t, level->area_count),
                              .steps_left = MOST_STEPS};
    const bool has_room = found.touchers && CLV_RESERVE(&scratch, found.areas, level->area_count);
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes) {
        if (!has_room || found.steps_left <= 0 || brush->model || !(brush->contents & CLV_AREA_PORTAL))
            continue;
        found.bounds = clv_plane_brush_bounds(level, brush);
        found.reach = clv_bounds_padded(found.bounds, 1);
        found.areas.count = 0;
        found.number++;
        touch_areas(level, level->models.at[0].roots[0], &found);
        visit(context, &found);
    }
    clv_arena_free(&scratch);
    return has_room;
}
