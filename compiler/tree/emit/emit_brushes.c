#include "tree/emit/emit_brushes.h"

#include "tree/emit/leaf_solids.h"
#include "tree/emit/plane_table.h"

/* A game reads the flags of the side that it meets, so a bevel has the material of the side most like it. */
static uint32_t material_facing(const clv_scene_brush *brush, clv_vec normal) {
    uint32_t material = 0;
    double most = -INFINITY;
    for (uint32_t i = 0; i < brush->shape.cell.plane_count; i++) {
        const double cosine = clv_dot(brush->shape.cell.planes[i].normal, normal);
        if (!brush->shape.sides[i] || cosine <= most) continue;
        most = cosine;
        material = brush->sides[i].material;
    }
    return material;
}

static void add_brush(clv_plane_table *table, clv_arena *scratch, uint32_t model,
                      const clv_scene_brush *brush) {
    clv_level *level = table->level;
    const clv_mark mark = clv_arena_mark(scratch);
    clv_planes planes = {0};
    if (!clv_polyhedron_bevelled(scratch, &brush->shape, &planes)) return;
    CLV_PUSH(&level->arena, level->plane_brushes,
             (clv_plane_brush){clv_brush_contents(brush),
                               model,
                               {level->brush_planes.count, planes.count},
                               brush->stored_contents});
    CLV_EACH (const clv_plane, plane, planes) {
        const clv_brush_plane side = {clv_emit_plane(table, clv_level_plane_of(*plane)),
                                      material_facing(brush, plane->normal)};
        CLV_PUSH(&level->arena, level->brush_planes, side);
    }
    clv_arena_rewind(scratch, mark);
}

bool clv_emit_brushes(clv_level *level, const clv_scene *scene) {
    clv_arena arena = {0}, scratch = {0};
    clv_plane_table table = clv_plane_table_of(level, &arena);
    clv_brush_shapes shapes = {0};
    for (uint32_t model = 0; model < scene->models.count; model++) {
        CLV_EACH (const clv_scene_brush, brush, scene->models.at[model].brushes) {
            if (!brush->stored_contents) continue;
            add_brush(&table, &scratch, model, brush);
            CLV_PUSH(&arena, shapes, (clv_brush_in_model){&brush->shape.cell, model});
        }
    }
    clv_collision lists = {0};
    clv_list_leaf_solids(level, &shapes, &lists);
    level->plane_brush_leaves.at = lists.leaves.at;
    level->plane_brush_leaves.count = lists.leaves.count;
    level->plane_brush_members = lists.members;
    clv_arena_retire(&arena, &level->arena);
    clv_arena_retire(&scratch, &level->arena);
    return !level->arena.exhausted;
}
