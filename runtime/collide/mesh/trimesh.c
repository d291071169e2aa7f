/* Making and deforming meshes. */
#include "collide/mesh/trimesh.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* The hierarchy is rebuilt once refitting has made a search this many times as costly. */
#define REBUILD_COST_RATIO 2.0

static clv_box triangle_box(const void *mesh, uint32_t triangle) {
    clv_vec3 corners[3];
    clv_trimesh_corners(mesh, triangle, corners);
    return clv_box_of_triangle(corners);
}

/* Keeps the old hierarchy where memory runs out. */
static bool rebuild(clv_trimesh *mesh) {
    clv_arena scratch = {0};
    clv_bvh built;
    clv_bvh_node *nodes = NULL;
    if (clv_bvh_build(&scratch, NULL, mesh->info.triangle_count, triangle_box, mesh, false, &built))
        nodes = malloc(built.count * sizeof *nodes);
    if (nodes) {
        free(mesh->bvh.at);
        mesh->bvh = built;
        mesh->bvh.at = memcpy(nodes, built.at, built.count * sizeof *nodes);
        mesh->fresh_cost = clv_bvh_refit(&mesh->bvh, triangle_box, mesh);
    }
    clv_arena_free(&scratch);
    return nodes != NULL;
}

bool clv_trimesh_bounds_with(const clv_trimesh *mesh, const clv_vec3 *vertices, clv_box *bounds,
                             clv_error *error) {
    if (!vertices) return CLV_BAD_INPUT(error, NULL, 0, "the mesh has no vertices");
    *bounds = clv_no_box();
    for (size_t i = 0; i < 3 * (size_t)mesh->info.triangle_count; i++) {
        const clv_vec3 vertex = vertices[mesh->indices[i]];
        if (!clv_is_finite(vertex))
            return CLV_BAD_INPUT(error, NULL, 0, "vertex %u of the mesh is not finite", mesh->indices[i]);
        clv_box_join(bounds, (clv_box){vertex, vertex});
    }
    return true;
}

static bool copy_indices(clv_trimesh *mesh, const clv_trimesh_source *source, clv_error *error) {
    for (size_t i = 0; i < 3 * (size_t)source->triangle_count; i++) {
        mesh->indices[i] = source->indices ? source->indices[i] : (uint32_t)i;
        if (mesh->indices[i] >= source->vertex_count)
            return CLV_BAD_INPUT(error, NULL, 0,
                                 "triangle %zu of the mesh uses vertex %u, but there are only %u", i / 3,
                                 mesh->indices[i], source->vertex_count);
    }
    return true;
}

static bool fill(clv_trimesh *mesh, const clv_trimesh_source *source, clv_error *error) {
    if (!mesh) return CLV_OUT_OF_MEMORY(error, NULL);
    *mesh = (clv_trimesh){
        .vertices = (clv_vec3 *)(mesh + 1),
        .info = {.vertex_count = source->vertex_count, .triangle_count = source->triangle_count},
        .solid = source->solid};
    mesh->indices = (uint32_t *)(mesh->vertices + source->vertex_count);
    if (!copy_indices(mesh, source, error) ||
        !clv_trimesh_bounds_with(mesh, source->vertices, &mesh->info.bounds, error))
        return false;
    memcpy(mesh->vertices, source->vertices, source->vertex_count * sizeof *mesh->vertices);
    return rebuild(mesh) || CLV_OUT_OF_MEMORY(error, NULL);
}

clv_trimesh *clv_trimesh_create(const clv_trimesh_source *source, clv_error *error) {
    if (!source->triangle_count || source->triangle_count > INT32_MAX / 3) {
        clv_set_error(error, CLV_ERROR_INPUT, NULL, 0, "a mesh takes 1 to %d triangles, not %u",
                      INT32_MAX / 3, source->triangle_count);
        return NULL;
    }
    clv_trimesh *mesh = malloc(sizeof *mesh + source->vertex_count * sizeof *mesh->vertices +
                               3 * sizeof *mesh->indices * source->triangle_count);
    if (fill(mesh, source, error)) return mesh;
    clv_trimesh_free(mesh);
    return NULL;
}

void clv_trimesh_free(clv_trimesh *mesh) {
    if (mesh) free(mesh->bvh.at);
    free(mesh);
}

bool clv_trimesh_deform(clv_trimesh *mesh, const clv_vec3 *vertices, clv_error *error) {
    clv_box bounds;
    if (!clv_trimesh_bounds_with(mesh, vertices, &bounds, error)) return false;
    mesh->info.bounds = bounds;
    memcpy(mesh->vertices, vertices, mesh->info.vertex_count * sizeof *vertices);
    if (clv_bvh_refit(&mesh->bvh, triangle_box, mesh) > REBUILD_COST_RATIO * mesh->fresh_cost)
        mesh->info.rebuilds += rebuild(mesh);
    return true;
}

clv_trimesh_info clv_trimesh_describe(const clv_trimesh *mesh) {
    return mesh->info;
}
