/* glTF 2.0, with one buffer: the vertices, the indices, then the pictures. */
#include "base/text.h"
#include "export/outfit.h"
#include "source/encoding.h"

typedef struct {
    clv_outfit *outfit;
    clv_bytes json, buffer;
} writer;

#define SAY(write, ...) clv_text_append(&(write)->outfit->arena, &(write)->json, __VA_ARGS__)

enum {
    FLOAT = 5126,
    UNSIGNED_INT = 5125,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963,
    FIRST_PICTURE_VIEW = 2
};

static const char *comma(uint32_t index) {
    return index ? "," : "";
}

static void say_text(writer *write, const char *key, const char *text) {
    SAY(write, "\"%s\":\"", key);
    for (const uint8_t *at = (const uint8_t *)clv_as_utf8(&write->outfit->arena, text); at && *at; at++)
        SAY(write, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    SAY(write, "\"");
}

static void pad(clv_arena *arena, clv_bytes *bytes, uint8_t filler) {
    while (bytes->count % 4 && CLV_PUSH(arena, *bytes, filler)) continue;
}

/* `more` is the rest of its members. */
static void add_view(writer *write, const void *data, size_t size, const char *more) {
    SAY(write, "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu%s}", comma(write->buffer.count),
        write->buffer.count, size, more ? more : "");
    clv_bytes_append(&write->outfit->arena, &write->buffer, data, size);
    pad(&write->outfit->arena, &write->buffer, 0);
}

static void say_views(writer *write) {
    clv_outfit *outfit = write->outfit;
    SAY(write, "\"bufferViews\":[");
    add_view(write, outfit->vertices.at, outfit->vertices.count * sizeof(clv_export_vertex),
             clv_text_format(&outfit->arena, ",\"byteStride\":%zu,\"target\":%d", sizeof(clv_export_vertex),
                             VERTEX_BUFFER));
    add_view(write, outfit->indices.at, outfit->indices.count * sizeof(uint32_t),
             clv_text_format(&outfit->arena, ",\"target\":%d", INDEX_BUFFER));
    CLV_EACH (const clv_export_material, material, outfit->materials)
        add_view(write, material->png.at, material->png.count, "");
    SAY(write, "],\n");
}

/* Four for each batch: positions, normals, texture coordinates and indices. */
static void say_accessors(writer *write) {
    const clv_outfit *outfit = write->outfit;
    SAY(write, "\"accessors\":[");
    for (uint32_t i = 0; i < outfit->batches.count; i++) {
        const clv_export_batch *batch = &outfit->batches.at[i];
        clv_bounds box = clv_no_bounds();
        for (uint32_t j = 0; j < batch->vertices.count; j++)
            clv_bounds_add(&box, clv_widen(outfit->vertices.at[batch->vertices.first + j].position));
        for (uint32_t part = 0; part < 3; part++) {
            SAY(write,
                "%s{\"bufferView\":0,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":\"VEC%d\"",
                comma(i + part), batch->vertices.first * sizeof(clv_export_vertex) + part * sizeof(clv_vec3),
                FLOAT, batch->vertices.count, part < 2 ? 3 : 2);
            if (!part)
                SAY(write, ",\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]", box.min.x, box.min.y,
                    box.min.z, box.max.x, box.max.y, box.max.z);
            SAY(write, "}");
        }
        SAY(write,
            ",{\"bufferView\":1,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":\"SCALAR\"}",
            batch->indices.first * sizeof(uint32_t), UNSIGNED_INT, batch->indices.count);
    }
    SAY(write, "],\n");
}

static void say_objects(writer *write) {
    const clv_outfit *outfit = write->outfit;
    SAY(write, "\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (uint32_t i = 0; i < outfit->objects.count; i++) SAY(write, "%s%u", comma(i), i);
    SAY(write, "]}],\n\"nodes\":[");
    for (uint32_t i = 0; i < outfit->objects.count; i++) {
        const clv_export_object *object = &outfit->objects.at[i];
        SAY(write, "%s{\"mesh\":%u,", comma(i), i);
        say_text(write, "name", object->name);
        if (*object->guid) {
            SAY(write, ",\"extras\":{");
            say_text(write, "GlobalId", object->guid);
            SAY(write, "}");
        }
        SAY(write, "}");
    }
    SAY(write, "],\n\"meshes\":[");
    for (uint32_t i = 0; i < outfit->objects.count; i++) {
        const clv_range batches = outfit->objects.at[i].batches;
        SAY(write, "%s{\"primitives\":[", comma(i));
        for (uint32_t j = batches.first; j < batches.first + batches.count; j++)
            SAY(write,
                "%s{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u},\"indices\":%u,"
                "\"material\":%u}",
                comma(j - batches.first), 4 * j, 4 * j + 1, 4 * j + 2, 4 * j + 3,
                outfit->batches.at[j].material);
        SAY(write, "]}");
    }
    SAY(write, "],\n");
}

static void say_materials(writer *write) {
    const uint32_t count = write->outfit->materials.count;
    SAY(write, "\"materials\":[");
    for (uint32_t i = 0; i < count; i++) {
        const clv_export_material *material = &write->outfit->materials.at[i];
        SAY(write,
            "%s{\"name\":\"%s\",\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{"
            "\"index\":%u},\"metallicFactor\":0}}",
            comma(i), material->name,
            material->is_translucent ? "BLEND"
            : material->has_holes    ? "MASK"
                                     : "OPAQUE",
            i);
    }
    SAY(write, "],\n\"textures\":[");
    for (uint32_t i = 0; i < count; i++) SAY(write, "%s{\"source\":%u}", comma(i), i);
    SAY(write, "],\n\"images\":[");
    for (uint32_t i = 0; i < count; i++)
        SAY(write, "%s{\"bufferView\":%u,\"mimeType\":\"image/png\"}", comma(i), FIRST_PICTURE_VIEW + i);
    SAY(write, "],\n");
}

static void say_base64(writer *write) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const clv_bytes *bytes = &write->buffer;
    for (size_t at = 0; at < bytes->count; at += 3) {
        uint32_t bits = 0;
        for (uint32_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < bytes->count ? bytes->at[at + i] : 0u);
        for (uint32_t i = 0; i < 4; i++)
            CLV_PUSH(&write->outfit->arena, write->json,
                     (uint8_t)(at + i <= bytes->count ? digits[bits >> (18 - 6 * i) & 63] : '='));
    }
}

bool clv_write_gltf(clv_outfit *outfit, const char *path, bool binary, clv_error *error) {
    writer write = {.outfit = outfit};
    SAY(&write, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Cleave\"},\n");
    say_objects(&write);
    say_materials(&write);
    say_accessors(&write);
    say_views(&write);
    SAY(&write, "\"buffers\":[{\"byteLength\":%u", write.buffer.count);
    if (!binary) {
        SAY(&write, ",\"uri\":\"data:application/octet-stream;base64,");
        say_base64(&write);
        SAY(&write, "\"");
    }
    SAY(&write, "}]}\n");
    if (binary) pad(&outfit->arena, &write.json, ' ');
    if (outfit->arena.exhausted) return CLV_OUT_OF_MEMORY(error, path);
    /* "glTF", its version and size; then the size and name, "JSON" or "BIN", of each chunk. */
    const uint32_t head[] = {0x46546c67, 2, 28 + write.json.count + write.buffer.count, write.json.count,
                             0x4e4f534a},
                   buffer_head[] = {write.buffer.count, 0x004e4942};
    const clv_span pieces[] = {{(const uint8_t *)head, sizeof head},
                               {write.json.at, write.json.count},
                               {(const uint8_t *)buffer_head, sizeof buffer_head},
                               {write.buffer.at, write.buffer.count}};
    return clv_write_file(path, pieces + !binary, binary ? CLV_COUNT_OF(pieces) : 1, error);
}
