#include "tree/solids.h"

#include "base/bits.h"

/* Empty space around the brushes, so that the outside is connected. */
#define SPACE_MARGIN 24.0

/* Grows a brush into the set of places where the origin of a box cannot be. */
static bool grow(clv_arena *arena, clv_arena *scratch, clv_bounds box, clv_scene_brush *brush) {
    const clv_mark mark = clv_arena_mark(scratch);
    clv_planes bevelled = {0};
    if (!clv_polyhedron_bevelled(scratch, &brush->shape, &bevelled)) return false;
    const clv_vec centre = clv_bounds_centre(&box), half = clv_scale(clv_bounds_size(&box), 0.5);
    CLV_EACH (clv_plane, plane, bevelled)
        plane->dist += clv_dot(clv_abs(plane->normal), half) - clv_dot(plane->normal, centre);
    const clv_plane *planes = clv_duplicate(arena, bevelled.at, bevelled.count * sizeof *planes);
    clv_arena_rewind(scratch, mark);
    *brush = (clv_scene_brush){.substance = CLV_STRUCTURE, .element = brush->element};
    return planes &&
           clv_polyhedron_build(arena, scratch, planes, bevelled.count, &brush->shape) == CLV_SHAPE_SOUND;
}

/* Puts the brush's sides on the set's planes. Where that moves one, its shape is made again from
 * those planes, so that polygons and planes agree exactly. */
static void add_solid(clv_arena *arena, clv_arena *scratch, clv_solids *solids, clv_scene_brush brush) {
    const uint32_t count = brush.shape.cell.plane_count;
    const clv_polyhedron given = brush.shape;
    uint32_t *ids = CLV_ALLOC(arena, uint32_t, count);
    clv_plane *snapped = NULL;
    for (uint32_t i = 0; ids && i < count; i++) {
        ids[i] = given.sides[i] ? clv_plane_id(arena, &solids->planes, given.cell.planes[i], given.sides[i])
                                : CLV_NONE;
        if (ids[i] == CLV_NONE) continue;
        const clv_interval heights = clv_winding_heights(given.sides[i], &solids->planes.list.at[ids[i]]);
        if (clv_max(heights.high, -heights.low) <= CLV_ROUNDING / 4) continue;
        if (!snapped) snapped = clv_duplicate(arena, given.cell.planes, count * sizeof *snapped);
        if (snapped) snapped[i] = solids->planes.list.at[ids[i]];
    }
    if (!ids ||
        (snapped && clv_polyhedron_build(arena, scratch, snapped, count, &brush.shape) != CLV_SHAPE_SOUND))
        return;
    for (uint32_t i = 0; snapped && i < count; i++)
        if (!brush.shape.sides[i] != !given.sides[i])
            ids[i] = given.sides[i] ? CLV_NONE
                                    : clv_plane_id(arena, &solids->planes, snapped[i], brush.shape.sides[i]);
    clv_bounds_join(&solids->space, brush.shape.cell.bounds);
    CLV_PUSH(arena, solids->list, (clv_solid){brush, ids});
}

bool clv_solids_prepare(clv_arena *arena, const clv_scene_model *model, uint32_t hull, clv_solids *solids) {
    clv_arena scratch = {0};
    solids->space = clv_no_bounds();
    if (!CLV_RESERVE(arena, solids->list, model->brushes.count)) return false;
    CLV_EACH (const clv_scene_brush, source, model->brushes) {
        clv_scene_brush brush = *source;
        const bool blocks = clv_substance_contents(brush.substance) & CLV_BLOCKS_PLAYER;
        if (hull ? blocks && grow(arena, &scratch, clv_hull_box(hull), &brush)
                 : brush.substance != CLV_CLIP_BODY)
            add_solid(arena, &scratch, solids, brush);
    }
    solids->space = clv_bounds_padded(solids->list.count ? solids->space : (clv_bounds){0}, SPACE_MARGIN);
    clv_bounds *boxes = CLV_ALLOC(&scratch, clv_bounds, solids->list.count);
    if (boxes) {
        for (uint32_t i = 0; i < solids->list.count; i++)
            boxes[i] = solids->list.at[i].brush.shape.cell.bounds;
        clv_box_index_build(arena, boxes, solids->list.count, &solids->index);
    }
    clv_arena_retire(&scratch, arena);
    return !arena->exhausted;
}

static bool holds(const clv_cell *cell, clv_vec point) {
    for (uint32_t i = 0; i < cell->plane_count; i++)
        if (clv_height(&cell->planes[i], point) > 0) return false;
    return true;
}

uint32_t clv_substances_at(const clv_solids *solids, clv_vec point) {
    const clv_bounds area = {point, point};
    uint32_t found = 1u << CLV_AIR;
    for (uint32_t cursor = 0; !(found & 1u << CLV_STRUCTURE);) {
        const uint32_t index = clv_box_index_next(&solids->index, &area, &cursor);
        if (index == CLV_NONE) break;
        const clv_scene_brush *brush = &solids->list.at[index].brush;
        if (brush->substance != CLV_HINT && holds(&brush->shape.cell, point)) found |= 1u << brush->substance;
    }
    return found;
}

clv_substance clv_substance_at(const clv_solids *solids, clv_vec point) {
    return (clv_substance)clv_lowest_bit(clv_substances_at(solids, point));
}
