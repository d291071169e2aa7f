/* Brushes, and the fogs that fill some of them. */
#include "base/name_table.h"
#include "formats/quake3/steps.h"
#include "level/check.h"

static bool add_brushes(clv_level *level, const uint32_t *owners, clv_error *error) {
    for (uint32_t i = 0; i < level->brush_planes.count; i++)
        if (level->brush_planes.at[i].plane >= level->planes.count)
            return clv_report_damage(level, "brush side", i, "names a plane that is not there", error);
    for (uint32_t i = 0; i < clv_q3_count(level, CLV_Q3_BRUSHES); i++) {
        const clv_q3_brush brush = CLV_Q3_RECORD(level, CLV_Q3_BRUSHES, clv_q3_brush, i);
        if (brush.shader >= level->materials.count ||
            !clv_range_within(brush.sides, level->brush_planes.count))
            return clv_report_damage(level, "brush", i, "has sides or a shader that is not there", error);
        const bool collides = owners[i] != CLV_NONE;
        if (!CLV_PUSH(&level->arena, level->plane_brushes,
                      (clv_plane_brush){collides ? clv_q3_contents(level, brush.shader) : CLV_EMPTY,
                                        collides ? owners[i] : 0, brush.sides}))
            return false;
    }
    return true;
}

/* A brush's first six sides are those of its box, in the order -x +x -y +y -z +z. */
static clv_box box_of_brush(const clv_level *level, clv_range sides) {
    clv_bounds bounds;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_brush_plane *pair = level->brush_planes.at + sides.first + (size_t)2 * axis;
        bounds.min.at[axis] = -level->planes.at[pair[0].plane].dist;
        bounds.max.at[axis] = level->planes.at[pair[1].plane].dist;
    }
    return clv_narrow_bounds(bounds);
}

/* A fog names its shader itself, and the table need not have that. */
static uint32_t material_of_fog(clv_level *level, const clv_name_table *by_name, const clv_q3_fog *fog) {
    char name[CLV_Q3_NAME_SIZE + 1] = {0};
    const uint32_t found = clv_name_table_find(by_name, memcpy(name, fog->name, sizeof fog->name));
    if (found != CLV_NONE) return found;
    clv_q3_shader shader = {0};
    memcpy(shader.name, fog->name, sizeof shader.name);
    clv_q3_add_material(level, &shader);
    return level->materials.count - 1;
}

static bool add_fogs(clv_level *level, clv_arena *scratch, clv_error *error) {
    const uint32_t count = clv_q3_count(level, CLV_Q3_FOGS);
    clv_name_table by_name = {.ignores_case = true};
    for (uint32_t i = 0; count && i < level->materials.count; i++)
        if (clv_name_table_find(&by_name, level->materials.at[i].name) == CLV_NONE)
            clv_name_table_add(scratch, &by_name, level->materials.at[i].name, i);
    for (uint32_t i = 0; i < count; i++) {
        const clv_q3_fog fog = CLV_Q3_RECORD(level, CLV_Q3_FOGS, clv_q3_fog, i);
        const clv_range sides = fog.brush < level->plane_brushes.count
                                    ? level->plane_brushes.at[fog.brush].sides
                                    : (clv_range){0};
        const bool is_global = fog.brush == CLV_NONE;
        if (!is_global && (sides.count < 6 || (fog.side >= 0 && (uint32_t)fog.side >= sides.count)))
            return clv_report_damage(level, "fog", i, "has a brush or a side that is not there", error);
        clv_fog made = {.material = material_of_fog(level, &by_name, &fog), .plane = CLV_NONE};
        made.bounds = is_global ? clv_narrow_bounds(clv_bounds_padded((clv_bounds){0}, CLV_WORLD_LIMIT))
                                : box_of_brush(level, sides);
        if (!is_global && fog.side >= 0)
            made.plane = level->brush_planes.at[sides.first + (uint32_t)fog.side].plane;
        CLV_PUSH(&level->arena, level->surfaces.fogs, made);
    }
    return true;
}

bool clv_q3_read_brushes(clv_level *level, clv_error *error) {
    clv_arena scratch = {0};
    const uint32_t *owners = clv_q3_find_owners(level, &scratch, CLV_Q3_BRUSHES, error);
    const bool sound = owners && clv_lump_decode(level, level->format_data, &clv_q3_shape, CLV_Q3_SIDES) &&
                       add_brushes(level, owners, error) && add_fogs(level, &scratch, error);
    clv_arena_retire(&scratch, &level->arena);
    return sound;
}
