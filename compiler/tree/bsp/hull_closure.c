#include "tree/bsp/hull_closure.h"

#include "tree/bsp/portals.h"

static bool is_on_surface(const clv_solids *solids, clv_vec point) {
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, CLV_HAIRLINE);
    bool near = false;
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&solids->index, &area, &cursor)) != CLV_NONE;) {
        const clv_scene_brush *brush = &solids->list.at[i].brush;
        if (!clv_brush_holds(brush, point, -CLV_HAIRLINE)) continue;
        if (clv_brush_holds(brush, point, CLV_HAIRLINE)) return false;
        near = true;
    }
    return near;
}

typedef struct {
    const clv_tree_node *root;
    const clv_plane *planes;
    const clv_solids *solids;
} hull;

/* Rounding also draws a thin open leaf on into solid, where no box can get. */
static void inspect_wall(const void *user, const clv_tree_portal *wall, clv_batch *batch) {
    const hull *tree = user;
    const clv_vec centre = clv_winding_centre(wall->winding);
    if (is_on_surface(tree->solids, centre) || clv_winding_width(wall->winding) < CLV_HAIRLINE) return;
    const clv_plane *plane = &tree->planes[wall->plane | clv_lists_faces(wall->cells[CLV_BACK])];
    const clv_hole hole = {centre, clv_winding_area(wall->winding)};
    if (clv_opens_before(tree->root, tree->planes, centre, plane->normal)) CLV_YIELD(batch, hole);
}

clv_holes clv_find_stray_walls(clv_arena *arena, clv_tree_node *root, const clv_plane *planes,
                               const clv_solids *solids) {
    const hull tree = {root, planes, solids};
    const clv_results found = clv_visit_portals(
        arena, root, &(clv_portal_search){CLV_WALLS, planes, inspect_wall, &tree, sizeof(clv_hole)});
    return (clv_holes){found.at, found.count, found.count};
}

void clv_find_lost_solids(clv_arena *arena, const clv_tree_node *root, const clv_plane *planes,
                          const clv_solids *solids, clv_holes *holes) {
    CLV_EACH (const clv_solid, solid, solids->list) {
        const clv_vec middle = clv_cell_sample(&solid->brush.shape.cell);
        if (clv_is_opaque(solid->brush.kind) && clv_lists_faces(clv_tree_leaf_at(root, planes, middle)) &&
            clv_brush_holds(&solid->brush, middle, CLV_WELD))
            CLV_PUSH(arena, *holes, (clv_hole){middle, 0});
    }
}
