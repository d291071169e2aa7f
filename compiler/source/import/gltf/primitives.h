/* A glTF's meshes, as triangles of a soup. */
#ifndef CLV_GLTF_PRIMITIVES_H
#define CLV_GLTF_PRIMITIVES_H

#include "source/import/gltf/document.h"
#include "source/import/transform.h"

typedef struct {
    clv_gltf *gltf;
    clv_soup *soup;
    clv_indices copy_of; /* each vertex of the primitive in hand: one more than its place in the soup */
    bool lacked_uvs;
    uint32_t other_primitives; /* points and lines */
} clv_gltf_mesher;

/* A mesh where a node puts it. */
typedef struct {
    const json_t *mesh, *weights; /* of its morph targets, or NULL */
    const char *name;
    clv_transform place;
    const clv_transform *joints; /* these place a skinned mesh instead */
    uint32_t joint_count;
} clv_gltf_placed_mesh;

/* How many triangles a primitive claims. */
uint32_t clv_gltf_triangle_count(clv_gltf *gltf, const json_t *primitive);

/* The index of its recipe. */
uint32_t clv_gltf_material_of(clv_gltf *gltf, const json_t *primitive);

/* Adds to the element that the soup is to get next. Its materials must be made. */
void clv_gltf_add_mesh(clv_gltf_mesher *mesher, const clv_gltf_placed_mesh *placed);

#endif
