/* A level as mesh formats want it: named objects, each with a batch of triangles for each material. */
#ifndef CLV_EXPORT_MESH_H
#define CLV_EXPORT_MESH_H

#include "level/level.h"

typedef struct {
    clv_vec3 position, normal; /* Y up */
    float uv[2];               /* in repeats, from the top left */
} clv_export_vertex;

typedef struct {
    float uv[2];        /* in its lightmap */
    uint16_t colour[4]; /* linear */
} clv_export_vertex_light;

typedef struct {
    uint32_t material;
    clv_range vertices;
    clv_range indices; /* anticlockwise, and counted from the batch's first vertex */
} clv_export_batch;

typedef struct {
    const char *name, *guid;
    clv_range batches;
} clv_export_object;

/* The last two are pages: they do not repeat, and what lies side by side in them must not be mixed. */
typedef enum { CLV_IMAGE_TEXTURE, CLV_IMAGE_PAGE, CLV_IMAGE_JPEG_PAGE } clv_export_image_kind;

typedef struct {
    const char *name; /* unique, and safe in a file's name */
    clv_bytes file;
    clv_export_image_kind kind;
} clv_export_image;

typedef enum { CLV_EXPORT_OPAQUE, CLV_EXPORT_HOLES, CLV_EXPORT_TRANSLUCENT } clv_export_alpha;

typedef struct {
    const char *name; /* as an image's */
    uint32_t image;
    uint32_t lightmap; /* an image, which its grey twin follows; or CLV_NONE */
    clv_export_alpha alpha;
    bool has_colours; /* its light is at its vertices */
    bool is_black;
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
    CLV_ARRAY(clv_export_vertex_light) lights; /* one for each vertex, or none where no material needs them */
    clv_indices indices;
    CLV_ARRAY(clv_export_image) images;
    CLV_ARRAY(clv_export_material) materials;
    double light_strength;            /* what a lightmap's white stands for, or 0 where there is none */
    bool is_baked;                    /* a viewer is to add no light */
    CLV_ARRAY(clv_export_file) files; /* in the order in which to write them */
    const char *seal_list;            /* the one of them that has the seals of pictures, or NULL */
} clv_export_mesh;

/* These add the mesh's files, each with its seal (support/backup.h). The caller checks the arena. */
void clv_print_gltf(clv_export_mesh *mesh, const char *path, bool binary);
void clv_print_obj(clv_export_mesh *mesh, const char *path);

#endif
