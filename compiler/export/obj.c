/* Wavefront OBJ, with an MTL file and its pictures beside it. */
#include "base/paths.h"
#include "base/text.h"
#include "export/mesh.h"
#include "support/backup.h"
#include "support/encoding.h"

#include <string.h>

static void add_sealed(clv_export_mesh *mesh, const char *path, clv_bytes text) {
    clv_seal(text);
    CLV_PUSH(&mesh->arena, mesh->files, (clv_export_file){path, text});
}

static void add_materials(clv_export_mesh *mesh, const char *stem, const char *path) {
    clv_bytes text = {0};
    clv_text_append(&mesh->arena, &text, "# " CLV_BLANK_SEAL "\n");
    uint32_t images = 0; /* each is first used after those before it */
    CLV_EACH (const clv_export_material, material, mesh->materials) {
        const clv_export_image *image = &mesh->images.at[material->image];
        const char *picture = clv_text_format(&mesh->arena, "%s_%s.%s", stem, image->name,
                                              image->kind == CLV_IMAGE_JPEG_PAGE ? "jpg" : "png");
        if (!picture) return;
        if (material->image == images) {
            const char *seal = clv_seal_for(&mesh->arena, (clv_span){image->file.at, image->file.count});
            if (!seal) return;
            images += CLV_PUSH(&mesh->arena, mesh->files, (clv_export_file){picture, image->file});
            clv_text_append(&mesh->arena, &text, "# The next picture was %s\n", seal);
        }
        clv_text_append(&mesh->arena, &text, "newmtl %s\nKd %s\nKs 0 0 0\n", material->name,
                        material->is_black ? "0 0 0" : "1 1 1");
        if (mesh->is_baked) clv_text_append(&mesh->arena, &text, "illum 0\n");
        if (!material->is_black) clv_text_append(&mesh->arena, &text, "map_Kd %s\n", clv_file_name(picture));
        if (material->alpha != CLV_EXPORT_OPAQUE)
            clv_text_append(&mesh->arena, &text, "map_d %s\n", clv_file_name(picture));
    }
    mesh->seal_list = path;
    add_sealed(mesh, path, text);
}

static void add_batch(clv_export_mesh *mesh, const clv_export_batch *batch, clv_bytes *text) {
    for (uint32_t i = 0; i < batch->vertices.count; i++) {
        const clv_export_vertex *vertex = &mesh->vertices.at[batch->vertices.first + i];
        clv_text_append(&mesh->arena, text, "v %.9g %.9g %.9g\nvt %.7g %.7g\nvn %.6g %.6g %.6g\n",
                        vertex->position.x, vertex->position.y, vertex->position.z, vertex->uv[0],
                        1 - vertex->uv[1], vertex->normal.x, vertex->normal.y, vertex->normal.z);
    }
    clv_text_append(&mesh->arena, text, "usemtl %s\n", mesh->materials.at[batch->material].name);
    for (uint32_t i = 0; i < batch->indices.count; i++) {
        const uint32_t number = batch->vertices.first + mesh->indices.at[batch->indices.first + i] + 1;
        clv_text_append(&mesh->arena, text, "%s %u/%u/%u%s", i % 3 ? "" : "f", number, number, number,
                        i % 3 == 2 ? "\n" : "");
    }
}

/* The name must not end its line early, nor join the next one to it, as a backslash does. */
static void add_object_name(clv_arena *arena, const char *name, clv_bytes *text) {
    const char *utf8 = clv_as_utf8(arena, name);
    char *plain = utf8 ? clv_text_format(arena, "%s", utf8) : NULL;
    if (!plain) return;
    clv_hide_control_characters(plain);
    for (char *at = plain; (at = strchr(at, '\\'));) *at = '/';
    clv_text_append(arena, text, "o %s\n", plain);
}

void clv_print_obj(clv_export_mesh *mesh, const char *path) {
    const char *stem = clv_with_extension(&mesh->arena, path, ""),
               *materials = clv_with_extension(&mesh->arena, path, ".mtl");
    if (!stem || !materials) return;
    clv_bytes text = {0};
    clv_text_append(&mesh->arena, &text, "# " CLV_BLANK_SEAL "\nmtllib %s\n", clv_file_name(materials));
    CLV_EACH (const clv_export_object, object, mesh->objects) {
        add_object_name(&mesh->arena, object->name, &text);
        for (uint32_t i = 0; i < object->batches.count; i++)
            add_batch(mesh, &mesh->batches.at[object->batches.first + i], &text);
    }
    add_materials(mesh, stem, materials);
    add_sealed(mesh, path, text);
}
