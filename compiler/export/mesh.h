/* A level as mesh formats want it: named objects, each with a batch of triangles for each texture. */
#ifndef CLV_EXPORT_MESH_H
#define CLV_EXPORT_MESH_H

#include "level/level.h"

typedef struct {
    clv_vec3 position, normal; /* Y up */
    float uv[2];               /* in repeats, from the top left */
} clv_export_vertex;

typedef struct {
    uint32_t material;
    clv_range vertices;
    clv_range indices; /* anticlockwise, and counted from the batch's first vertex */
} clv_export_batch;

typedef struct {
    const char *name, *guid;
    clv_range batches;
} clv_export_object;

typedef struct {
    const char *name; /* unique, and safe in a file's name */
    clv_bytes png;
    float texels[2]; /* in one repeat */
    bool has_holes, is_translucent;
} clv_export_material;

typedef struct {
    const char *path;
    clv_bytes contents;
} clv_export_file;

typedef struct {
    clv_arena arena;
    CLV_ARRAY(clv_export_object) objects;
    CLV_ARRAY(clv_export_batch) batches;
    CLV_ARRAY(clv_export_vertex) vertices;
    clv_indices indices;
    CLV_ARRAY(clv_export_material) materials;
    CLV_ARRAY(clv_export_file) files; /* in the order in which to write them */
    const char *seal_list;            /* the one of them that has the seals of pictures, or NULL */
} clv_export_mesh;

/* These add the mesh's files, each with its seal (support/backup.h). The caller checks the arena. */
void clv_print_gltf(clv_export_mesh *mesh, const char *path, bool binary);
void clv_print_obj(clv_export_mesh *mesh, const char *path);

#endif
