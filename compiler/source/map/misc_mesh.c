/* misc_mesh: a mesh in a map. */
#include "base/text.h"
#include "source/import/axes.h"
#include "source/map/angles.h"
#include "source/mesh/add.h"
#include "source/mesh/overlaps.h"
#include "source/mesh/read_mesh.h"

#include <string.h>

bool clv_places_mesh(const clv_entity *entity) {
    return clv_same_name(clv_classname(entity), "misc_mesh");
}

static bool pose(const clv_map_entity *source, clv_reporter *reporter, clv_soup *soup) {
    double angles[3] = {0}; /* pitch, yaw and roll */
    if (clv_read_numbers(clv_key_value(&source->entity, "angles"), angles, 3) < 3)
        angles[1] = clv_key_number(&source->entity, "angle", 0);
    CLV_EACH (clv_soup_vertex, vertex, soup->vertices)
        vertex->position = clv_add(clv_turned_by_angles(vertex->position, angles), source->point);
    soup->bounds = clv_no_bounds();
    for (uint32_t i = 0; i < 3 * soup->triangles.count; i++)
        clv_bounds_add(&soup->bounds, clv_soup_corner(soup, i / 3, i % 3));
    return clv_max(clv_length(soup->bounds.min), clv_length(soup->bounds.max)) < CLV_WORLD_LIMIT ||
           CLV_REFUSE(reporter, source->line, "the mesh reaches outside the world");
}

/* Each file is read once, however often it is placed. */
typedef struct {
    const char *path;
    clv_soup soup;
} known_file;

typedef struct {
    uint32_t entity, file;
} placement;

typedef struct {
    clv_texture_set *textures;
    CLV_ARRAY(known_file) files;
    CLV_ARRAY(placement) placements;
} placer;

static bool find_model(const placer *place, const clv_map_entity *source, const char **path) {
    clv_arena *arena = place->textures->arena;
    clv_reporter *reporter = place->textures->reporter;
    const char *name = clv_key_value(&source->entity, "model"),
               *folder = clv_folder_of(arena, reporter->file);
    if (!name || !clv_is_mesh_path(name))
        return CLV_REFUSE(reporter, source->line,
                          "misc_mesh needs a model key that names an OBJ, glTF, GLB, STL, PLY or IFC file");
    *path = folder ? clv_find_file(arena, folder, name) : NULL;
    if (!*path && reporter->options->game) *path = clv_find_file(arena, reporter->options->game, name);
    if (arena->exhausted) return CLV_NO_MEMORY(reporter);
    return *path ||
           CLV_REFUSE(reporter, source->line, "the mesh %s is not in %s or the game's folder", name, folder);
}

/* Gives the file's index in `files`. */
static bool read_once(placer *place, const char *path, uint32_t *index) {
    for (*index = 0; *index < place->files.count; ++*index)
        if (strcmp(place->files.at[*index].path, path) == 0) return true;
    clv_arena *arena = place->textures->arena;
    clv_reporter *reporter = place->textures->reporter;
    clv_reporter theirs = clv_reporter_start(reporter->options, path, reporter->error);
    known_file file = {.path = path};
    clv_span bytes;
    const bool done = clv_use_file(reporter, arena, path, &bytes, reporter->error) &&
                      clv_soup_read(arena, bytes, &place->textures->budget, &theirs, &file.soup) &&
                      (CLV_PUSH(arena, place->files, file) || CLV_NO_MEMORY(reporter));
    reporter->warnings += theirs.warnings;
    return done;
}

/* A small map can place a great deal, so all is counted before any is placed. */
static bool list_placements(placer *place, const clv_map *map) {
    clv_reporter *reporter = place->textures->reporter;
    uint64_t triangles = 0;
    for (uint32_t i = 0; i < map->entities.count; i++) {
        const clv_map_entity *source = &map->entities.at[i];
        if (source->omitted || !clv_places_mesh(&source->entity)) continue;
        const char *path = NULL;
        placement next = {.entity = i};
        if (!find_model(place, source, &path) || !read_once(place, path, &next.file)) return false;
        const clv_soup *soup = &place->files.at[next.file].soup;
        triangles += clv_counted_triangles(soup->triangles.count, soup->vertices.count);
        if (triangles > CLV_MAX_TRIANGLES)
            return CLV_REFUSE(reporter, source->line,
                              "with what it places, the map is over the limit of %d triangles",
                              CLV_MAX_TRIANGLES);
        if (!CLV_PUSH(place->textures->arena, place->placements, next)) return CLV_NO_MEMORY(reporter);
    }
    return true;
}

static bool place_mesh(placer *place, const known_file *file, const clv_map_entity *source, uint32_t index) {
    clv_reporter *reporter = place->textures->reporter;
    clv_soup soup = file->soup;
    soup.vertices.at = clv_duplicate(place->textures->arena, soup.vertices.at,
                                     soup.vertices.count * sizeof *soup.vertices.at);
    soup.lights.count = soup.starts.count = 0;
    if (!soup.vertices.at) return CLV_NO_MEMORY(reporter);
    const char *up = clv_key_value(&source->entity, "_up");
    clv_frame frame = {clv_key_number(&source->entity, "_scale", CLV_METRE), .up = soup.up};
    if (up && *up)
        frame.up = clv_same_name(up, "y") ? CLV_UP_Y : clv_same_name(up, "z") ? CLV_UP_Z : CLV_UP_AUTO;
    if (frame.up == CLV_UP_AUTO || frame.scale <= 0)
        return CLV_REFUSE(reporter, source->line, "misc_mesh needs an _up of y or z, and a _scale above 0");
    clv_reporter theirs = clv_reporter_start(reporter->options, file->path, reporter->error);
    if (!clv_apply_frame(&frame, &theirs, &soup) || !pose(source, reporter, &soup)) return false;
    const bool is_structure = clv_key_number(&source->entity, "_structure", 0) != 0;
    clv_mesh_request request = {&soup, is_structure ? CLV_MESH_STRUCTURE : CLV_MESH_PROP, index, source->line,
                                false};
    return clv_add_mesh(place->textures, &request) || CLV_NO_MEMORY(reporter);
}

bool clv_place_meshes(const clv_map *map, clv_texture_set *textures) {
    placer place = {.textures = textures};
    if (!list_placements(&place, map)) return false;
    CLV_EACH (const placement, next, place.placements)
        if (!place_mesh(&place, &place.files.at[next->file], &map->entities.at[next->entity], next->entity))
            return false;
    return !place.files.count || clv_cut_overlaps(textures->arena, textures->scene) ||
           CLV_NO_MEMORY(textures->reporter);
}
