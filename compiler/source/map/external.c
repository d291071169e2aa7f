#include "source/map/external.h"

#include "base/paths.h"
#include "base/text.h"
#include "game/keys.h"
#include "source/map/angles.h"
#include "source/map/layers.h"
#include "source/map/omissions.h"
#include "support/limits.h"

#include <string.h>

/* Scaled along its own axes, then turned, then moved. */
typedef struct {
    clv_vec scale, axes[3], origin;
} map_transform;

static map_transform placement_of(const clv_map_entity *source) {
    const clv_entity *entity = &source->entity;
    map_transform place = {.scale = clv_xyz(1, 1, 1), .origin = source->point};
    double angles[3] = {0}; /* pitch, yaw and roll */
    if (clv_read_numbers(clv_key_value(entity, "_external_map_angles"), angles, 3) < 3 ||
        (angles[0] == 0 && angles[1] == 0 && angles[2] == 0))
        angles[1] = clv_key_number(entity, "_external_map_angle", 0);
    if (clv_read_numbers(clv_key_value(entity, "_external_map_scale"), place.scale.at, 3) < 3)
        place.scale.y = place.scale.z = place.scale.x;
    for (uint32_t axis = 0; axis < 3; axis++) place.axes[axis] = clv_turned_by_angles(clv_axis(axis), angles);
    return place;
}

/* A plane and a texture's axis are both linear functions of position. Returns the one that has the same
 * values at the placed points. */
static clv_plane placed_function(const map_transform *place, clv_plane function) {
    clv_vec gradient = clv_xyz(0, 0, 0);
    for (uint32_t axis = 0; axis < 3; axis++)
        gradient = clv_along(gradient, place->axes[axis], function.normal.at[axis] / place->scale.at[axis]);
    return (clv_plane){gradient, function.dist + clv_dot(gradient, place->origin)};
}

static clv_map_face placed_face(const map_transform *place, clv_map_face face, uint32_t line) {
    const clv_plane plane = placed_function(place, face.plane);
    if (clv_length(plane.normal) > 0)
        face.plane = (clv_plane){clv_unit(plane.normal), plane.dist / clv_length(plane.normal)};
    for (uint32_t axis = 0; axis < 2; axis++) {
        double *values = face.axes[axis];
        const clv_plane texel =
            placed_function(place, (clv_plane){clv_xyz(values[0], values[1], values[2]), -values[3]});
        for (uint32_t i = 0; i < 3; i++) values[i] = texel.normal.at[i];
        values[3] = -texel.dist;
    }
    face.line = line;
    return face;
}

/* The keys of an external map's worldspawn are for when it is compiled alone. */
static bool is_world(const clv_map_entity *entity) {
    return clv_same_name(clv_classname(&entity->entity), "worldspawn");
}

static void check_groups(const clv_map *other, clv_context *context) {
    CLV_EACH (const clv_map_entity, entity, other->entities)
        if (entity->brushes.count && !entity->omitted && !is_world(entity))
            clv_check_keys(&entity->entity, (clv_place){entity->line, &entity->point}, context);
}

static void add_brushes(clv_arena *arena, const clv_map *other, const map_transform *place,
                        clv_map_entity *source, clv_map *map) {
    source->brushes = (clv_range){map->brushes.count, 0};
    CLV_EACH (const clv_map_entity, entity, other->entities) {
        for (uint32_t i = 0; i < entity->brushes.count; i++) {
            const clv_range faces = other->brushes.at[entity->brushes.first + i].faces;
            source->brushes.count += CLV_PUSH(arena, map->brushes,
                                              (clv_map_brush){{map->faces.count, faces.count},
                                                              source->point,
                                                              source->line,
                                                              false,
                                                              is_world(entity) ? NULL : &entity->entity});
            for (uint32_t j = 0; j < faces.count; j++)
                CLV_PUSH(arena, map->faces,
                         placed_face(place, other->faces.at[faces.first + j], source->line));
        }
    }
}

static bool read_other(clv_arena *arena, const clv_map_entity *source, clv_context *context, clv_map *other) {
    const char *name = clv_key_value(&source->entity, "_external_map"),
               *folder = clv_folder_of(arena, context->file);
    if (!name || !*name)
        return CLV_REFUSE(context, source->line,
                          "misc_external_map needs an _external_map key that names a .map");
    const char *path = folder ? clv_seek_file(context, arena, folder, name) : NULL;
    if (!path) path = clv_seek_file(context, arena, ".", name);
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    if (!path)
        return CLV_REFUSE(context, source->line, "the external map %s is not in %s or the working folder",
                          name, folder);
    clv_context theirs = clv_context_start(context->options, path, context->error);
    clv_span text;
    const bool done = clv_use_file(context, arena, path, &text, context->error) &&
                      clv_map_parse(arena, text, &theirs, other) &&
                      (context->options->keep_omitted_layers || clv_omit_layers(arena, other, &theirs));
    if (done) clv_omit_marked_brushes(other);
    if (done) check_groups(other, &theirs);
    context->warnings += theirs.warnings;
    return done;
}

static bool places_map(const clv_map_entity *source) {
    return !source->omitted && clv_same_name(clv_classname(&source->entity), "misc_external_map");
}

/* Each file is read once, however often it is placed. */
typedef struct {
    const char *name;
    clv_map map;
} known_map;

typedef CLV_ARRAY(known_map) known_maps;

static const clv_map *named_map(clv_arena *arena, known_maps *known, const clv_map_entity *source,
                                clv_context *context) {
    known_map file = {.name = clv_key_value(&source->entity, "_external_map")};
    CLV_EACH (const known_map, other, *known)
        if (file.name && strcmp(other->name, file.name) == 0) return &other->map;
    if (!read_other(arena, source, context, &file.map) ||
        !(CLV_PUSH(arena, *known, file) || CLV_NO_MEMORY(context)))
        return NULL;
    bool nests = false;
    CLV_EACH (const clv_map_entity, inner, file.map.entities) nests |= places_map(inner);
    if (nests)
        clv_warn(context, (clv_place){source->line, &source->point}, "place them in this map",
                 "the maps that %s places are left out, as the limit of nesting is one level", file.name);
    return &known->at[known->count - 1].map;
}

/* A small map can place a great deal, so all is counted before any is copied. */
static bool make_room(clv_arena *arena, known_maps *known, clv_map *map, clv_context *context) {
    uint32_t brushes = map->brushes.count, sides = map->faces.count;
    CLV_EACH (const clv_map_entity, source, map->entities) {
        if (!places_map(source)) continue;
        const clv_map *other = named_map(arena, known, source, context);
        if (!other) return false;
        brushes += other->brushes.count;
        sides += other->faces.count;
        if (brushes > CLV_MAX_BRUSHES || sides > CLV_MAX_SIDES)
            return CLV_REFUSE(context, source->line,
                              "with what it places, the map is over the limit of %d %s",
                              sides > CLV_MAX_SIDES ? CLV_MAX_SIDES : CLV_MAX_BRUSHES,
                              sides > CLV_MAX_SIDES ? "brush sides" : "brushes");
    }
    return (CLV_RESERVE(arena, map->brushes, brushes - map->brushes.count) &&
            CLV_RESERVE(arena, map->faces, sides - map->faces.count)) ||
           CLV_NO_MEMORY(context);
}

static bool place_map(clv_arena *arena, const clv_map *other, clv_map_entity *source, clv_context *context,
                      clv_map *map) {
    const map_transform place = placement_of(source);
    const clv_vec size = clv_abs(place.scale);
    if (clv_min(size.x, clv_min(size.y, size.z)) < CLV_SAME_PLANE || clv_length(size) > CLV_WORLD_LIMIT)
        return CLV_REFUSE(context, source->line, "_external_map_scale is zero or absurd");
    const char *classname = clv_key_value(&source->entity, "_external_map_classname");
    if (!classname || !*classname) {
        classname = "func_detail";
        clv_warn(context, (clv_place){source->line, &source->point}, "set _external_map_classname",
                 "misc_external_map does not say what it becomes, and is taken as func_detail");
    }
    add_brushes(arena, other, &place, source, map);
    clv_set_key(arena, &source->entity, "classname", classname);
    clv_set_key(arena, &source->entity, "origin", "0 0 0");
    return !arena->exhausted || CLV_NO_MEMORY(context);
}

bool clv_place_external_maps(clv_arena *arena, clv_map *map, clv_context *context) {
    known_maps known = {0};
    if (!make_room(arena, &known, map, context)) return false;
    CLV_EACH (clv_map_entity, source, map->entities) {
        if (!places_map(source)) continue;
        const clv_map *other = named_map(arena, &known, source, context);
        if (!other || !place_map(arena, other, source, context, map)) return false;
    }
    return true;
}
