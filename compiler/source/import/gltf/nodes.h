/* A glTF's tree of nodes, laid out flat. */
#ifndef CLV_GLTF_NODES_H
#define CLV_GLTF_NODES_H

#include "source/import/gltf/document.h"
#include "source/import/transform.h"

/* What the soup's node of the same index does not say. */
typedef struct {
    const json_t *source, *mesh; /* the second is NULL where it shows none */
    const char *guid;            /* or "" */
    uint32_t owner;              /* the node whose element has its triangles */
    uint32_t instance;           /* from 1, for one that EXT_mesh_gpu_instancing made; else 0 */
} clv_gltf_node;

typedef struct {
    CLV_ARRAY(clv_gltf_node) list;
    clv_transform *place_of; /* each of the file's nodes */
    uint64_t triangles;      /* that they claim */
} clv_gltf_nodes;

/* Gives the soup the nodes, lights and properties of the file's scene. */
bool clv_gltf_add_nodes(clv_gltf *gltf, clv_soup *soup, clv_gltf_nodes *nodes);

/* From glTF's 16 numbers, column by column. */
static inline clv_transform clv_gltf_matrix(const double m[16]) {
    return (clv_transform){{clv_xyz(m[0], m[1], m[2]), clv_xyz(m[4], m[5], m[6]), clv_xyz(m[8], m[9], m[10])},
                           clv_xyz(m[12], m[13], m[14])};
}

#endif
