/* A triangle mesh as the queries see it. */
#ifndef CLV_MESH_TRIMESH_H
#define CLV_MESH_TRIMESH_H

#include "collide/convex/narrow.h"
#include "collide/search/search.h"

#include <cleave/trimesh.h>

struct clv_trimesh {
    clv_bvh bvh; /* its nodes are a heap block of their own */
    clv_vec3 *vertices;
    uint32_t *indices;
    clv_trimesh_info info;
    double fresh_cost; /* of a search, when the hierarchy was built */
    bool solid;
};

static inline void clv_trimesh_corners(const clv_trimesh *mesh, uint32_t triangle, clv_vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) corners[i] = mesh->vertices[mesh->indices[3 * (size_t)triangle + i]];
}

static inline clv_tri clv_trimesh_tri(const clv_trimesh *mesh, uint32_t triangle) {
    clv_vec3 corners[3];
    clv_trimesh_corners(mesh, triangle, corners);
    return clv_tri_of(corners);
}

/* The bounds that the mesh would have with these vertices. False, with the cause, where one is unusable. */
bool clv_trimesh_bounds_with(const clv_trimesh *mesh, const clv_vec3 *vertices, clv_box *bounds,
                             clv_error *error);

static inline clv_closest clv_nothing_near(void) {
    return (clv_closest){.distance = INFINITY, .triangles = {CLV_NONE, CLV_NONE}};
}

/* A tracer for a clv_trimesh. */
void clv_trace_trimesh(const void *mesh, clv_trace *trace);

bool clv_trimesh_encloses(const clv_trimesh *mesh, clv_vec point);

#endif
