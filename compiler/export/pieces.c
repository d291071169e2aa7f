#include "export/pieces.h"

#include "base/text.h"
#include "export/picture.h"

static clv_piece_light light_of(const clv_export_job *job, const clv_export_piece *piece) {
    const clv_buffers *buffers = job->buffers;
    const clv_buffer_vertex *first = &buffers->vertices[piece->vertices.first];
    if (job->options->light == CLV_EXPORT_NO_LIGHT || buffers->materials[first->material].is_unlit)
        return CLV_PIECE_FULLBRIGHT;
    if (piece->page != CLV_NONE) return CLV_PIECE_LIGHTMAPPED;
    if (!piece->is_flat) return CLV_PIECE_VERTEX_LIT;
    return first->colour[0] ? CLV_PIECE_FULLBRIGHT : CLV_PIECE_DARK;
}

/* A draw surface comes whole with its first face, with the vertices that its triangles share. */
static void add_piece(clv_export_job *job, uint32_t face, clv_vec origin) {
    const clv_face_info info = clv_level_face(job->level, face);
    const clv_buffer_face *run = &job->buffers->faces[face];
    clv_export_piece piece = {job->mesh.objects.count - 1,
                              info.texture < job->level->materials.count ? info.texture : 0,
                              {run->first_index, run->index_count},
                              .origin = origin,
                              .page = job->buffers->batches[run->batch].light_page,
                              .is_flat = info.draw_surface == CLV_NONE};
    if (!piece.is_flat)
        piece.indices.count = 3 * clv_level_draw_surface(job->level, info.draw_surface).face_count;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < piece.indices.count; i++) {
        const uint32_t index = job->buffers->indices[piece.indices.first + i];
        if (index < lowest) lowest = index;
        if (index > highest) highest = index;
    }
    piece.vertices = (clv_range){lowest, highest - lowest + 1};
    piece.light = light_of(job, &piece);
    CLV_PUSH(&job->mesh.arena, job->pieces, piece);
}

static bool starts_piece(const clv_export_job *job, uint32_t face) {
    const clv_face_info info = clv_level_face(job->level, face);
    return job->buffers->faces[face].index_count &&
           clv_exports_texture(job->level, job->options, info.texture) &&
           (info.draw_surface == CLV_NONE ||
            clv_level_draw_surface(job->level, info.draw_surface).first_face == face);
}

/* One more than the face's named element; or 0 for a brush's face, which belongs to its model's object. */
static uint32_t owner_of(const clv_level *level, uint32_t face) {
    const uint32_t element = clv_face_element(level, face);
    return clv_level_element(level, element).name[0] ? element + 1 : 0;
}

/* Lists the faces that are drawn, by owner and then by texture, and returns how many. Each key has the
 * owner in its high half and the face in its low half. */
static uint32_t order_faces(clv_export_job *job, clv_model_info model, uint64_t *keys) {
    uint32_t *faces = CLV_ALLOC(&job->mesh.arena, uint32_t, model.face_count), count = 0;
    for (uint32_t face = model.first_face; faces && face < model.first_face + model.face_count; face++)
        if (starts_piece(job, face))
            keys[count++] = (uint64_t)clv_level_face(job->level, face).texture << 32 | face;
    clv_sort_keys(&job->mesh.arena, keys, count);
    for (uint32_t i = 0; i < count; i++) {
        faces[i] = (uint32_t)keys[i];
        keys[i] = (uint64_t)owner_of(job->level, faces[i]) << 32 | i;
    }
    clv_sort_keys(&job->mesh.arena, keys, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = (keys[i] & ~(uint64_t)UINT32_MAX) | faces[(uint32_t)keys[i]];
    return count;
}

/* An object for each owner of the model's faces. */
static void add_model(clv_export_job *job, uint32_t model, const char *name, clv_vec origin) {
    clv_export_mesh *mesh = &job->mesh;
    const clv_model_info info = clv_level_model(job->level, model);
    uint64_t *keys = CLV_ALLOC(&mesh->arena, uint64_t, info.face_count);
    const uint32_t count = keys ? order_faces(job, info, keys) : 0;
    for (uint32_t i = 0; i < count && !mesh->arena.exhausted; i++) {
        const uint32_t owner = (uint32_t)(keys[i] >> 32);
        if (!i || keys[i - 1] >> 32 != owner) {
            const clv_element_info element = clv_level_element(job->level, owner ? owner - 1 : CLV_NONE);
            const clv_export_object object = {owner ? element.name : name, element.guid, {0, 0}};
            if (!CLV_PUSH(&mesh->arena, mesh->objects, object)) return;
        }
        add_piece(job, (uint32_t)keys[i], origin);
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

void clv_list_export_pieces(clv_export_job *job) {
    const clv_level *level = job->level;
    add_model(job, 0, "world", clv_xyz(0, 0, 0));
    for (uint32_t entity = 1; entity < level->entities.count; entity++) {
        const uint32_t model = clv_entity_model(level, entity);
        const char *classname = clv_classname(&level->entities.at[entity]),
                   *given = clv_entity_value(level, entity, "targetname");
        if (model == CLV_NONE || is_unseen(level, classname)) continue;
        clv_vec origin;
        clv_entity_origin(&level->entities.at[entity], &origin);
        add_model(job, model,
                  clv_text_format(&job->mesh.arena, "%s_%u%s%s", classname, model, given ? "_" : "",
                                  given ? given : ""),
                  origin);
    }
}
