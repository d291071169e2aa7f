#include "tree/emit/emit_collision.h"

#include "base/table.h"
#include "brushes/bevelled.h"
#include "tree/emit/leaf_solids.h"

/* Faces merge across brushes, so a side's face is any that has its mapping and lies in its plane. The
 * key is one number from the plane, in steps of a quarter unit whose edges avoid the grid. */
static uint64_t face_key(uint32_t model, uint32_t mapping, clv_plane plane) {
    const double place = 4 * plane.dist + clv_dot(plane.normal, clv_xyz(101, 211, 307)) + CLV_OFF_GRID_PLANE;
    return clv_hash_mix(clv_hash_mix(clv_hash_mix(0, model), mapping), (uint64_t)(int64_t)floor(place));
}

static void index_faces(clv_arena *scratch, const clv_level *level, clv_table *faces) {
    for (uint32_t model = 0; model < level->models.count; model++) {
        const clv_range range = level->models.at[model].faces;
        for (uint32_t i = range.first; i < range.first + range.count; i++) {
            const clv_face *face = &level->faces.at[i];
            const clv_plane plane = clv_node_plane(level, face->plane);
            const uint64_t key = face_key(model, face->mapping, face->flipped ? clv_flip(plane) : plane);
            if (clv_table_find(faces, key) == CLV_NONE) clv_table_add(scratch, faces, key, i);
        }
    }
}

static bool add_brush(clv_level *level, clv_arena *scratch, const clv_table *faces, uint32_t model,
                      const clv_scene_brush *brush) {
    const clv_brush record = {
        .contents = clv_brush_contents(brush), .model = model, .element = brush->element};
    uint32_t side = level->collision.sides.count;
    if (record.contents == CLV_EMPTY || brush->stand_in ||
        !clv_collision_add(level, scratch, &brush->shape, record))
        return false;
    for (uint32_t i = 0; i < brush->shape.cell.plane_count; i++)
        if (brush->shape.sides[i])
            level->collision.sides.at[side++].face =
                clv_table_find(faces, face_key(model, brush->sides[i].mapping, brush->shape.cell.planes[i]));
    return true;
}

bool clv_emit_collision(clv_level *level, const clv_scene *scene) {
    clv_arena scratch = {0};
    clv_table faces = {0};
    clv_brush_shapes shapes = {0};
    index_faces(&scratch, level, &faces);
    for (uint32_t model = 0; model < scene->models.count; model++)
        CLV_EACH (const clv_scene_brush, brush, scene->models.at[model].brushes)
            if (add_brush(level, &scratch, &faces, model, brush))
                CLV_PUSH(&scratch, shapes, (clv_brush_in_model){&brush->shape.cell, model});
    if (!scratch.exhausted && !level->arena.exhausted)
        clv_list_leaf_solids(level, &shapes, &level->collision);
    clv_arena_retire(&scratch, &level->arena);
    if (!level->arena.exhausted) clv_index_collision(level);
    return !level->arena.exhausted;
}

/* The same for a polygon and for its reverse. */
static uint64_t outline_key(const clv_winding *polygon) {
    uint64_t key = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        const clv_vec3 corner = clv_narrow(polygon->points[i]);
        key += clv_hash_bytes(&corner, sizeof corner);
    }
    return key;
}

/* A triangle stops sweeps from both sides, so of a face and its back one is enough. */
void clv_emit_sheets(clv_level *level, uint32_t model, const clv_surface_mesh *mesh) {
    clv_arena scratch = {0};
    clv_table added = {0};
    for (uint32_t index = 0; index < mesh->faces.count; index++) {
        const clv_model_face *face = &mesh->faces.at[index];
        if (!face->sheet) continue;
        const uint64_t key = outline_key(face->winding);
        if (clv_table_find(&added, key) != CLV_NONE) continue;
        clv_table_add(&scratch, &added, key, index);
        const clv_vec *points = face->winding->points;
        for (uint32_t i = 2; i < face->winding->count; i++)
            CLV_PUSH(&level->arena, level->collision.triangles,
                     (clv_triangle){{clv_narrow(points[0]), clv_narrow(points[i - 1]), clv_narrow(points[i])},
                                    level->models.at[model].faces.first + index});
    }
    clv_arena_retire(&scratch, &level->arena);
}
