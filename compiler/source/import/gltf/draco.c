/* KHR_draco_mesh_compression. Draco has no interface for C, so Assimp unpacks each primitive, from a GLB that
 * holds nothing else. Every attribute but the positions goes in as a set of colours, which it leaves alone.
 * It loses indices of 32 bits, which limits a primitive's vertices. */
#include "base/text.h"
#include "source/import/assimp.h"
#include "source/import/gltf/accessors.h"
#include "support/glb.h"

#include <string.h>

/* Those that a soup can use. */
static const char *const attribute_names[] = {"POSITION",   "NORMAL",  "TEXCOORD_0", "TEXCOORD_1",
                                              "TEXCOORD_2", "COLOR_0", "JOINTS_0",   "WEIGHTS_0"};

typedef struct {
    clv_gltf *gltf;
    const json_t *primitive, *packed;
    uint32_t count; /* of attributes; the positions are the first */
    uint32_t accessors[CLV_COUNT_OF(attribute_names)], ids[CLV_COUNT_OF(attribute_names)];
} draco_job;

static void list_attributes(draco_job *job) {
    const json_t *plain = json_object_get(job->primitive, "attributes"),
                 *packed = json_object_get(job->packed, "attributes");
    for (size_t i = 0; i < CLV_COUNT_OF(attribute_names); i++) {
        job->accessors[job->count] =
            clv_gltf_index(job->gltf, "accessors", json_object_get(plain, attribute_names[i]));
        job->ids[job->count] = clv_gltf_whole(job->gltf, packed, attribute_names[i], CLV_NONE);
        job->count += job->accessors[job->count] != CLV_NONE && job->ids[job->count] != CLV_NONE;
        if (!job->count) return;
    }
}

static uint32_t width_of(const draco_job *job, uint32_t attribute) {
    const char *type = clv_gltf_text(clv_gltf_at(job->gltf, "accessors", job->accessors[attribute]), "type");
    return strcmp(type, "VEC2") == 0 ? 2 : strcmp(type, "VEC4") == 0 ? 4 : 3;
}

/* `values` may be NULL, for the attributes' own places. */
static void print_attributes(clv_arena *arena, clv_bytes *json, uint32_t count, const uint32_t *values) {
    clv_text_append(arena, json, "\"attributes\":{\"POSITION\":%u", values ? values[0] : 0);
    for (uint32_t i = 1; i < count; i++)
        clv_text_append(arena, json, ",\"COLOR_%u\":%u", i - 1, values ? values[i] : i);
    clv_text_append(arena, json, "}");
}

static clv_span wrapped(const draco_job *job, clv_arena *arena, clv_span packed) {
    const uint32_t vertices =
        clv_gltf_item_count(job->gltf, json_object_get(job->primitive, "attributes"), "POSITION");
    clv_bytes json = {0}, file = {0};
    clv_text_append(arena, &json,
                    "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
                    "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],"
                    "\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
                    "\"buffers\":[{\"byteLength\":%zu}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],"
                    "\"accessors\":[",
                    packed.size, packed.size);
    for (uint32_t i = 0; i < job->count; i++)
        clv_text_append(arena, &json, "{\"componentType\":%d,\"count\":%u,\"type\":\"VEC%u\"},",
                        CLV_GLTF_FLOAT, vertices, width_of(job, i));
    clv_text_append(arena, &json,
                    "{\"componentType\":%d,\"count\":%u,\"type\":\"SCALAR\"}],"
                    "\"meshes\":[{\"primitives\":[{\"indices\":%u,",
                    CLV_GLTF_UNSIGNED_SHORT, clv_gltf_item_count(job->gltf, job->primitive, "indices"),
                    job->count);
    print_attributes(arena, &json, job->count, NULL);
    clv_text_append(arena, &json, ",\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":0,");
    print_attributes(arena, &json, job->count, job->ids);
    clv_text_append(arena, &json, "}}}]}]}");
    clv_write_glb(arena, (clv_span){json.at, json.count}, packed, &file);
    return (clv_span){file.at, file.count};
}

static void keep(const draco_job *job, uint32_t index, clv_gltf_accessor items) {
    items.data = clv_duplicate(&job->gltf->book->scratch, items.data, items.count * items.stride);
    items.unpacked_for = job->primitive;
    job->gltf->accessors[index] = items;
}

static bool keep_mesh(const draco_job *job, clv_arena *arena, const struct aiMesh *mesh, uint32_t indices) {
    for (uint32_t i = 0; i < job->count; i++) {
        const void *data = i ? (const void *)mesh->mColors[i - 1] : mesh->mVertices;
        if (!data) return false;
        keep(job, job->accessors[i],
             (clv_gltf_accessor){data, i ? sizeof **mesh->mColors : sizeof *mesh->mVertices,
                                 mesh->mNumVertices, i ? width_of(job, i) : 3, .component = CLV_GLTF_FLOAT});
    }
    clv_indices corners = {0};
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++)
        for (uint32_t i = 0; i < 3 && face->mNumIndices == 3; i++)
            CLV_PUSH(arena, corners, face->mIndices[i]);
    if (!corners.count) return false;
    keep(job, indices,
         (clv_gltf_accessor){(const uint8_t *)corners.at, sizeof *corners.at, corners.count, 1,
                             .component = CLV_GLTF_UNSIGNED_INT});
    return true;
}

void clv_gltf_unpack_draco(clv_gltf *gltf, const json_t *primitive) {
    draco_job job = {gltf, primitive, .packed = clv_gltf_extension(primitive, "KHR_draco_mesh_compression")};
    if (job.packed) list_attributes(&job);
    if (!job.count || gltf->accessors[job.accessors[0]].unpacked_for == primitive ||
        json_object_get(clv_gltf_at(gltf, "accessors", job.accessors[0]), "bufferView"))
        return;
    if (clv_gltf_item_count(gltf, json_object_get(primitive, "attributes"), "POSITION") > UINT16_MAX + 1) {
        CLV_GLTF_REFUSE(gltf,
                        "a mesh in KHR_draco_mesh_compression is over the limit of %d vertices; export the "
                        "model without compression",
                        UINT16_MAX + 1);
        return;
    }
    const uint32_t indices = clv_gltf_index(gltf, "accessors", json_object_get(primitive, "indices"));
    const clv_span packed = clv_gltf_view(gltf, job.packed);
    clv_arena arena = {0};
    clv_error error = {0};
    clv_context context = clv_context_start(gltf->book->context->options, "primitive.glb", &error);
    clv_import import = {.arena = &arena, .context = &context, .bytes = wrapped(&job, &arena, packed)};
    const bool done = !gltf->failed && !arena.exhausted && indices != CLV_NONE && clv_import_open(&import) &&
                      import.scene->mNumMeshes && keep_mesh(&job, &arena, import.scene->mMeshes[0], indices);
    clv_import_close(&import);
    clv_arena_retire(&arena, &gltf->book->scratch);
    if (clv_gltf_is_sound(gltf) && !done)
        CLV_GLTF_REFUSE(
            gltf, "a mesh in KHR_draco_mesh_compression is damaged, or this machine's Assimp lacks Draco; "
                  "export the model without compression");
}
