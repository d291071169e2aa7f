/* Gathers a level's faces and textures into a mesh, for the writer of a format. */
#include "base/files.h"
#include "base/text.h"
#include "export/picture.h"
#include "geometry/winding.h"
#include "support/backup.h"

#include <cleave/export.h>

#include <string.h>

typedef struct {
    clv_export_mesh mesh;
    const clv_level *level;
    const clv_export_options *options;
    uint32_t *material_of; /* each texture; 0 until it is used, and then one more than its index */
} gatherer;

/* It becomes part of a file's name, so only letters and digits are kept. */
static const char *material_name(gatherer *gather, const char *texture, uint32_t index) {
    char *name = clv_text_format(&gather->mesh.arena, "%s", *texture ? texture : "texture");
    for (char *at = name; at && *at; at++)
        if (!strchr("abcdefghijklmnopqrstuvwxyz0123456789", clv_lower(*at))) *at = '_';
    CLV_EACH (const clv_export_material, other, gather->mesh.materials)
        if (name && clv_same_name(other->name, name))
            return clv_text_format(&gather->mesh.arena, "%s-%u", name, index);
    return name;
}

static uint32_t use_texture(gatherer *gather, uint32_t texture) {
    if (gather->material_of[texture]) return gather->material_of[texture] - 1;
    clv_export_mesh *mesh = &gather->mesh;
    clv_export_material made = clv_picture_of_texture(&mesh->arena, gather->level, gather->options, texture);
    made.name = material_name(gather, clv_level_texture(gather->level, texture).name, texture);
    if (!CLV_PUSH(&mesh->arena, mesh->materials, made)) return 0;
    gather->material_of[texture] = mesh->materials.count;
    return mesh->materials.count - 1;
}

static clv_vec3 y_up(clv_vec v) {
    return clv_narrow(clv_xyz(v.x, v.z, -v.y));
}

static void add_vertex(gatherer *gather, clv_export_batch *batch, clv_vec position, clv_vec3 normal, float u,
                       float v) {
    batch->vertices.count +=
        CLV_PUSH(&gather->mesh.arena, gather->mesh.vertices,
                 (clv_export_vertex){y_up(clv_scale(position, 1 / gather->options->scale)),
                                     y_up(clv_unit(clv_widen(normal))),
                                     {u, v}});
}

/* Whole, with the vertices that its triangles share. One with no normal takes the first triangle's. */
static void add_draw_surface(gatherer *gather, uint32_t surface, clv_vec origin, clv_export_batch *batch) {
    clv_export_mesh *mesh = &gather->mesh;
    const clv_draw_surface_info info = clv_level_draw_surface(gather->level, surface);
    clv_vertex *vertices = CLV_ALLOC(&mesh->arena, clv_vertex, info.vertex_count);
    uint32_t *indices = CLV_ALLOC(&mesh->arena, uint32_t, 3 * (size_t)info.face_count);
    if (!vertices || !indices) return;
    clv_draw_surface_mesh(gather->level, surface, vertices, indices);
    const uint32_t first = batch->vertices.count;
    const clv_vec3 flat = clv_level_face(gather->level, info.first_face).normal;
    for (const clv_vertex *vertex = vertices; vertex < vertices + info.vertex_count; vertex++)
        add_vertex(gather, batch, clv_add(clv_widen(vertex->position), origin),
                   clv_length(clv_widen(vertex->normal)) > CLV_ROUNDING ? vertex->normal : flat, vertex->s,
                   vertex->t);
    for (size_t i = 0; i < info.face_count; i++)
        for (uint32_t corner = 3; corner--;)
            batch->indices.count += CLV_PUSH(&mesh->arena, mesh->indices, first + indices[3 * i + corner]);
}

static bool has_straight_corner(const clv_corner *corners, uint32_t count) {
    for (uint32_t i = 0; i < count && count > 3; i++)
        if (clv_is_straight(corners[i].position, corners[(i + 1) % count].position,
                            corners[(i + 2) % count].position))
            return true;
    return false;
}

/* A fan from a corner would make triangles with no area where other faces meet an edge, so such a
 * face fans from its middle. */
static void add_face(gatherer *gather, uint32_t face, clv_vec origin, clv_export_batch *batch) {
    clv_export_mesh *mesh = &gather->mesh;
    const clv_face_info info = clv_level_face(gather->level, face);
    if (info.draw_surface != CLV_NONE) {
        if (clv_level_draw_surface(gather->level, info.draw_surface).first_face == face)
            add_draw_surface(gather, info.draw_surface, origin, batch);
        return;
    }
    const float *texels = mesh->materials.at[batch->material].texels;
    const uint32_t count = info.corner_count, first = batch->vertices.count;
    clv_corner *corners = CLV_ZEROED(&mesh->arena, clv_corner, count + 1);
    if (!corners) return;
    clv_face_corners(gather->level, face, corners);
    const bool from_middle = has_straight_corner(corners, count);
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        sum = clv_add(sum, clv_widen(corners[i].position));
        corners[count].s += corners[i].s / (float)count;
        corners[count].t += corners[i].t / (float)count;
    }
    corners[count].position = clv_narrow(clv_scale(sum, 1.0 / count));
    for (uint32_t i = 0; i < count + from_middle; i++)
        add_vertex(gather, batch, clv_add(clv_widen(corners[i].position), origin), info.normal,
                   corners[i].s / texels[0], corners[i].t / texels[1]);
    const uint32_t hub = from_middle ? count : 0, first_edge = from_middle ? 0 : 1;
    for (uint32_t i = first_edge; i < count - first_edge; i++) {
        const uint32_t triangle[3] = {hub, clv_next(i, count), i};
        for (uint32_t j = 0; j < 3; j++)
            batch->indices.count += CLV_PUSH(&mesh->arena, mesh->indices, first + triangle[j]);
    }
}

/* One more than the face's named element; or 0 for a brush's face, which belongs to its model's object. */
static uint32_t owner_of(const clv_level *level, uint32_t face) {
    const uint32_t element = clv_face_element(level, face);
    return clv_level_element(level, element).name[0] ? element + 1 : 0;
}

/* Lists the faces that are drawn, by owner and then by texture, and returns how many. Each key has the
 * owner in its high half and the face in its low half. */
static uint32_t order_faces(gatherer *gather, clv_model_info model, uint64_t *keys) {
    uint32_t *faces = CLV_ALLOC(&gather->mesh.arena, uint32_t, model.face_count), count = 0;
    for (uint32_t face = model.first_face; faces && face < model.first_face + model.face_count; face++) {
        const clv_face_info info = clv_level_face(gather->level, face);
        if (info.corner_count >= 3 && clv_exports_texture(gather->level, gather->options, info.texture))
            keys[count++] = (uint64_t)info.texture << 32 | face;
    }
    clv_sort_keys(&gather->mesh.arena, keys, count);
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = (uint32_t)keys[i];
        keys[i] = (uint64_t)owner_of(gather->level, faces[i]) << 32 | i;
    }
    clv_sort_keys(&gather->mesh.arena, keys, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (keys[i] & ~(uint64_t)UINT32_MAX) | faces[(uint32_t)keys[i]];
    return count;
}

/* Adds the faces that have the first key's owner and texture, and returns how many. */
static uint32_t add_batch(gatherer *gather, const uint64_t *keys, uint32_t count, clv_vec origin) {
    clv_export_mesh *mesh = &gather->mesh;
    const clv_level *level = gather->level;
    const uint32_t texture = clv_level_face(level, (uint32_t)keys[0]).texture;
    clv_export_batch batch = {use_texture(gather, texture < level->materials.count ? texture : 0),
                              {mesh->vertices.count, 0},
                              {mesh->indices.count, 0}};
    if (mesh->arena.exhausted) return count;
    uint32_t added = 0;
    while (added < count && keys[added] >> 32 == keys[0] >> 32 &&
           clv_level_face(level, (uint32_t)keys[added]).texture == texture)
        add_face(gather, (uint32_t)keys[added++], origin, &batch);
    mesh->objects.at[mesh->objects.count - 1].batches.count += CLV_PUSH(&mesh->arena, mesh->batches, batch);
    return added;
}

/* An object for each owner of the model's faces. */
static void add_model(gatherer *gather, uint32_t model, const char *name, clv_vec origin) {
    clv_export_mesh *mesh = &gather->mesh;
    const clv_model_info info = clv_level_model(gather->level, model);
    uint64_t *keys = CLV_ALLOC(&mesh->arena, uint64_t, info.face_count);
    const uint32_t count = keys ? order_faces(gather, info, keys) : 0;
    for (uint32_t i = 0; i < count && !mesh->arena.exhausted;) {
        const uint32_t owner = (uint32_t)(keys[i] >> 32);
        if (!i || keys[i - 1] >> 32 != owner) {
            const clv_element_info element = clv_level_element(gather->level, owner ? owner - 1 : CLV_NONE);
            const clv_export_object object = {
                owner ? element.name : name, element.guid, {mesh->batches.count, 0}};
            if (!CLV_PUSH(&mesh->arena, mesh->objects, object)) return;
        }
        i += add_batch(gather, keys + i, count - i, origin);
    }
}

/* Half-Life's ladders and the like have faces, and the game hides them as it does triggers. */
static bool is_unseen(const clv_level *level, const char *classname) {
    static const char *const of_half_life[] = {"func_ladder",       "func_monsterclip", "func_friction",
                                               "func_mortar_field", "env_bubbles",      "func_tankcontrols",
                                               "func_traincontrols"};
    for (size_t i = 0; level->dialect == CLV_DIALECT_HALF_LIFE && i < CLV_COUNT_OF(of_half_life); i++)
        if (clv_same_name(classname, of_half_life[i])) return true;
    return clv_name_starts(classname, "trigger_");
}

static void add_models(gatherer *gather) {
    const clv_level *level = gather->level;
    add_model(gather, 0, "world", clv_xyz(0, 0, 0));
    for (uint32_t entity = 1; entity < level->entities.count; entity++) {
        const uint32_t model = clv_entity_model(level, entity);
        const char *classname = clv_classname(&level->entities.at[entity]),
                   *given = clv_entity_value(level, entity, "targetname");
        if (model == CLV_NONE || is_unseen(level, classname)) continue;
        clv_vec origin;
        clv_entity_origin(&level->entities.at[entity], &origin);
        add_model(gather, model,
                  clv_text_format(&gather->mesh.arena, "%s_%u%s%s", classname, model, given ? "_" : "",
                                  given ? given : ""),
                  origin);
    }
}

static bool back_up_files(clv_export_mesh *mesh, const clv_export_options *options, clv_error *error) {
    clv_span seals = {0};
    if (mesh->seal_list) clv_read_file(&mesh->arena, mesh->seal_list, &seals, NULL);
    CLV_EACH (const clv_export_file, file, mesh->files) {
        const clv_span contents = {file->contents.at, file->contents.count};
        const char *backup = NULL;
        if (!clv_back_up(&mesh->arena, file->path, contents, seals, &backup, error)) return false;
        if (backup) options->backed_up(options->user, file->path, backup);
    }
    return true;
}

static bool save_files(clv_export_mesh *mesh, const clv_export_options *options, clv_error *error) {
    CLV_EACH (const clv_export_file, file, mesh->files)
        if (!clv_spare_inputs(file->path, options->inputs, options->input_count, error)) return false;
    if (options->backed_up && !back_up_files(mesh, options, error)) return false;
    CLV_EACH (const clv_export_file, file, mesh->files)
        if (!clv_save_bytes(&mesh->arena, file->contents, file->path, error)) return false;
    return true;
}

clv_export_options clv_export_defaults(void) {
    return (clv_export_options){.scale = CLV_METRE};
}

bool clv_export_level(const clv_level *level, const char *path, const clv_export_options *options,
                      clv_error *error) {
    const bool is_obj = clv_name_ends(path, ".obj"), is_glb = clv_name_ends(path, ".glb");
    if (!is_obj && !is_glb && !clv_name_ends(path, ".gltf"))
        return CLV_BAD_INPUT(error, path, 0, "the name must end in .glb, .gltf or .obj");
    if (!(options->scale > CLV_ROUNDING)) return CLV_BAD_INPUT(error, path, 0, "the scale is too small");
    gatherer gather = {.level = level, .options = options};
    clv_export_mesh *mesh = &gather.mesh;
    gather.material_of = CLV_ZEROED(&mesh->arena, uint32_t, level->materials.count + 1);
    if (gather.material_of) add_models(&gather);
    if (mesh->indices.count && !mesh->arena.exhausted) {
        if (is_obj)
            clv_print_obj(mesh, path);
        else
            clv_print_gltf(mesh, path, is_glb);
    }
    const bool done =
        (!mesh->arena.exhausted || CLV_OUT_OF_MEMORY(error, path)) &&
        (mesh->indices.count || CLV_BAD_INPUT(error, level->name, 0, "the level has no faces to export")) &&
        save_files(mesh, options, error);
    clv_arena_free(&mesh->arena);
    return done;
}
