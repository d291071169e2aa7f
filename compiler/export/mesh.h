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
    bool has_holes, is_translucent;
} clv_export_material;

typedef struct {
    clv_arena arena;
    CLV_ARRAY(clv_export_object) objects;
    CLV_ARRAY(clv_export_batch) batches;
    CLV_ARRAY(clv_export_vertex) vertices;
    clv_indices indices;
    CLV_ARRAY(clv_export_material) materials;
} clv_export_mesh;

bool clv_write_gltf(clv_export_mesh *mesh, const char *path, bool binary, clv_error *error);
bool clv_write_obj(clv_export_mesh *mesh, const char *path, clv_error *error);

#endif
