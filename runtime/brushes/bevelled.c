#include "brushes/bevelled.h"

#include <string.h>

static uint32_t nearest_corner(const clv_cell *cell, clv_vec point) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < cell->corner_count; i++) {
        const clv_vec apart = clv_sub(cell->corners[i], point);
        if (clv_dot(apart, apart) >= least) continue;
        least = clv_dot(apart, apart);
        nearest = i;
    }
    return nearest;
}

static void add_edge(clv_level *level, uint32_t first_edge, uint32_t a, uint32_t b) {
    clv_collision *collision = &level->collision;
    const clv_edge edge = {{a < b ? a : b, a < b ? b : a}};
    for (uint32_t i = first_edge; i < collision->edges.count; i++)
        if (memcmp(&collision->edges.at[i], &edge, sizeof edge) == 0) return;
    if (a != b) CLV_PUSH(&level->arena, collision->edges, edge);
}

static void add_outline(clv_level *level, const clv_polyhedron *solid, clv_brush *brush) {
    clv_collision *collision = &level->collision;
    const clv_cell *cell = &solid->cell;
    brush->corners = (clv_range){collision->corners.count, cell->corner_count};
    for (uint32_t i = 0; i < cell->corner_count; i++)
        CLV_PUSH(&level->arena, collision->corners, clv_narrow(cell->corners[i]));
    brush->edges.first = collision->edges.count;
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const clv_winding *side = solid->sides[i];
        uint32_t last = side ? nearest_corner(cell, side->points[side->count - 1]) : 0;
        for (uint32_t j = 0; side && j < side->count; j++) {
            const uint32_t corner = nearest_corner(cell, side->points[j]);
            add_edge(level, brush->edges.first, last, corner);
            last = corner;
        }
    }
    brush->edges.count = collision->edges.count - brush->edges.first;
}

static bool list_planes(clv_arena *arena, const clv_polyhedron *solid, bool own_bevels, clv_planes *planes) {
    if (!own_bevels) return clv_polyhedron_bevelled(arena, solid, planes);
    clv_polyhedron_boxed(arena, solid, planes);
    for (uint32_t i = 0; i < solid->cell.plane_count; i++)
        if (!solid->sides[i] && !clv_is_axial(solid->cell.planes[i].normal))
            CLV_PUSH(arena, *planes, solid->cell.planes[i]);
    return !arena->exhausted;
}

bool clv_collision_add(clv_level *level, clv_arena *scratch, const clv_polyhedron *solid, clv_brush brush) {
    clv_collision *collision = &level->collision;
    const clv_mark mark = clv_arena_mark(scratch);
    clv_planes planes = {0};
    if (!list_planes(scratch, solid, level->solid_by_brushes, &planes)) return false;
    brush.bounds = clv_narrow_bounds(solid->cell.bounds);
    brush.sides = (clv_range){collision->sides.count, planes.count};
    CLV_EACH (const clv_plane, plane, planes)
        CLV_PUSH(&level->arena, collision->sides,
                 (clv_brush_side){clv_narrow(plane->normal), (float)plane->dist, CLV_NONE});
    /* The six planes of its bounds are always among them. */
    if (planes.count > 6) add_outline(level, solid, &brush);
    clv_arena_rewind(scratch, mark);
    return CLV_PUSH(&level->arena, collision->brushes, brush) && !level->arena.exhausted;
}
