/* glTF 2.0, with one buffer: the vertices, the indices, then the pictures. */
#include "base/text.h"
#include "export/mesh.h"
#include "support/backup.h"
#include "support/encoding.h"

typedef struct {
    clv_export_mesh *mesh;
    clv_bytes json, buffer;
} gltf_writer;

#define PRINT(write, ...) clv_text_append(&(write)->mesh->arena, &(write)->json, __VA_ARGS__)

/* glTF takes these numbers from OpenGL. */
enum { FLOAT = 5126, UNSIGNED_INT = 5125, VERTEX_BUFFER = 34962, INDEX_BUFFER = 34963 };

/* The views of the vertices and of the indices come first. */
enum { FIRST_PICTURE_VIEW = 2 };

static const char *comma(uint32_t index) {
    return index ? "," : "";
}

static void print_text(gltf_writer *write, const char *key, const char *text) {
    PRINT(write, "\"%s\":\"", key);
    for (const uint8_t *at = (const uint8_t *)clv_as_utf8(&write->mesh->arena, text); at && *at; at++)
        PRINT(write, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    PRINT(write, "\"");
}

static void pad(clv_arena *arena, clv_bytes *bytes, uint8_t filler) {
    while (bytes->count % 4 && CLV_PUSH(arena, *bytes, filler)) continue;
}

/* `more` is the rest of its members. */
static void add_view(gltf_writer *write, const void *data, size_t size, const char *more) {
    PRINT(write, "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu%s}", comma(write->buffer.count),
          write->buffer.count, size, more ? more : "");
    clv_bytes_append(&write->mesh->arena, &write->buffer, data, size);
    pad(&write->mesh->arena, &write->buffer, 0);
}

static void print_views(gltf_writer *write) {
    clv_export_mesh *mesh = write->mesh;
    PRINT(write, "\"bufferViews\":[");
    add_view(write, mesh->vertices.at, mesh->vertices.count * sizeof(clv_export_vertex),
             clv_text_format(&mesh->arena, ",\"byteStride\":%zu,\"target\":%d", sizeof(clv_export_vertex),
                             VERTEX_BUFFER));
    add_view(write, mesh->indices.at, mesh->indices.count * sizeof(uint32_t),
             clv_text_format(&mesh->arena, ",\"target\":%d", INDEX_BUFFER));
    CLV_EACH (const clv_export_material, material, mesh->materials)
        add_view(write, material->png.at, material->png.count, "");
    PRINT(write, "],\n");
}

/* Four for each batch: positions, normals, texture coordinates and indices. */
static void print_accessors(gltf_writer *write) {
    const clv_export_mesh *mesh = write->mesh;
    PRINT(write, "\"accessors\":[");
    for (uint32_t i = 0; i < mesh->batches.count; i++) {
        const clv_export_batch *batch = &mesh->batches.at[i];
        clv_bounds box = clv_no_bounds();
        for (uint32_t j = 0; j < batch->vertices.count; j++)
            clv_bounds_add(&box, clv_widen(mesh->vertices.at[batch->vertices.first + j].position));
        for (uint32_t part = 0; part < 3; part++) {
            PRINT(
                write,
                "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":\"VEC%d\"",
                comma(i + part), batch->vertices.first * sizeof(clv_export_vertex) + part * sizeof(clv_vec3),
                FLOAT, batch->vertices.count, part < 2 ? 3 : 2);
            if (!part)
                PRINT(write, ",\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]", box.min.x, box.min.y,
                      box.min.z, box.max.x, box.max.y, box.max.z);
            PRINT(write, "}");
        }
        PRINT(write,
              ",{\"bufferView\":1,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":\"SCALAR\"}",
              batch->indices.first * sizeof(uint32_t), UNSIGNED_INT, batch->indices.count);
    }
    PRINT(write, "],\n");
}

static void print_objects(gltf_writer *write) {
    const clv_export_mesh *mesh = write->mesh;
    PRINT(write, "\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (uint32_t i = 0; i < mesh->objects.count; i++) PRINT(write, "%s%u", comma(i), i);
    PRINT(write, "]}],\n\"nodes\":[");
    for (uint32_t i = 0; i < mesh->objects.count; i++) {
        const clv_export_object *object = &mesh->objects.at[i];
        PRINT(write, "%s{\"mesh\":%u,", comma(i), i);
        print_text(write, "name", object->name);
        if (*object->guid) {
            PRINT(write, ",\"extras\":{");
            print_text(write, "GlobalId", object->guid);
            PRINT(write, "}");
        }
        PRINT(write, "}");
    }
    PRINT(write, "],\n\"meshes\":[");
    for (uint32_t i = 0; i < mesh->objects.count; i++) {
        const clv_range batches = mesh->objects.at[i].batches;
        PRINT(write, "%s{\"primitives\":[", comma(i));
        for (uint32_t j = batches.first; j < batches.first + batches.count; j++)
            PRINT(write,
                  "%s{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u},\"indices\":%u,"
                  "\"material\":%u}",
                  comma(j - batches.first), 4 * j, 4 * j + 1, 4 * j + 2, 4 * j + 3,
                  mesh->batches.at[j].material);
        PRINT(write, "]}");
    }
    PRINT(write, "],\n");
}

static void print_materials(gltf_writer *write) {
    const uint32_t count = write->mesh->materials.count;
    PRINT(write, "\"materials\":[");
    for (uint32_t i = 0; i < count; i++) {
        const clv_export_material *material = &write->mesh->materials.at[i];
        PRINT(write,
              "%s{\"name\":\"%s\",\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{"
              "\"index\":%u},\"metallicFactor\":0}}",
              comma(i), material->name,
              material->is_translucent ? "BLEND"
              : material->has_holes    ? "MASK"
                                       : "OPAQUE",
              i);
    }
    PRINT(write, "],\n\"textures\":[");
    for (uint32_t i = 0; i < count; i++) PRINT(write, "%s{\"source\":%u}", comma(i), i);
    PRINT(write, "],\n\"images\":[");
    for (uint32_t i = 0; i < count; i++)
        PRINT(write, "%s{\"bufferView\":%u,\"mimeType\":\"image/png\"}", comma(i), FIRST_PICTURE_VIEW + i);
    PRINT(write, "],\n");
}

static void print_base64(gltf_writer *write) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const clv_bytes *bytes = &write->buffer;
    for (size_t at = 0; at < bytes->count; at += 3) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < bytes->count ? bytes->at[at + i] : 0u);
        for (uint32_t i = 0; i < 4; i++)
            CLV_PUSH(&write->mesh->arena, write->json,
                     (uint8_t)(at + i <= bytes->count ? digits[bits >> (18 - 6 * i) & 63] : '='));
    }
}

static clv_bytes as_glb(const gltf_writer *write) {
    typedef struct {
        uint32_t size;
        char type[4];
    } chunk_header;
    const chunk_header json = {write->json.count, {'J', 'S', 'O', 'N'}},
                       buffer = {write->buffer.count, "BIN"};
    struct {
        char magic[4];
        uint32_t version, size;
    } header = {{'g', 'l', 'T', 'F'}, .version = 2};
    header.size = (uint32_t)(sizeof header + sizeof json + json.size + sizeof buffer + buffer.size);
    const clv_span pieces[] = {{(const uint8_t *)&header, sizeof header},
                               {(const uint8_t *)&json, sizeof json},
                               {write->json.at, json.size},
                               {(const uint8_t *)&buffer, sizeof buffer},
                               {write->buffer.at, buffer.size}};
    clv_bytes file = {0};
    if (!CLV_RESERVE(&write->mesh->arena, file, header.size)) return file;
    for (size_t i = 0; i < CLV_COUNT_OF(pieces); i++)
        clv_bytes_append(&write->mesh->arena, &file, pieces[i].data, pieces[i].size);
    return file;
}

void clv_print_gltf(clv_export_mesh *mesh, const char *path, bool binary) {
    gltf_writer write = {.mesh = mesh};
    PRINT(&write, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Cleave\",");
    PRINT(&write, "\"extras\":{\"seal\":\"" CLV_BLANK_SEAL "\"}},\n");
    print_objects(&write);
    print_materials(&write);
    print_accessors(&write);
    print_views(&write);
    PRINT(&write, "\"buffers\":[{\"byteLength\":%u", write.buffer.count);
    if (!binary) {
        PRINT(&write, ",\"uri\":\"data:application/octet-stream;base64,");
        print_base64(&write);
        PRINT(&write, "\"");
    }
    PRINT(&write, "}]}\n");
    if (binary) pad(&mesh->arena, &write.json, ' ');
    if (mesh->arena.exhausted) return;
    const clv_bytes file = binary ? as_glb(&write) : write.json;
    clv_seal(file);
    CLV_PUSH(&mesh->arena, mesh->files, (clv_export_file){path, file});
}
