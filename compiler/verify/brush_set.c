#include "verify/brush_set.h"

static void add_source_brush(clv_arena *arena, const clv_scene_brush *brush, clv_brush_set *set) {
    clv_planes planes = {0};
    if (!clv_polyhedron_bevelled(arena, &brush->shape, &planes)) return;
    const clv_set_brush member = {brush->shape.cell.bounds,
                                  brush->kind == CLV_BRUSH_VISBLOCKER ? CLV_SET_VISBLOCKER
                                                                      : clv_brush_contents(brush),
                                  {set->sides.count, planes.count},
                                  brush};
    CLV_EACH (const clv_plane, plane, planes)
        if (!CLV_PUSH(arena, set->sides, (clv_set_side){*plane, false})) return;
    for (uint32_t i = 0, side = member.sides.first; set->sides.at && i < brush->shape.cell.plane_count; i++)
        if (brush->shape.sides[i]) set->sides.at[side++].undrawn = brush->sides[i].mapping == CLV_NONE;
    CLV_PUSH(arena, set->list, member);
}

static void add_file_brush(clv_arena *arena, const clv_level *level, const clv_brush *brush,
                           clv_brush_set *set) {
    CLV_PUSH(
        arena, set->list,
        (clv_set_brush){
            clv_widen_box(brush->bounds), brush->contents, {set->sides.count, brush->sides.count}, NULL});
    for (uint32_t i = 0; i < brush->sides.count; i++) {
        const clv_brush_side *side = &level->collision.sides.at[brush->sides.first + i];
        CLV_PUSH(arena, set->sides,
                 (clv_set_side){{clv_widen(side->normal), side->dist},
                                side->face == CLV_NONE && !level->collision_derived});
    }
}

bool clv_brush_set_gather(clv_arena *arena, const clv_level *level, const clv_scene *scene, uint32_t model,
                          clv_brush_set *set) {
    *set = (clv_brush_set){0};
    if (scene) {
        CLV_EACH (const clv_scene_brush, brush, scene->models.at[model].brushes)
            add_source_brush(arena, brush, set);
    } else {
        CLV_EACH (const clv_brush, brush, level->collision.brushes)
            if (brush->model == model) add_file_brush(arena, level, brush, set);
    }
    clv_bounds *boxes = CLV_ALLOC(arena, clv_bounds, set->list.count);
    if (!boxes || arena->exhausted) return false;
    for (uint32_t i = 0; i < set->list.count; i++) boxes[i] = set->list.at[i].bounds;
    return clv_box_index_build(arena, boxes, set->list.count, &set->index);
}

/* By the planes of the brush alone, which is exact where it has its bevels. */
static bool overlaps(const clv_brush_set *set, const clv_set_brush *member, clv_vec centre, clv_vec half,
                     double depth) {
    for (uint32_t i = 0; i < member->sides.count; i++) {
        const clv_plane *plane = &set->sides.at[member->sides.first + i].plane;
        if (clv_dot(clv_abs(plane->normal), half) - clv_height(plane, centre) <= depth) return false;
    }
    return true;
}

uint32_t clv_brush_set_touched(const clv_brush_set *set, clv_bounds box, clv_vec point, double depth) {
    box = clv_bounds_moved(box, point);
    const clv_bounds area = clv_bounds_padded(box, fabs(depth));
    const clv_vec centre = clv_bounds_centre(&box), half = clv_scale(clv_bounds_size(&box), 0.5);
    uint32_t contents = CLV_EMPTY, cursor = 0;
    for (uint32_t i = 0; (i = clv_box_index_next(&set->index, &area, &cursor)) != CLV_NONE;)
        if (set->list.at[i].contents & ~contents && overlaps(set, &set->list.at[i], centre, half, depth))
            contents |= set->list.at[i].contents;
    return contents;
}

bool clv_brush_set_undrawn_at(const clv_brush_set *set, clv_vec point, clv_vec normal) {
    const clv_bounds area = clv_bounds_padded((clv_bounds){point, point}, CLV_VERIFY_SLACK);
    uint32_t cursor = 0;
    for (uint32_t index = 0; (index = clv_box_index_next(&set->index, &area, &cursor)) != CLV_NONE;) {
        const clv_set_brush *member = &set->list.at[index];
        if (!(member->contents & CLV_BLOCKS_SIGHT) ||
            !overlaps(set, member, point, clv_xyz(0, 0, 0), -CLV_VERIFY_SLACK))
            continue;
        for (uint32_t i = 0; i < member->sides.count; i++) {
            const clv_set_side *side = &set->sides.at[member->sides.first + i];
            if (side->undrawn && clv_dot(side->plane.normal, normal) > CLV_FLUSH_COSINE &&
                clv_height(&side->plane, point) > -CLV_VERIFY_SLACK)
                return true;
        }
    }
    return false;
}
