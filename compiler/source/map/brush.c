#include "source/map/brush.h"

#include "source/map/text/projection.h"
#include "support/batches.h"
#include "support/jobs.h"

#include <string.h>

static const clv_map_face *faces_of(const clv_map *map, const clv_map_brush *source) {
    return source->faces.count ? &map->faces.at[source->faces.first] : NULL;
}

/* Each side that has no .wal gets a guess, and only the first a warning. */
void clv_supply_flags(clv_brush_maker *maker, clv_map *map) {
    if (maker->game->textures != CLV_TEXTURES_IN_WALS) return;
    const clv_map_face *first = NULL;
    const clv_vec *place = NULL;
    uint32_t guessed = 0;
    CLV_EACH (const clv_map_brush, brush, map->brushes) {
        for (uint32_t i = brush->faces.first; i < brush->faces.first + brush->faces.count; i++) {
            clv_map_face *face = &map->faces.at[i];
            if (face->has_flags || clv_texture_set_flags(maker->textures, face->texture, &face->flags))
                continue;
            if (guessed++) continue;
            first = face;
            place = &brush->point;
        }
    }
    if (first && !maker->arena->exhausted)
        clv_warn(maker->context, (clv_place){first->line, place},
                 "give the game's folder with --game, or set them in the editor",
                 "%u side%s no contents or flags and no .wal to give them, first one of %.64s: tool textures "
                 "go by "
                 "their names, and the rest are plain walls",
                 guessed, guessed > 1 ? "s have" : " has", first->texture);
}

clv_side_rules clv_rules_of_face(const clv_brush_maker *maker, const clv_map_face *face) {
    return maker->game->side_rules(face->texture, face->flags);
}

clv_marker clv_brush_marker(const clv_brush_maker *maker, const clv_map_brush *source) {
    const clv_map_face *faces = faces_of(maker->map, source);
    for (uint32_t i = 0; i < source->faces.count; i++) {
        const clv_side_rules rules = clv_rules_of_face(maker, &faces[i]);
        if (rules.marker != CLV_NO_MARKER || !rules.is_skip) return rules.marker;
    }
    return CLV_NO_MARKER;
}

static bool has_plane(const clv_map_face *face) {
    return clv_dot(face->plane.normal, face->plane.normal) > 0;
}

static clv_shaped_brush shape_brush(clv_arena *arena, clv_arena *scratch, const clv_map *map,
                                    const clv_map_brush *source, clv_vec origin) {
    const clv_map_face *faces = faces_of(map, source);
    clv_plane *planes = CLV_ALLOC(arena, clv_plane, source->faces.count);
    uint32_t count = 0;
    for (uint32_t i = 0; planes && i < source->faces.count; i++)
        if (has_plane(&faces[i]))
            planes[count++] = (clv_plane){faces[i].plane.normal, -clv_height(&faces[i].plane, origin)};
    clv_shaped_brush shaped = {0};
    shaped.verdict = clv_polyhedron_build(arena, scratch, planes, count, &shaped.shape);
    return shaped;
}

typedef struct {
    clv_arena *arena;
    const clv_map *map;
    clv_shaped_brush *shapes;
} shaping_job;

static void shape_nth_brush(const void *user, uint32_t index, clv_batch *batch) {
    const shaping_job *job = user;
    job->shapes[index] =
        shape_brush(&batch->arena, &batch->scratch, job->map, &job->map->brushes.at[index], clv_xyz(0, 0, 0));
}

static void shape_each_brush(void *user) {
    enum { BRUSHES_PER_TASK = 256 };
    const shaping_job *job = user;
    clv_run_loop(job->arena, &(clv_loop){job->map->brushes.count, BRUSHES_PER_TASK, shape_nth_brush, job, 0});
}

void clv_brush_shape_all(clv_brush_maker *maker) {
    shaping_job job = {maker->arena, maker->map,
                       CLV_ALLOC(maker->arena, clv_shaped_brush, maker->map->brushes.count)};
    if (!job.shapes) return;
    clv_run_with_threads(clv_thread_count(maker->context->options), shape_each_brush, &job);
    maker->shapes = maker->arena->exhausted ? NULL : job.shapes;
}

bool clv_brush_shape(clv_brush_maker *maker, const clv_map_brush *source, clv_vec origin,
                     clv_polyhedron *shape) {
    const clv_map_face *faces = faces_of(maker->map, source);
    for (uint32_t i = 0; i < source->faces.count; i++)
        if (!has_plane(&faces[i]))
            clv_warn(maker->context, (clv_place){faces[i].line, &source->point}, "rebuild the brush",
                     "a face is left out because its three points lie on one line");
    const clv_shaped_brush shaped =
        maker->shapes && clv_near(origin, clv_xyz(0, 0, 0), 0)
            ? maker->shapes[source - maker->map->brushes.at]
            : shape_brush(maker->arena, &maker->scratch, maker->map, source, origin);
    *shape = shaped.shape;
    if (maker->arena->exhausted || maker->scratch.exhausted) return false;
    if (shaped.verdict == CLV_SHAPE_SOUND) return true;
    clv_warn(maker->context, (clv_place){source->line, &source->point}, "delete it or rebuild it",
             "a brush is dropped because %s",
             shaped.verdict == CLV_SHAPE_HOLLOW
                 ? "it has no volume"
                 : "its faces do not close it within 262144 units of the origin");
    return false;
}

/* Faces in a row share a name, and so most often their rules. False when memory runs out. */
static bool paint_sides(clv_brush_maker *maker, const clv_map_brush *source) {
    clv_painted_side last =
        maker->painted.count ? maker->painted.at[maker->painted.count - 1] : (clv_painted_side){0};
    const clv_map_face *faces = faces_of(maker->map, source);
    maker->painted.count = 0;
    if (!CLV_RESERVE(maker->arena, maker->painted, source->faces.count)) return false;
    for (uint32_t i = 0; i < source->faces.count; i++) {
        if (faces[i].texture != last.texture || memcmp(&faces[i].flags, &last.flags, sizeof last.flags) != 0)
            last = (clv_painted_side){faces[i].texture, faces[i].flags, clv_rules_of_face(maker, &faces[i])};
        maker->painted.at[maker->painted.count++] = last;
    }
    return true;
}

static void warn_of_mixture(clv_brush_maker *maker, const clv_map_brush *source,
                            const clv_brush_makeup *made) {
    const clv_place place = {source->line, &source->point};
    if (maker->game->textures == CLV_TEXTURES_IN_WALS)
        clv_warn(maker->context, place, "give all its faces the same contents",
                 "a brush has sides with the contents 0x%x and 0x%x, and takes the first",
                 made->deciding->flags.contents, made->overruled->flags.contents);
    else
        clv_warn(maker->context, place, "give all its faces textures of one kind",
                 "a brush has both %s and %s, and takes its contents from the first", made->deciding->texture,
                 made->overruled->texture);
}

/* For a brush that is no marker. */
static void warn_of_stray_marker(clv_brush_maker *maker, const clv_map_brush *source) {
    CLV_EACH (const clv_painted_side, side, maker->painted) {
        if (side->rules.marker == CLV_NO_MARKER) continue;
        clv_warn(maker->context, (clv_place){source->line, &source->point}, "make all its sides alike",
                 "only some sides of a brush make it %s, so it is taken for a plain brush",
                 side->rules.marker == CLV_ORIGIN_MARKER ? "an origin" : "a bounding box");
        return;
    }
}

static clv_texture_use use_of(const clv_map_face *face, clv_vec position) {
    return (clv_texture_use){
        .name = face->texture, .line = face->line, .position = position, .flags = face->flags};
}

/* The mapping of a side, about the entity's origin. */
static uint32_t map_side(clv_brush_maker *maker, clv_map_face face, const clv_winding *polygon,
                         clv_vec origin) {
    const clv_vec centre = clv_add(clv_winding_centre(polygon), origin);
    if (!clv_projection_is_sound(&face, polygon)) {
        clv_warn(maker->context, (clv_place){face.line, &centre}, "reset the face's alignment",
                 "texture %s has an alignment that is edge-on, absurd or no number, and gets the default one",
                 face.texture);
        clv_project_standard(&face, &(clv_alignment){0});
    }
    for (uint32_t axis = 0; axis < 2; axis++)
        face.axes[axis][3] +=
            clv_dot(clv_xyz(face.axes[axis][0], face.axes[axis][1], face.axes[axis][2]), origin);
    return clv_texture_set_map(maker->textures, use_of(&face, centre), face.axes[0], face.axes[1],
                               face.in_repeats);
}

/* A game that reads the flags of a brush's sides needs a material for each, drawn or not. */
static uint32_t material_of(clv_brush_maker *maker, const clv_map_face *face, uint32_t mapping,
                            clv_vec place) {
    return mapping != CLV_NONE ? maker->textures->scene->mappings.at[mapping].material
                               : clv_texture_set_use(maker->textures, use_of(face, place));
}

bool clv_brush_make(clv_brush_maker *maker, const clv_map_brush *source, const clv_brush_rules *rules,
                    clv_scene_brush *brush) {
    if (!paint_sides(maker, source)) return false;
    const clv_brush_makeup made = maker->game->makeup(maker->painted.at, maker->painted.count, &rules->owner);
    if (made.overruled) warn_of_mixture(maker, source, &made);
    warn_of_stray_marker(maker, source);
    if (made.more_contents & CLV_AREA_PORTAL && !rules->area_portal)
        clv_warn(maker->context, (clv_place){source->line, &source->point}, "make it a func_areaportal",
                 "a brush has the contents of an area portal, and parts no areas");
    *brush = (clv_scene_brush){
        .kind = made.kind,
        .mirrored = (rules->mirroring == CLV_MIRROR_AS_GAME && made.is_two_sided) ||
                    (rules->mirroring == CLV_MIRROR_ALL && !clv_is_opaque(made.kind)),
        .keeps_faces = rules->keeps_faces,
        .order = rules->order,
        .more_contents = made.more_contents,
        .stored_contents = made.stored_contents,
        .empty_hulls = made.empty_hulls | rules->empty_hulls,
        .area_portal = rules->area_portal,
    };
    if (made.kind == CLV_BRUSH_AIR || !clv_brush_shape(maker, source, rules->origin, &brush->shape))
        return false;
    clv_scene_side *sides = CLV_ALLOC(maker->arena, clv_scene_side, brush->shape.cell.plane_count);
    if (!sides) return false;
    const clv_map_face *faces = faces_of(maker->map, source);
    for (uint32_t i = 0, side = 0; i < source->faces.count; i++) {
        if (!has_plane(&faces[i])) continue;
        const clv_side_rules own = maker->painted.at[i].rules;
        const clv_winding *polygon = brush->shape.sides[side];
        const bool drawn = polygon && clv_has_faces(made.kind) && !own.is_skip && !rules->is_invisible;
        const uint32_t mapping = drawn ? map_side(maker, faces[i], polygon, rules->origin) : CLV_NONE;
        sides[side++] = (clv_scene_side){
            mapping, made.kind != CLV_BRUSH_HINT || own.is_hint, own.is_bevel || made.bevels_all,
            made.stored_contents && polygon ? material_of(maker, &faces[i], mapping, source->point) : 0};
    }
    brush->sides = sides;
    return true;
}

clv_bounds clv_bounds_in_model(const clv_brush_maker *maker, const clv_map_brush *source,
                               const clv_scene_brush *brush) {
    if (clv_brush_contents(brush) != CLV_EMPTY || brush->stored_contents) return brush->shape.cell.bounds;
    const clv_map_face *faces = faces_of(maker->map, source);
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0, side = 0; i < source->faces.count; i++) {
        const clv_winding *polygon = has_plane(&faces[i]) ? brush->shape.sides[side++] : NULL;
        if (polygon && !maker->painted.at[i].rules.is_absent)
            clv_bounds_join(&bounds, clv_winding_bounds(polygon));
    }
    return clv_bounds_empty(&bounds) ? brush->shape.cell.bounds : bounds;
}
