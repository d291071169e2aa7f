#include "source/map/misc_mesh.h"

#include "base/text.h"
#include "source/import/axes.h"
#include "source/map/angles.h"
#include "source/mesh/add.h"
#include "source/mesh/overlaps.h"

#include <string.h>

bool clv_places_mesh(const clv_entity *entity) {
    return clv_same_name(clv_classname(entity), "misc_mesh");
}

static bool pose(const clv_map_entity *source, clv_context *context, clv_soup *soup) {
    double angles[3] = {0}; /* pitch, yaw and roll */
    if (clv_read_numbers(clv_key_value(&source->entity, "angles"), angles, 3) < 3)
        angles[1] = clv_key_number(&source->entity, "angle", 0);
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices) {
        vertex->position = clv_add(clv_turned_by_angles(vertex->position, angles), source->point);
        vertex->normal = clv_narrow(clv_turned_by_angles(clv_widen(vertex->normal), angles));
    }
    soup->bounds = clv_soup_bounds(soup, (clv_range){0, soup->triangles.count});
    return clv_max(clv_length(soup->bounds.min), clv_length(soup->bounds.max)) < CLV_WORLD_LIMIT ||
           CLV_REFUSE(context, source->line, "the mesh reaches outside the world");
}

/* Each file is read once, however often it is placed. */
typedef struct {
    const char *path;
    clv_soup soup;
} known_file;

typedef struct {
    uint32_t entity, file;
} mesh_instance;

typedef struct {
    clv_texture_set *textures;
    CLV_ARRAY(known_file) files;
    CLV_ARRAY(mesh_instance) placements;
} mesh_placer;

static bool find_model(const mesh_placer *place, const clv_map_entity *source, const char **path) {
    clv_arena *arena = place->textures->arena;
    clv_context *context = place->textures->context;
    const char *name = clv_key_value(&source->entity, "model"), *folder = clv_folder_of(arena, context->file);
    if (!name || !clv_is_mesh_path(name))
        return CLV_REFUSE(context, source->line,
                          "misc_mesh needs a model key that names an OBJ, glTF, GLB, STL, PLY or IFC file");
    *path = folder ? clv_seek_file(context, arena, folder, name) : NULL;
    if (!*path && context->options->game) *path = clv_seek_file(context, arena, context->options->game, name);
    if (arena->exhausted) return CLV_NO_MEMORY(context);
    return *path ||
           CLV_REFUSE(context, source->line, "the mesh %s is not in %s or the game's folder", name, folder);
}

/* Gives the file's index in `files`. */
static bool read_once(mesh_placer *place, const char *path, uint32_t *index) {
    for (*index = 0; *index < place->files.count; ++*index)
        if (strcmp(place->files.at[*index].path, path) == 0) return true;
    clv_arena *arena = place->textures->arena;
    clv_context *context = place->textures->context;
    clv_context theirs = clv_context_start(context->options, path, context->error);
    theirs.output = context->output;
    known_file file = {.path = path};
    clv_span bytes;
    const bool done =
        clv_use_file(context, arena, path, &bytes, context->error) &&
        clv_soup_read(arena, bytes, &place->textures->budget, CLV_DROP_START_MESHES, &theirs, &file.soup) &&
        (CLV_PUSH(arena, place->files, file) || CLV_NO_MEMORY(context));
    context->warnings += theirs.warnings;
    return done;
}

/* A small map can place a great deal, so all is counted before any is placed. */
static bool list_placements(mesh_placer *place, const clv_map *map) {
    clv_context *context = place->textures->context;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const clv_map_entity *source = &map->entities.at[i];
        if (source->omitted || !clv_places_mesh(&source->entity)) continue;
        const char *path = NULL;
        mesh_instance next = {.entity = i};
        if (!clv_takes_meshes(place->textures, source->line) || !find_model(place, source, &path) ||
            !read_once(place, path, &next.file))
            return false;
        const clv_soup *soup = &place->files.at[next.file].soup;
        triangles += clv_counted_triangles(soup->triangles.count, soup->vertices.count);
        if (triangles > CLV_MAX_TRIANGLES)
            return CLV_REFUSE(context, source->line,
                              "with what it places, the map is over the limit of %d triangles",
                              CLV_MAX_TRIANGLES);
        if (!CLV_PUSH(place->textures->arena, place->placements, next)) return CLV_NO_MEMORY(context);
    }
    return true;
}

static bool place_mesh(mesh_placer *place, const known_file *file, const clv_map_entity *source,
                       uint32_t index) {
    clv_context *context = place->textures->context;
    clv_soup soup = file->soup;
    soup.vertices.at = clv_duplicate(place->textures->arena, soup.vertices.at,
                                     soup.vertices.count * sizeof *soup.vertices.at);
    soup.lights.count = soup.nodes.count = 0;
    if (!soup.vertices.at) return CLV_NO_MEMORY(context);
    const char *up = clv_key_value(&source->entity, "_up");
    clv_mesh_axes frame = {clv_key_number(&source->entity, "_scale", CLV_METRE), .up = soup.up};
    if (up && *up)
        frame.up = clv_same_name(up, "y") ? CLV_UP_Y : clv_same_name(up, "z") ? CLV_UP_Z : CLV_UP_AUTO;
    if (frame.up == CLV_UP_AUTO || frame.scale <= 0)
        return CLV_REFUSE(context, source->line, "misc_mesh needs an _up of y or z, and a _scale above 0");
    clv_context theirs = clv_context_start(context->options, file->path, context->error);
    theirs.output = context->output;
    if (!clv_apply_axes(&frame, &theirs, &soup) || !pose(source, context, &soup)) return false;
    const bool is_structure = clv_key_number(&source->entity, "_structure", 0) != 0;
    clv_mesh_request request = {&soup, is_structure ? CLV_MESH_STRUCTURE : CLV_MESH_PROP, index, source->line,
                                .light_density = 1};
    return clv_add_mesh(place->textures, &request) || CLV_NO_MEMORY(context);
}

bool clv_place_meshes(const clv_map *map, clv_texture_set *textures) {
    mesh_placer place = {.textures = textures};
    if (!list_placements(&place, map)) return false;
    if (place.placements.count && textures->context->options->flags & CLV_EMPTY_CLIP_HULLS)
        clv_warn(textures->context, (clv_place){map->entities.at[place.placements.at->entity].line, NULL},
                 "keep the clip hulls",
                 "with empty clip hulls, other engines' players pass through most of a mesh");
    CLV_EACH (const mesh_instance, next, place.placements)
        if (!place_mesh(&place, &place.files.at[next->file], &map->entities.at[next->entity], next->entity))
            return false;
    return !place.files.count || clv_cut_overlaps(textures->arena, textures->scene, 0) ||
           CLV_NO_MEMORY(textures->context);
}
