/* The nearest points of two meshes. Each triangle of the smaller that is near the larger looks for its
 * neighbours there. */
#include "collide/mesh/trimesh.h"

typedef struct {
    const clv_trimesh *small, *large;
    clv_basis small_in_large, large_in_world;
    uint32_t small_side; /* its place in an answer */
    double limit;
    bool (*visit)(void *context, const clv_closest *pair); /* NULL keeps the closest */
    void *context;
    clv_closest closest;
    bool done;

    uint32_t triangle; /* of the smaller, that is looking */
    clv_tri corners;   /* its own, in the larger's coordinates */
} mesh_pair_search;

static bool measure_pair(void *context, uint32_t triangle) {
    mesh_pair_search *search = context;
    const clv_tri corners = clv_trimesh_tri(search->large, triangle);
    clv_vec points[2];
    const double distance = clv_tri_distance(&search->corners, &corners, search->limit, points);
    if (!(distance <= search->limit)) return true;
    search->closest.distance = (float)distance;
    for (uint32_t i = 0; i < 2; i++) {
        search->closest.points[i ^ search->small_side] =
            clv_narrow(clv_point_out(&search->large_in_world, points[i]));
        search->closest.triangles[i ^ search->small_side] = i ? triangle : search->triangle;
    }
    if (!search->visit) search->limit = distance;
    search->done = search->visit ? !search->visit(search->context, &search->closest) : distance == 0;
    return !search->done;
}

static bool look_for_neighbours(void *context, uint32_t triangle) {
    mesh_pair_search *search = context;
    search->triangle = triangle;
    search->corners = clv_trimesh_tri(search->small, triangle);
    for (uint32_t i = 0; i < 3; i++)
        search->corners.at[i] = clv_point_out(&search->small_in_large, search->corners.at[i]);
    CLV_SEARCH(clv_bvh_near, &search->large->bvh, clv_bounds_of(search->corners.at, 3), &search->limit,
               measure_pair, search);
    return !search->done;
}

static clv_closest search_pairs(clv_posed_trimesh a, clv_posed_trimesh b, mesh_pair_search search) {
    if (!a.mesh || !b.mesh || !clv_pose_is_finite(&a.pose) || !clv_pose_is_finite(&b.pose) ||
        !(search.limit >= 0))
        return clv_nothing_near();
    search.small_side = b.mesh->info.triangle_count < a.mesh->info.triangle_count;
    const clv_posed_trimesh *small = search.small_side ? &b : &a, *large = search.small_side ? &a : &b;
    const clv_basis small_in_world = clv_basis_of(&small->pose);
    search.small = small->mesh;
    search.large = large->mesh;
    search.large_in_world = clv_basis_of(&large->pose);
    search.small_in_large = clv_basis_in(&search.large_in_world, &small_in_world);
    search.closest = clv_nothing_near();
    const clv_basis large_in_small = clv_basis_in(&small_in_world, &search.large_in_world);
    const clv_bounds reach = clv_bounds_out(&large_in_small, clv_widen_box(search.large->info.bounds));
    CLV_SEARCH(clv_bvh_near, &search.small->bvh, reach, &search.limit, look_for_neighbours, &search);
    return search.closest;
}

clv_closest clv_trimesh_closest(clv_posed_trimesh a, clv_posed_trimesh b, float limit) {
    return search_pairs(a, b, (mesh_pair_search){.limit = limit});
}

void clv_trimesh_near_triangles(clv_posed_trimesh a, clv_posed_trimesh b, float margin,
                                bool (*visit)(void *context, const clv_closest *pair), void *context) {
    search_pairs(a, b, (mesh_pair_search){.limit = margin, .visit = visit, .context = context});
}

clv_closest clv_triangle_closest(const clv_vec3 a[3], const clv_vec3 b[3]) {
    for (uint32_t i = 0; i < 3; i++)
        if (!clv_is_finite(a[i]) || !clv_is_finite(b[i])) return clv_nothing_near();
    const clv_tri first = clv_tri_of(a), second = clv_tri_of(b);
    clv_vec points[2];
    const double distance = clv_tri_distance(&first, &second, INFINITY, points);
    return (clv_closest){(float)distance, {clv_narrow(points[0]), clv_narrow(points[1])}, {0, 0}};
}
