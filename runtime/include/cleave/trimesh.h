/* Triangle meshes, each with a bounding-volume hierarchy. Which way a triangle faces never matters.
 *
 * Queries allocate nothing, and any thread may make them while the mesh is not being deformed. */
#ifndef CLEAVE_TRIMESH_H
#define CLEAVE_TRIMESH_H

#include <cleave/collide.h>

CLV_BEGIN_API

typedef struct clv_trimesh clv_trimesh;

typedef struct {
    const clv_vec3 *vertices;
    const uint32_t *indices; /* three for each triangle; NULL takes the vertices in threes */
    uint32_t vertex_count, triangle_count;
    bool solid; /* it is closed, and what lies wholly inside it overlaps it */
} clv_trimesh_source;

/* Copies the source. Returns NULL on failure. */
clv_trimesh *clv_trimesh_create(const clv_trimesh_source *source, clv_error *error);
void clv_trimesh_free(clv_trimesh *mesh);

/* Gives every vertex a new place and refits the hierarchy, or rebuilds it once refitting has made
 * it twice as costly to search. A failure leaves the mesh as it was. */
bool clv_trimesh_deform(clv_trimesh *mesh, const clv_vec3 *vertices, clv_error *error);

typedef struct {
    clv_box bounds;
    uint32_t vertex_count, triangle_count;
    uint32_t rebuilds; /* that deforming has caused */
} clv_trimesh_info;

clv_trimesh_info clv_trimesh_describe(const clv_trimesh *mesh);

/* As clv_sweep_box, with the mesh at the sweep's pose. The mesh's contents are CLV_SOLID. */
clv_hit clv_trimesh_sweep(const clv_trimesh *mesh, const clv_sweep *sweep);

/* Whether a point is inside, by how often three rays from it cross the surface. Two of the three
 * decide, so a small hole does little harm. A point on the surface may go either way. */
bool clv_trimesh_contains(const clv_trimesh *mesh, clv_vec3 point);

/* The nearest points of two surfaces. */
typedef struct {
    float distance; /* 0 where they cross or touch; INFINITY where nothing was within the limit */
    clv_vec3 points[2];
    uint32_t triangles[2];
} clv_closest;

/* Either may have no area. Where they cross, both points are one point of the crossing. */
clv_closest clv_triangle_closest(const clv_vec3 a[3], const clv_vec3 b[3]);

/* From the surface, which comes first in the answer, to a point. `limit` may be INFINITY. */
clv_closest clv_trimesh_closest_point(const clv_trimesh *mesh, clv_vec3 point, float limit);

typedef struct {
    const clv_trimesh *mesh;
    clv_pose pose;
} clv_posed_trimesh;

/* Between two surfaces: a mesh inside another is some way from it. */
clv_closest clv_trimesh_closest(clv_posed_trimesh a, clv_posed_trimesh b, float limit);

/* Calls `visit` for each pair of triangles that are no more than `margin` apart, until it returns false. */
void clv_trimesh_near_triangles(clv_posed_trimesh a, clv_posed_trimesh b, float margin,
                                bool (*visit)(void *context, const clv_closest *pair), void *context);

CLV_END_API

#endif
