/* Brushes, and the fogs and area portals that some of them are. */
#include "base/name_table.h"
#include "formats/common/portal_brushes.h"
#include "formats/quake3/steps.h"
#include "level/check.h"

enum { BOX_SIDES = 6 }; /* a brush's first sides are those of its box */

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
                                        collides ? owners[i] : 0, .sides = brush.sides}))
            return false;
    }
    return true;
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
        const clv_plane_brush brush = fog.brush < level->plane_brushes.count
                                          ? level->plane_brushes.at[fog.brush]
                                          : (clv_plane_brush){0};
        const bool is_global = fog.brush == CLV_NONE, has_side = !is_global && fog.side >= 0;
        if ((!is_global && brush.sides.count < BOX_SIDES) ||
            (has_side && (uint32_t)fog.side >= brush.sides.count))
            return clv_report_damage(level, "fog", i, "has a brush or a side that is not there", error);
        clv_fog made = {.material = material_of_fog(level, &by_name, &fog), .plane = CLV_NONE};
        const clv_plane_brush box = {.sides = {brush.sides.first, is_global ? 0 : BOX_SIDES}};
        made.bounds = clv_narrow_bounds(clv_plane_brush_bounds(level, &box));
        if (has_side) made.plane = level->brush_planes.at[brush.sides.first + (uint32_t)fog.side].plane;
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

/* A sound level has two areas at a portal. Any more are each joined to the first. */
static void add_portals(void *context, clv_portal_brush *brush) {
    enum { STEPS_PER_PORTAL = 256 }; /* which bounds their memory */
    clv_level *level = context;
    for (uint32_t i = 1; i < brush->areas.count && brush->steps_left > 0;
         i++, brush->steps_left -= STEPS_PER_PORTAL)
        CLV_PUSH(&level->arena, level->area_portals,
                 (clv_area_portal){
                     {brush->areas.at[0], brush->areas.at[i]}, CLV_NONE, clv_narrow_bounds(brush->bounds)});
}

void clv_q3_widen_world(clv_level *level) {
    CLV_EACH (const clv_plane_brush, brush, level->plane_brushes) {
        if (brush->model || !(brush->contents & CLV_SOLID) || !brush->sides.count) continue;
        clv_box_join(&level->models.at[0].inset_bounds,
                     clv_inset_box(clv_narrow_bounds(clv_plane_brush_bounds(level, brush))));
    }
}

bool clv_q3_find_area_portals(clv_level *level) {
    return clv_visit_portal_brushes(level, add_portals, level) && !level->arena.exhausted;
}
