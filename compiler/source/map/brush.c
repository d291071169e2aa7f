#include "source/map/brush.h"

#include "source/map/projection.h"
#include "support/batches.h"
#include "support/jobs.h"

static const clv_map_face *faces_of(const clv_map *map, const clv_map_brush *source) {
    return source->faces.count ? &map->faces.at[source->faces.first] : NULL;
}

bool clv_is_origin_brush(const clv_brush_maker *maker, const clv_map_brush *source) {
    return source->faces.count && maker->game->side_rules(faces_of(maker->map, source)->texture).is_origin;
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

static clv_side_rules rules_of_side(clv_brush_maker *maker, const char *texture) {
    if (texture != maker->last_texture) maker->last_rules = maker->game->side_rules(texture);
    maker->last_texture = texture;
    return maker->last_rules;
}

/* The first face that is not a hint decides. */
static clv_brush_kind kind_of_brush(clv_brush_maker *maker, const clv_map_brush *source, bool warns) {
    const clv_map_face *faces = faces_of(maker->map, source), *deciding = NULL;
    clv_brush_kind decided = CLV_BRUSH_HINT;
    for (uint32_t i = 0; i < source->faces.count; i++) {
        if (i && faces[i].texture == faces[i - 1].texture) continue;
        const clv_side_rules side = rules_of_side(maker, faces[i].texture);
        const clv_brush_kind kind = side.kind;
        if (kind == CLV_BRUSH_HINT) continue;
        if (!deciding) {
            deciding = &faces[i];
            decided = kind;
        }
        /* Sky beside plain faces blocks either way, and skip on a liquid only hides that face. */
        const bool harmless = side.is_skip || (clv_seals(kind) && clv_seals(decided));
        if (kind == decided || harmless || !warns) continue;
        clv_warn(maker->context, (clv_place){source->line, &source->point},
                 "give all its faces textures of one kind",
                 "a brush has both %s and %s, and takes its contents from the first", deciding->texture,
                 faces[i].texture);
        break;
    }
    return decided;
}

/* CLV_BRUSH_AIR where the brush has no part in its entity. */
static clv_brush_kind kind_in_entity(clv_brush_kind kind, const clv_brush_rules *rules) {
    if (rules->only_clips) return kind == CLV_BRUSH_HINT ? CLV_BRUSH_AIR : CLV_BRUSH_CLIP;
    if (kind == CLV_BRUSH_HINT) return rules->is_world ? CLV_BRUSH_HINT : CLV_BRUSH_AIR;
    if (kind == CLV_BRUSH_CLIP) return clv_is_illusion(rules->solid) ? CLV_BRUSH_AIR : CLV_BRUSH_CLIP;
    if (kind == CLV_BRUSH_STRUCTURE || !rules->is_world || rules->solid == CLV_BRUSH_VISBLOCKER)
        return rules->solid;
    if (kind == CLV_BRUSH_SKY && rules->solid == CLV_BRUSH_ILLUSIONARY) return CLV_BRUSH_ILLUSIONARY;
    return kind;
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
    const clv_texture_use use = {.name = face.texture, .line = face.line, .position = centre};
    return clv_texture_set_map(maker->textures, use, face.axes[0], face.axes[1], face.in_repeats);
}

bool clv_brush_make(clv_brush_maker *maker, const clv_map_brush *source, const clv_brush_rules *rules,
                    clv_scene_brush *brush) {
    const clv_brush_kind painted = kind_of_brush(maker, source, rules->is_world),
                         kind = kind_in_entity(painted, rules);
    *brush = (clv_scene_brush){
        .kind = kind,
        .mirrored = (rules->mirroring == CLV_MIRROR_LIQUIDS && clv_is_liquid(kind)) ||
                    (rules->mirroring == CLV_MIRROR_ALL && !clv_is_opaque(kind)),
        .keeps_faces = rules->keeps_faces,
        .order = rules->order,
    };
    if (kind == CLV_BRUSH_AIR || !clv_brush_shape(maker, source, rules->origin, &brush->shape)) return false;
    clv_scene_side *sides = CLV_ALLOC(maker->arena, clv_scene_side, brush->shape.cell.plane_count);
    if (!sides) return false;
    const clv_map_face *faces = faces_of(maker->map, source);
    for (uint32_t i = 0, side = 0; i < source->faces.count; i++) {
        if (!has_plane(&faces[i])) continue;
        const clv_side_rules own = rules_of_side(maker, faces[i].texture);
        const clv_winding *polygon = brush->shape.sides[side];
        const bool drawn = polygon && kind < CLV_BRUSH_CLIP && !own.is_skip;
        sides[side++] = (clv_scene_side){drawn ? map_side(maker, faces[i], polygon, rules->origin) : CLV_NONE,
                                         kind != CLV_BRUSH_HINT || own.is_hint};
    }
    brush->sides = sides;
    return true;
}
