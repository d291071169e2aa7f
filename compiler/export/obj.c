#include "base/text.h"
#include "export/outfit.h"

#include <string.h>

static bool write_text(const clv_outfit *outfit, const char *path, const clv_bytes *text, clv_error *error) {
    return outfit->arena.exhausted ? CLV_OUT_OF_MEMORY(error, path)
                                   : clv_write_file(path, &(clv_span){text->at, text->count}, 1, error);
}

static const char *without_folder(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool write_materials(clv_outfit *outfit, const char *stem, const char *path, clv_error *error) {
    clv_bytes text = {0};
    CLV_EACH (const clv_export_material, material, outfit->materials) {
        const char *picture = clv_text_format(&outfit->arena, "%s_%s.png", stem, material->name);
        if (!write_text(outfit, picture, &material->png, error)) return false;
        clv_text_append(&outfit->arena, &text, "newmtl %s\nKd 1 1 1\nKs 0 0 0\nmap_Kd %s\n", material->name,
                        without_folder(picture));
        if (material->has_holes)
            clv_text_append(&outfit->arena, &text, "map_d %s\n", without_folder(picture));
    }
    return write_text(outfit, path, &text, error);
}

static void add_batch(clv_outfit *outfit, const clv_export_batch *batch, clv_bytes *text) {
    for (uint32_t i = 0; i < batch->vertices.count; i++) {
        const clv_export_vertex *vertex = &outfit->vertices.at[batch->vertices.first + i];
        clv_text_append(&outfit->arena, text, "v %.9g %.9g %.9g\nvt %.7g %.7g\nvn %.6g %.6g %.6g\n",
                        vertex->position.x, vertex->position.y, vertex->position.z, vertex->uv[0],
                        1 - vertex->uv[1], vertex->normal.x, vertex->normal.y, vertex->normal.z);
    }
    clv_text_append(&outfit->arena, text, "usemtl %s\n", outfit->materials.at[batch->material].name);
    for (uint32_t i = 0; i < batch->indices.count; i++) {
        const uint32_t number = batch->vertices.first + outfit->indices.at[batch->indices.first + i] + 1;
        clv_text_append(&outfit->arena, text, "%s %u/%u/%u%s", i % 3 ? "" : "f", number, number, number,
                        i % 3 == 2 ? "\n" : "");
    }
}

bool clv_write_obj(clv_outfit *outfit, const char *path, clv_error *error) {
    const char *stem = clv_with_extension(&outfit->arena, path, ""),
               *materials = clv_with_extension(&outfit->arena, path, ".mtl");
    if (!stem || !materials) return CLV_OUT_OF_MEMORY(error, path);
    clv_bytes text = {0};
    clv_text_append(&outfit->arena, &text, "mtllib %s\n", without_folder(materials));
    CLV_EACH (const clv_export_object, object, outfit->objects) {
        char *name = clv_text_format(&outfit->arena, "%s", object->name);
        if (name) clv_hide_control_characters(name);
        if (name) clv_text_append(&outfit->arena, &text, "o %s\n", name);
        for (uint32_t i = 0; i < object->batches.count; i++)
            add_batch(outfit, &outfit->batches.at[object->batches.first + i], &text);
    }
    return write_materials(outfit, stem, materials, error) && write_text(outfit, path, &text, error);
}
