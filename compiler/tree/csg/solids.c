#include "tree/csg/solids.h"

#include "base/bits.h"
#include "support/batches.h"

enum { BRUSHES_PER_TASK = 128 };

/* Empty space around the brushes, so that the outside is connected. */
#define SPACE_MARGIN 24.0

/* The least upward part of the normal of a slope that can be walked. */
#define WALKABLE 0.7

/* How far from a plane the middle of a box stays. */
static double reach_of_box(clv_vec normal, clv_vec half, clv_clip_type type) {
    if (type == CLV_CLIP_CENTRED && normal.z > WALKABLE) return normal.z * half.z;
    const clv_vec part = clv_abs(normal);
    return type == CLV_CLIP_ROUNDED
               ? clv_dot(clv_xyz(part.x * part.x, part.y * part.y, part.z * part.z), half)
               : clv_dot(part, half);
}

/* Grows a brush into the places where the origin of a box cannot be: their Minkowski sum. */
static bool expand(clv_arena *arena, clv_arena *scratch, const clv_growth *growth, clv_scene_brush *brush) {
    const clv_mark mark = clv_arena_mark(scratch);
    clv_planes bevelled = {0};
    if (!clv_polyhedron_bevelled(scratch, &brush->shape, &bevelled)) return false;
    const clv_vec centre = clv_bounds_centre(&growth->box),
                  half = clv_scale(clv_bounds_size(&growth->box), 0.5);
    for (uint32_t i = 0, side = 0; i < bevelled.count; i++, side++) { /* its own sides come first */
        while (side < brush->shape.cell.plane_count && !brush->shape.sides[side]) side++;
        if (side < brush->shape.cell.plane_count && brush->sides[side].is_bevel && !growth->seals_only)
            continue;
        clv_plane *plane = &bevelled.at[i];
        plane->dist += reach_of_box(plane->normal, half, growth->type) - clv_dot(plane->normal, centre);
    }
    const clv_plane *planes = clv_duplicate(arena, bevelled.at, bevelled.count * sizeof *planes);
    clv_arena_rewind(scratch, mark);
    *brush = (clv_scene_brush){.kind = CLV_BRUSH_STRUCTURE, .element = brush->element};
    return planes &&
           clv_polyhedron_build(arena, scratch, planes, bevelled.count, &brush->shape) == CLV_SHAPE_SOUND;
}

typedef struct {
    const clv_game *game;
    const clv_scene_model *model;
    const clv_growth *growth;
} selection;

static bool is_grown(const selection *from, const clv_scene_brush *brush) {
    if (from->growth->seals_only) return clv_seals_in(from->game, brush->kind);
    return clv_brush_contents(brush) & CLV_BLOCKS_PLAYER && !(brush->empty_hulls >> from->growth->hull & 1);
}

static void select_brush(const void *user, uint32_t index, clv_batch *batch) {
    const selection *from = user;
    clv_solid solid = {.brush = from->model->brushes.at[index]};
    if (from->growth ? is_grown(from, &solid.brush) &&
                           expand(&batch->arena, &batch->scratch, from->growth, &solid.brush)
                     : solid.brush.kind != CLV_BRUSH_CLIP)
        CLV_YIELD(batch, solid);
}

/* Whether a side is all but flush with another that is drawn otherwise. To move either at all would slide the
 * crease between them far, or leave one no room. */
static bool has_faint_crease(const clv_scene_brush *brush, uint32_t side) {
    const clv_cell *cell = &brush->shape.cell;
    for (uint32_t i = 0; brush->sides && i < cell->plane_count; i++)
        if (brush->sides[i].mapping != brush->sides[side].mapping && brush->shape.sides[i] &&
            clv_near(cell->planes[i].normal, cell->planes[side].normal, CLV_FAINT_CREASE))
            return true;
    return false;
}

/* Puts the brush's sides on the set's planes. Where that moves one, its shape is made again from
 * those planes, so that polygons and planes agree exactly. False where no shape is left. */
static bool snap_solid(clv_arena *arena, clv_arena *scratch, clv_plane_set *set, clv_solid *solid) {
    clv_polyhedron *shape = &solid->brush.shape;
    const clv_polyhedron given = *shape;
    const uint32_t count = given.cell.plane_count;
    uint32_t *ids = CLV_ALLOC(arena, uint32_t, count);
    clv_plane *snapped = NULL;
    for (uint32_t i = 0; ids && i < count; i++) {
        ids[i] = given.sides[i] ? clv_plane_id(set, given.cell.planes[i], given.sides[i],
                                               has_faint_crease(&solid->brush, i) ? CLV_UNMOVED : CLV_SNAP)
                                : CLV_NONE;
        if (ids[i] == CLV_NONE) continue;
        const clv_interval heights = clv_winding_heights(given.sides[i], &set->list.at[ids[i]]);
        if (clv_max(heights.high, -heights.low) <= CLV_UNMOVED) continue;
        if (!snapped) snapped = clv_duplicate(arena, given.cell.planes, count * sizeof *snapped);
        if (snapped) snapped[i] = set->list.at[ids[i]];
    }
    /* A plane that had no polygon has no texture either, so it must not gain one. */
    for (uint32_t i = 0; snapped && i < count; i++)
        if (!given.sides[i]) snapped[i].dist += CLV_WORLD_LIMIT;
    if (!ids || (snapped && clv_polyhedron_build(arena, scratch, snapped, count, shape) != CLV_SHAPE_SOUND))
        return false;
    for (uint32_t i = 0; snapped && i < count; i++)
        if (!shape->sides[i]) ids[i] = CLV_NONE;
    solid->planes = ids;
    return true;
}

bool clv_solids_prepare(clv_arena *arena, const clv_game *game, const clv_scene_model *model,
                        const clv_growth *growth, clv_solids *solids) {
    clv_arena scratch = {0};
    solids->game = game;
    solids->planes.arena = arena;
    solids->space = clv_no_bounds();
    CLV_COLLECT(arena, solids->list, model->brushes.count, BRUSHES_PER_TASK, select_brush,
                &(selection){game, model, growth});
    uint32_t kept = 0;
    CLV_EACH (clv_solid, solid, solids->list) {
        if (!snap_solid(arena, &scratch, &solids->planes, solid)) continue;
        clv_bounds_join(&solids->space, solid->brush.shape.cell.bounds);
        solids->list.at[kept++] = *solid;
    }
    solids->list.count = kept;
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

uint32_t clv_kinds_at(const clv_solids *solids, clv_vec point) {
    const clv_bounds area = {point, point};
    uint32_t found = 1u << CLV_BRUSH_AIR;
    for (uint32_t cursor = 0; !(found & 1u << CLV_BRUSH_STRUCTURE);) {
        const uint32_t index = clv_box_index_next(&solids->index, &area, &cursor);
        if (index == CLV_NONE) break;
        const clv_scene_brush *brush = &solids->list.at[index].brush;
        if (brush->kind != CLV_BRUSH_HINT && clv_brush_holds(brush, point, 0)) found |= 1u << brush->kind;
    }
    return found;
}

clv_brush_kind clv_kind_at(const clv_solids *solids, clv_vec point) {
    return (clv_brush_kind)clv_lowest_bit(clv_kinds_at(solids, point));
}

clv_mixture clv_mixture_at(const clv_solids *solids, clv_vec point) {
    const clv_bounds area = {point, point};
    clv_mixture found = {0};
    for (uint32_t cursor = 0, i = 0; (i = clv_box_index_next(&solids->index, &area, &cursor)) != CLV_NONE;) {
        const clv_scene_brush *brush = &solids->list.at[i].brush;
        if (!clv_brush_holds(brush, point, 0)) continue;
        found.contents |= brush->more_contents & solids->game->mixing;
        if (brush->area_portal > found.area_portal) found.area_portal = brush->area_portal;
    }
    return found;
}
