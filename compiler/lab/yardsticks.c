#include "lab/yardsticks.h"

static void add_source_brush(clv_arena *arena, const clv_scene_brush *brush, clv_yardsticks *yardsticks) {
    clv_planes planes = {0};
    if (!clv_polyhedron_bevelled(arena, &brush->shape, &planes)) return;
    const clv_yardstick stick = {brush->shape.cell.bounds,
                                 clv_substance_contents(brush->substance),
                                 {yardsticks->sides.count, planes.count},
                                 brush};
    CLV_EACH (const clv_plane, plane, planes)
        if (!CLV_PUSH(arena, yardsticks->sides, (clv_yardstick_side){*plane, false})) return;
    for (uint32_t i = 0, side = stick.sides.first; yardsticks->sides.at && i < brush->shape.cell.plane_count;
         i++)
        if (brush->shape.sides[i]) yardsticks->sides.at[side++].undrawn = brush->sides[i].mapping == CLV_NONE;
    CLV_PUSH(arena, yardsticks->list, stick);
}

static void add_file_brush(clv_arena *arena, const clv_level *level, const clv_brush *brush,
                           clv_yardsticks *yardsticks) {
    CLV_PUSH(arena, yardsticks->list,
             (clv_yardstick){clv_widen_box(brush->bounds),
                             brush->contents,
                             {yardsticks->sides.count, brush->sides.count},
                             NULL});
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &level->collision.sides.at[brush->sides.first + i];
        CLV_PUSH(arena, yardsticks->sides,
                 (clv_yardstick_side){{clv_widen(side->normal), side->dist},
                                      side->face == CLV_NONE && !level->collision_derived});
    }
}

bool clv_yardsticks_gather(clv_arena *arena, const clv_level *level, const clv_scene *scene, uint32_t model,
                           clv_yardsticks *yardsticks) {
    *yardsticks = (clv_yardsticks){0};
    if (scene) {
        CLV_EACH (const clv_scene_brush, brush, scene->models.at[model].brushes)
            add_source_brush(arena, brush, yardsticks);
    } else {
        CLV_EACH (const clv_brush, brush, level->collision.brushes)
            if (brush->model == model) add_file_brush(arena, level, brush, yardsticks);
    }
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, yardsticks->list.count);
    if (!boxes || arena->exhausted) return false;
    for (uint32_t i = 0; i < yardsticks->list.count; i++) boxes[i] = yardsticks->list.at[i].bounds;
    return clv_box_index_build(arena, boxes, yardsticks->list.count, &yardsticks->index);
}

static bool overlaps(const clv_yardsticks *yardsticks, const clv_yardstick *stick, clv_vec centre,
                     clv_vec half, double depth) {
    for (uint32_t i = 0; i < stick->sides.count; i++) {
        const clv_plane *plane = &yardsticks->sides.at[stick->sides.first + i].plane;
        if (clv_dot(clv_abs(plane->normal), half) - clv_height(plane, centre) <= depth) return false;
    }
    return true;
}

uint32_t clv_yardsticks_touched(const clv_yardsticks *yardsticks, clv_bounds box, clv_vec point,
                                double depth) {
    box = (clv_bounds){clv_add(box.min, point), clv_add(box.max, point)};
    const clv_bounds area = clv_bounds_padded(box, fabs(depth));
    const clv_vec centre = clv_bounds_centre(&box), half = clv_scale(clv_bounds_size(&box), 0.5);
    uint32_t contents = CLV_EMPTY, cursor = 0;
    for (uint32_t i = 0; (i = clv_box_index_next(&yardsticks->index, &area, &cursor)) != CLV_NONE;)
        if (yardsticks->list.at[i].contents & ~contents &&
            overlaps(yardsticks, &yardsticks->list.at[i], centre, half, depth))
            contents |= yardsticks->list.at[i].contents;
    return contents;
}

bool clv_yardsticks_undrawn_at(const clv_yardsticks *yardsticks, clv_vec point, clv_vec normal) {
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, CLV_VERIFY_SLACK);
    uint32_t cursor = 0;
    for (uint32_t index = 0; (index = clv_box_index_next(&yardsticks->index, &area, &cursor)) != CLV_NONE;) {
        const clv_yardstick *stick = &yardsticks->list.at[index];
        if (!(stick->contents & CLV_BLOCKS_SIGHT) ||
            !overlaps(yardsticks, stick, point, clv_xyz(0, 0, 0), -CLV_VERIFY_SLACK))
            continue;
        for (uint32_t i = 0; i < stick->sides.count; i++) {
            const clv_yardstick_side *side = &yardsticks->sides.at[stick->sides.first + i];
            if (side->undrawn && clv_dot(side->plane.normal, normal) > CLV_FLUSH_COSINE &&
                clv_height(&side->plane, point) > -CLV_VERIFY_SLACK)
                return true;
        }
    }
    return false;
}
