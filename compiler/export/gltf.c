/* glTF 2.0, with one buffer: the vertices, the indices, any light at the vertices, then the pictures. */
#include "base/text.h"
#include "export/mesh.h"
#include "support/backup.h"
#include "support/encoding.h"
#include "support/glb.h"

typedef struct {
    clv_export_mesh *mesh;
    clv_bytes json, buffer;
} gltf_writer;

#define PRINT(write, ...) clv_text_append(&(write)->mesh->arena, &(write)->json, __VA_ARGS__)

/* glTF takes these numbers from OpenGL. */
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963
};
enum { LINEAR = 9729, CLAMP_TO_EDGE = 33071 };

enum { VERTEX_VIEW, INDEX_VIEW, LIGHT_VIEW };

static const char *comma(uint32_t index) {
    return index ? "," : "";
}

static void print_text(gltf_writer *write, const char *key, const char *text) {
    PRINT(write, "\"%s\":\"", key);
    for (const uint8_t *at = (const uint8_t *)clv_as_utf8(&write->mesh->arena, text); at && *at; at++)
        PRINT(write, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
    PRINT(write, "\"");
}

/* `more` is the rest of its members. */
static void add_view(gltf_writer *write, const void *data, size_t size, const char *more) {
    PRINT(write, "%s{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu%s}", comma(write->buffer.count),
          write->buffer.count, size, more ? more : "");
    clv_bytes_append(&write->mesh->arena, &write->buffer, data, size);
    while (write->buffer.count % 4 && CLV_PUSH(&write->mesh->arena, write->buffer, 0)) continue;
}

static void print_views(gltf_writer *write) {
    clv_export_mesh *mesh = write->mesh;
    PRINT(write, "\"bufferViews\":[");
    add_view(write, mesh->vertices.at, mesh->vertices.count * sizeof(clv_export_vertex),
             clv_text_format(&mesh->arena, ",\"byteStride\":%zu,\"target\":%d", sizeof(clv_export_vertex),
                             VERTEX_BUFFER));
    add_view(write, mesh->indices.at, mesh->indices.count * sizeof(uint32_t),
             clv_text_format(&mesh->arena, ",\"target\":%d", INDEX_BUFFER));
    if (mesh->lights.count)
        add_view(write, mesh->lights.at, mesh->lights.count * sizeof *mesh->lights.at,
                 clv_text_format(&mesh->arena, ",\"byteStride\":%zu,\"target\":%d", sizeof *mesh->lights.at,
                                 VERTEX_BUFFER));
    CLV_EACH (const clv_export_image, image, mesh->images)
        add_view(write, image->file.at, image->file.count, "");
    PRINT(write, "],\n");
}

/* The attribute that holds a material's light, or NULL. */
static const char *light_attribute(const clv_export_mesh *mesh, const clv_export_batch *batch) {
    const clv_export_material *material = &mesh->materials.at[batch->material];
    return material->has_colours ? "COLOR_0" : mesh->light_strength > 0 ? "TEXCOORD_1" : NULL;
}

static void print_light_accessor(gltf_writer *write, const clv_export_batch *batch) {
    const bool is_colour = write->mesh->materials.at[batch->material].has_colours;
    PRINT(write, ",{\"bufferView\":%d,\"byteOffset\":%zu,\"componentType\":%d,\"count\":%u,\"type\":%s}",
          LIGHT_VIEW,
          batch->vertices.first * sizeof(clv_export_vertex_light) +
              (is_colour ? offsetof(clv_export_vertex_light, colour) : 0),
          is_colour ? UNSIGNED_SHORT : FLOAT, batch->vertices.count,
          is_colour ? "\"VEC4\",\"normalized\":true" : "\"VEC2\"");
}

/* For each batch: positions, normals, texture coordinates, indices and any light. */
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
        if (light_attribute(mesh, batch)) print_light_accessor(write, batch);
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
    for (uint32_t i = 0, next = 0; i < mesh->objects.count; i++) {
        const clv_range batches = mesh->objects.at[i].batches;
        PRINT(write, "%s{\"primitives\":[", comma(i));
        for (uint32_t j = 0; j < batches.count; j++) {
            const clv_export_batch *batch = &mesh->batches.at[batches.first + j];
            const char *light = light_attribute(mesh, batch);
            PRINT(write, "%s{\"attributes\":{\"POSITION\":%u,\"NORMAL\":%u,\"TEXCOORD_0\":%u", comma(j), next,
                  next + 1, next + 2);
            if (light) PRINT(write, ",\"%s\":%u", light, next + 4);
            PRINT(write, "},\"indices\":%u,\"material\":%u}", next + 3, batch->material);
            next += light ? 5 : 4;
        }
        PRINT(write, "]}");
    }
    PRINT(write, "],\n");
}

/* glTF has no lightmaps of its own. Viewers all know occlusion, which is grey, and some know MOZ_lightmap. */
static void print_material(gltf_writer *write, const clv_export_material *material) {
    static const char *const modes[] = {
        [CLV_EXPORT_OPAQUE] = "OPAQUE", [CLV_EXPORT_HOLES] = "MASK", [CLV_EXPORT_TRANSLUCENT] = "BLEND"};
    PRINT(write,
          "{\"name\":\"%s\",\"alphaMode\":\"%s\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{"
          "\"index\":%u},%s\"metallicFactor\":0}",
          material->name, modes[material->alpha], material->image,
          material->is_black ? "\"baseColorFactor\":[0,0,0,1]," : "");
    if (material->lightmap != CLV_NONE)
        PRINT(write,
              ",\"occlusionTexture\":{\"index\":%u,\"texCoord\":1},"
              "\"extensions\":{\"MOZ_lightmap\":{\"index\":%u,\"texCoord\":1,\"intensity\":%.6g}}",
              material->lightmap + 1, material->lightmap, write->mesh->light_strength);
    if (write->mesh->is_baked) PRINT(write, ",\"extensions\":{\"KHR_materials_unlit\":{}}");
    PRINT(write, "}");
}

static void print_materials(gltf_writer *write) {
    const clv_export_mesh *mesh = write->mesh;
    if (mesh->is_baked || mesh->light_strength > 0)
        PRINT(write,
              "\"extensionsUsed\":[\"%s\"],\n\"samplers\":[{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,"
              "\"wrapT\":%d}],\n",
              mesh->is_baked ? "KHR_materials_unlit" : "MOZ_lightmap", LINEAR, LINEAR, CLAMP_TO_EDGE,
              CLAMP_TO_EDGE);
    PRINT(write, "\"materials\":[");
    for (uint32_t i = 0; i < mesh->materials.count; i++) {
        PRINT(write, "%s", comma(i));
        print_material(write, &mesh->materials.at[i]);
    }
    PRINT(write, "],\n\"textures\":[");
    for (uint32_t i = 0; i < mesh->images.count; i++)
        PRINT(write, "%s{\"source\":%u%s}", comma(i), i,
              mesh->images.at[i].kind == CLV_IMAGE_TEXTURE ? "" : ",\"sampler\":0");
    PRINT(write, "],\n\"images\":[");
    for (uint32_t i = 0; i < mesh->images.count; i++)
        PRINT(write, "%s{\"name\":\"%s\",\"bufferView\":%u,\"mimeType\":\"image/%s\"}", comma(i),
              mesh->images.at[i].name, (mesh->lights.count ? LIGHT_VIEW + 1u : LIGHT_VIEW) + i,
              mesh->images.at[i].kind == CLV_IMAGE_JPEG_PAGE ? "jpeg" : "png");
    PRINT(write, "],\n");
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
        clv_append_base64(&mesh->arena, &write.json, write.buffer);
        PRINT(&write, "\"");
    }
    PRINT(&write, "}]}\n");
    clv_bytes file = binary ? (clv_bytes){0} : write.json;
    if (binary)
        clv_write_glb(&mesh->arena, (clv_span){write.json.at, write.json.count},
                      (clv_span){write.buffer.at, write.buffer.count}, &file);
    if (mesh->arena.exhausted) return;
    clv_seal(file);
    CLV_PUSH(&mesh->arena, mesh->files, (clv_export_file){path, file});
}
