#include "lab/bodies.h"

static void add_source_brush(clv_arena *arena, const clv_scene_brush *brush, clv_bodies *bodies) {
    clv_planes planes = {0};
    if (!clv_polyhedron_bevelled(arena, &brush->shape, &planes)) return;
    const clv_body body = {brush->shape.cell.bounds,
                           clv_substance_contents(brush->substance),
                           {bodies->sides.count, planes.count},
                           brush};
    CLV_EACH (const clv_plane, plane, planes)
        if (!CLV_PUSH(arena, bodies->sides, (clv_body_side){*plane, false})) return;
    for (uint32_t i = 0, side = body.sides.first; bodies->sides.at && i < brush->shape.cell.plane_count; i++)
        if (brush->shape.sides[i]) bodies->sides.at[side++].undrawn = brush->sides[i].mapping == CLV_NONE;
    CLV_PUSH(arena, bodies->list, body);
}

static void add_file_brush(clv_arena *arena, const clv_level *level, const clv_brush *brush,
                           clv_bodies *bodies) {
    CLV_PUSH(
        arena, bodies->list,
        (clv_body){
            clv_widen_box(brush->bounds), brush->contents, {bodies->sides.count, brush->sides.count}, NULL});
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &level->collision.sides.at[brush->sides.first + i];
        CLV_PUSH(arena, bodies->sides,
                 (clv_body_side){{clv_widen(side->normal), side->dist},
                                 side->face == CLV_NONE && !level->collision_derived});
    }
}

bool clv_bodies_gather(clv_arena *arena, const clv_level *level, const clv_scene *scene, uint32_t model,
                       clv_bodies *bodies) {
    *bodies = (clv_bodies){0};
    if (scene) {
        CLV_EACH (const clv_scene_brush, brush, scene->models.at[model].brushes)
            add_source_brush(arena, brush, bodies);
    } else {
        CLV_EACH (const clv_brush, brush, level->collision.brushes)
            if (brush->model == model) add_file_brush(arena, level, brush, bodies);
    }
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, bodies->list.count);
    if (!boxes || arena->exhausted) return false;
    for (uint32_t i = 0; i < bodies->list.count; i++) boxes[i] = bodies->list.at[i].bounds;
    return clv_box_index_build(arena, boxes, bodies->list.count, &bodies->index);
}

static bool overlaps(const clv_bodies *bodies, const clv_body *body, clv_vec centre, clv_vec half,
                     double depth) {
    for (uint32_t i = 0; i < body->sides.count; i++) {
        const clv_plane *plane = &bodies->sides.at[body->sides.first + i].plane;
        if (clv_dot(clv_abs(plane->normal), half) - clv_height(plane, centre) <= depth) return false;
    }
    return true;
}

uint32_t clv_bodies_touched(const clv_bodies *bodies, clv_bounds box, clv_vec point, double depth) {
    box = (clv_bounds){clv_add(box.min, point), clv_add(box.max, point)};
    const clv_bounds area = clv_bounds_padded(box, fabs(depth));
    const clv_vec centre = clv_bounds_centre(&box), half = clv_scale(clv_bounds_size(&box), 0.5);
    uint32_t contents = CLV_EMPTY, cursor = 0;
    for (uint32_t i = 0; (i = clv_box_index_next(&bodies->index, &area, &cursor)) != CLV_NONE;)
        if (bodies->list.at[i].contents & ~contents &&
            overlaps(bodies, &bodies->list.at[i], centre, half, depth))
            contents |= bodies->list.at[i].contents;
    return contents;
}

bool clv_bodies_undrawn_at(const clv_bodies *bodies, clv_vec point, clv_vec normal) {
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, CLV_VERIFY_SLACK);
    uint32_t cursor = 0;
    for (uint32_t index = 0; (index = clv_box_index_next(&bodies->index, &area, &cursor)) != CLV_NONE;) {
        const clv_body *body = &bodies->list.at[index];
        if (!(body->contents & CLV_BLOCKS_SIGHT) ||
            !overlaps(bodies, body, point, clv_xyz(0, 0, 0), -CLV_VERIFY_SLACK))
            continue;
        for (uint32_t i = 0; i < body->sides.count; i++) {
            const clv_body_side *side = &bodies->sides.at[body->sides.first + i];
            if (side->undrawn && clv_dot(side->plane.normal, normal) > CLV_FLUSH_COSINE &&
                clv_height(&side->plane, point) > -CLV_VERIFY_SLACK)
                return true;
        }
    }
    return false;
}
