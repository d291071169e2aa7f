#include "tree/fill/leak_report.h"

#include "base/text.h"
#include "tree/fill/leak_gap.h"

/* A brush this far before the gap, along the path, may still have been meant to close it. */
#define PLUG_REACH 64.0

/* A brush that the path passes through, and that its maker may have taken for a seal. */
typedef struct {
    const clv_scene_brush *brush;
    const char *classname; /* of its model; NULL in the world */
    double along;
} plug;

/* Where a leg leaves a brush, as a part of its length; negative where it misses. */
static double exit_from(const clv_cell *cell, clv_vec from, clv_vec leg) {
    clv_interval inside = {0, 1};
    for (uint32_t i = 0; i < cell->plane_count; i++) {
        const double height = clv_height(&cell->planes[i], from), rise = clv_dot(cell->planes[i].normal, leg);
        if (rise > 0)
            inside.high = clv_min(inside.high, -height / rise);
        else if (rise < 0)
            inside.low = clv_max(inside.low, -height / rise);
        else if (height > 0)
            return -1;
    }
    return inside.low < inside.high ? inside.high : -1;
}

static void find_plug_in(const clv_game *game, const clv_scene_model *model, const clv_leak_path *path,
                         plug *last) {
    if (model->classname && clv_name_starts(model->classname, "trigger_")) return;
    double passed = 0;
    for (uint32_t i = 0; i + 1 < path->count; i++) {
        const clv_vec leg = clv_sub(path->at[i + 1], path->at[i]);
        CLV_EACH (const clv_scene_brush, brush, model->brushes) {
            if (brush->kind == CLV_BRUSH_HINT || (!model->classname && clv_seals_in(game, brush->kind)))
                continue;
            const double part = exit_from(&brush->shape.cell, clv_sub(path->at[i], model->origin), leg);
            if (part >= 0 && passed + part * clv_length(leg) > last->along)
                *last = (plug){brush, model->classname, passed + part * clv_length(leg)};
        }
        passed += clv_length(leg);
    }
}

static const char *describe_plug(clv_arena *arena, const clv_scene *scene, const clv_leak_path *path,
                                 double from) {
    plug last = {.along = from};
    CLV_EACH (const clv_scene_model, model, scene->models) find_plug_in(scene->game, model, path, &last);
    if (!last.brush) return NULL;
    const char *kind = last.classname ? last.classname : "detail";
    if (!last.classname && clv_is_liquid(last.brush->kind)) kind = "liquid";
    if (!last.classname && !clv_has_faces(last.brush->kind))
        kind = last.brush->area_portal ? "area portal" : "clip";
    if (!last.classname && last.brush->kind == CLV_BRUSH_WINDOW) kind = "window";
    if (!last.classname && last.brush->kind == CLV_BRUSH_ILLUSIONARY && last.brush->more_contents & CLV_FOG)
        kind = "mist";
    return clv_text_format(
        arena,
        "the %.64s brush on line %u is in the way but cannot seal a map: put a plain world brush behind it",
        kind, scene->elements.at[last.brush->element].line);
}

/* The distinct lines of the brushes around a gap, in order. Returns how many. */
static uint32_t lines_around(const clv_scene *scene, const clv_solids *solids, const clv_gap *gap,
                             uint32_t lines[4]) {
    uint32_t count = 0;
    for (uint32_t side = 0; side < 4; side++) {
        if (gap->walls[side] == CLV_NONE) continue;
        const uint32_t line = scene->elements.at[solids->list.at[gap->walls[side]].brush.element].line;
        uint32_t at = 0;
        while (at < count && lines[at] < line) at++;
        if (at < count && lines[at] == line) continue;
        for (uint32_t i = count++; i > at; i--) lines[i] = lines[i - 1];
        lines[at] = line;
    }
    return count;
}

static const char *describe_gap(clv_arena *arena, const clv_gap *gap, const uint32_t *lines, uint32_t count) {
    const char *text =
        clv_text_format(arena, "an opening of %.4g by %.4g units between the brushes on line%s", gap->size[0],
                        gap->size[1], count > 1 ? "s" : "");
    for (uint32_t i = 0; i < count && text; i++)
        text = clv_text_format(arena, "%s%s %u", text, i == 0 ? "" : i + 1 < count ? "," : " and", lines[i]);
    return text;
}

static void tell_observer(clv_arena *arena, const clv_observer *observer, const clv_leak_path *path,
                          const clv_gap *gap) {
    clv_vec3 *points = CLV_ALLOC(arena, clv_vec3, path->count);
    if (!points || !observer->leak) return;
    for (uint32_t i = 0; i < path->count; i++) points[i] = clv_narrow(path->at[i]);
    clv_leak leak = {.trail = points,
                     .trail_count = path->count,
                     .position = clv_to_tenths(gap ? gap->centre : path->at[0]),
                     .has_opening = gap};
    static const double corners[4][2] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    for (uint32_t i = 0; gap && i < 4; i++) {
        const clv_vec on_side = clv_along(gap->centre, gap->axes[0], gap->size[0] * corners[i][0]);
        leak.opening[i] = clv_narrow(clv_along(on_side, gap->axes[1], gap->size[1] * corners[i][1]));
    }
    observer->leak(observer->user, &leak);
}

static bool report(clv_arena *arena, const clv_scene *scene, const clv_fill *fill, clv_context *context) {
    clv_leak_path path = {0};
    const clv_occupant *entity = clv_find_leak_path(arena, scene, fill, &path);
    if (!entity) return CLV_NO_MEMORY(context);
    clv_gap gap = {.centre = entity->position};
    const bool has_gap = clv_find_narrowest_gap(&fill->graph, &path, &gap);
    uint32_t lines[4] = {entity->line};
    const char *opening =
        has_gap ? describe_gap(arena, &gap, lines, lines_around(scene, fill->graph.solids, &gap, lines))
                : "the lack of walls around it";
    const char *remedy = describe_plug(arena, scene, &path, gap.along - PLUG_REACH);
    if (!remedy) remedy = has_gap ? "close it with a world brush" : "move the entity inside, or wall it in";
    const clv_vec3 at = clv_to_tenths(gap.centre);
    const char *what =
        opening ? clv_text_format(arena, "leak at (%g %g %g): %s lets the %.64s on line %u reach the outside",
                                  at.x, at.y, at.z, opening, entity->classname, entity->line)
                : NULL;
    clv_straighten_path(fill->caulked, &path);
    tell_observer(arena, &context->options->observer, &path, has_gap ? &gap : NULL);
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    if (!context->options->allow_leaks)
        return CLV_FAIL(context->error, CLV_ERROR_LEAK, context->file, lines[0], "%s; %s", what, remedy);
    clv_warn(context, (clv_place){lines[0], NULL}, remedy, "%s, so there is no PVS", what);
    return true;
}

bool clv_report_leak(const clv_scene *scene, const clv_fill *fill, clv_context *context) {
    clv_arena arena = {0};
    const bool going_on = report(&arena, scene, fill, context);
    clv_arena_free(&arena);
    return going_on;
}
