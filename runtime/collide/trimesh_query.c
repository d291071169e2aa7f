#include "collide/trimesh.h"

/* ---- inside or out ---- */

typedef struct {
    const clv_trimesh *mesh;
    clv_vec from, to;
    bool odd;
} parity;

static bool count_crossing(void *context, uint32_t triangle) {
    parity *ray = context;
    const clv_tri corners = clv_trimesh_tri(ray->mesh, triangle);
    ray->odd ^= clv_tri_crossing(&corners, clv_tri_normal(&corners), ray->from, ray->to) >= 0;
    return true;
}

bool clv_trimesh_encloses(const clv_trimesh *mesh, clv_vec point) {
    /* Far from each other, and from any direction that a model's edges are likely to have. */
    static const double ways[3][3] = {{0.8137215, 0.4419733, 0.3774913},
                                      {-0.5273319, 0.3119477, -0.7903271},
                                      {-0.2917363, -0.8761871, 0.3837197}};
    const clv_bounds bounds = clv_widen_box(mesh->info.bounds);
    if (!clv_bounds_meet(&bounds, &(clv_bounds){point, point})) return false;
    const double length = 2 * clv_length(clv_bounds_size(&bounds));
    uint32_t votes = 0;
    for (uint32_t i = 0; i < 3 && (i < 2 || votes == 1); i++) {
        const clv_trace trace = {.probe.basis.origin = point,
                                 .motion = clv_scale(clv_xyz(ways[i][0], ways[i][1], ways[i][2]), length),
                                 .found.contact = CLV_NO_CONTACT};
        parity ray = {mesh, point, clv_add(point, trace.motion), false};
        CLV_SEARCH(clv_bvh_sweep)(&mesh->bvh, &trace, count_crossing, &ray);
        votes += ray.odd;
    }
    return votes >= 2;
}

bool clv_trimesh_contains(const clv_trimesh *mesh, clv_vec3 point) {
    return clv_is_finite(point) && clv_trimesh_encloses(mesh, clv_widen(point));
}

/* ---- the nearest point ---- */

static clv_closest nothing_near(void) {
    return (clv_closest){.distance = INFINITY, .triangles = {CLV_NONE, CLV_NONE}};
}

typedef struct {
    const clv_trimesh *mesh;
    clv_vec point, nearest;
    double limit;
    uint32_t triangle;
} point_search;

static bool offer_triangle(void *context, uint32_t triangle) {
    point_search *search = context;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    const clv_vec nearest = clv_tri_nearest(&corners, search->point);
    const double distance = clv_length(clv_sub(nearest, search->point));
    if (distance <= search->limit)
        *search = (point_search){search->mesh, search->point, nearest, distance, triangle};
    return true;
}

static point_search nearest_to(const clv_trimesh *mesh, clv_vec point, double limit) {
    point_search search = {mesh, point, point, limit, CLV_NONE};
    CLV_SEARCH(clv_bvh_near)(&mesh->bvh, (clv_bounds){point, point}, &search.limit, offer_triangle, &search);
    return search;
}

clv_closest clv_trimesh_closest_point(const clv_trimesh *mesh, clv_vec3 point, float limit) {
    if (!clv_is_finite(point) || !(limit >= 0)) return nothing_near();
    const point_search found = nearest_to(mesh, clv_widen(point), limit);
    if (found.triangle == CLV_NONE) return nothing_near();
    return (clv_closest){(float)found.limit, {clv_narrow(found.nearest), point}, {found.triangle, CLV_NONE}};
}

/* ---- sweeps ---- */

typedef struct {
    const clv_trimesh *mesh;
    clv_trace *trace;
    uint32_t triangle;
} sweep_search;

static bool meet_triangle(void *context, uint32_t triangle) {
    sweep_search *search = context;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    if (clv_meet_triangle(search->trace, &corners)) search->triangle = triangle;
    return !search->trace->found.start_solid;
}

/* For a probe that overlaps no triangle: whether it is inside a solid mesh. */
static bool find_buried(const clv_trimesh *mesh, clv_trace *trace) {
    const clv_vec origin = trace->probe.basis.origin;
    if (!mesh->solid || !clv_trimesh_encloses(mesh, origin)) return false;
    const point_search surface = nearest_to(mesh, origin, INFINITY);
    if (surface.limit <= trace->margins.touching) return false;
    clv_trace_enclosed(trace);
    const clv_vec way = clv_unit(clv_sub(surface.nearest, origin));
    if (trace->exits) clv_exits_add(trace->exits, way, surface.limit + clv_probe_reach(&trace->probe, way));
    return true;
}

void clv_trace_trimesh(const void *mesh, clv_trace *trace) {
    sweep_search search = {mesh, trace, CLV_NONE};
    CLV_SEARCH(clv_bvh_sweep)(&search.mesh->bvh, trace, meet_triangle, &search);
    if ((!trace->found.start_solid && find_buried(mesh, trace)) || search.triangle == CLV_NONE) return;
    clv_finding_forget(&trace->found, CLV_SOLID);
    trace->found.triangle = search.triangle;
    if (trace->found.start_solid) return;
    clv_vec3 corners[3];
    clv_trimesh_corners(mesh, search.triangle, corners);
    clv_find_point_on_triangle(trace, corners);
}

typedef struct {
    const clv_trimesh *mesh;
    clv_basis basis;
} placed_mesh;

static void trace_placed(const void *scene, clv_trace *trace) {
    const placed_mesh *placed = scene;
    if (trace->mask & CLV_SOLID) clv_trace_within(trace, &placed->basis, clv_trace_trimesh, placed->mesh);
}

clv_hit clv_trimesh_sweep(const clv_trimesh *mesh, const clv_sweep *sweep) {
    if (!clv_pose_is_finite(&sweep->pose)) return clv_refusal(sweep->from);
    return clv_run_sweep(sweep, trace_placed, &(placed_mesh){mesh, clv_basis_of(&sweep->pose)});
}

/* ---- two meshes: each triangle of the smaller that is near the larger looks for its neighbours there ----
 */

typedef struct {
    const clv_trimesh *small, *large;
    clv_basis small_in_large, large_in_world;
    uint32_t small_side; /* its place in an answer */
    double limit;
    bool (*visit)(void *context, const clv_closest *pair); /* NULL keeps the closest */
    void *context;
    clv_closest closest;
    bool done;

    uint32_t triangle;
    clv_tri corners;
} pair_search;

static bool measure_pair(void *context, uint32_t triangle) {
    pair_search *search = context;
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
    pair_search *search = context;
    search->triangle = triangle;
    search->corners = clv_trimesh_tri(search->small, triangle);
    for (uint32_t i = 0; i < 3; i++)
        search->corners.at[i] = clv_point_out(&search->small_in_large, search->corners.at[i]);
    CLV_SEARCH(clv_bvh_near)
    (&search->large->bvh, clv_bounds_of(search->corners.at, 3), &search->limit, measure_pair, search);
    return !search->done;
}

static clv_closest search_pairs(clv_posed_trimesh a, clv_posed_trimesh b, pair_search search) {
    if (!a.mesh || !b.mesh || !clv_pose_is_finite(&a.pose) || !clv_pose_is_finite(&b.pose) ||
        !(search.limit >= 0))
        return nothing_near();
    search.small_side = b.mesh->info.triangle_count < a.mesh->info.triangle_count;
    const clv_posed_trimesh *small = search.small_side ? &b : &a, *large = search.small_side ? &a : &b;
    const clv_basis small_in_world = clv_basis_of(&small->pose);
    search.small = small->mesh;
    search.large = large->mesh;
    search.large_in_world = clv_basis_of(&large->pose);
    search.small_in_large = clv_basis_in(&search.large_in_world, &small_in_world);
    search.closest = nothing_near();
    const clv_basis large_in_small = clv_basis_in(&small_in_world, &search.large_in_world);
    const clv_bounds reach = clv_bounds_out(&large_in_small, clv_widen_box(search.large->info.bounds));
    CLV_SEARCH(clv_bvh_near)(&search.small->bvh, reach, &search.limit, look_for_neighbours, &search);
    return search.closest;
}

clv_closest clv_trimesh_closest(clv_posed_trimesh a, clv_posed_trimesh b, float limit) {
    return search_pairs(a, b, (pair_search){.limit = limit});
}

void clv_trimesh_near_triangles(clv_posed_trimesh a, clv_posed_trimesh b, float margin,
                                bool (*visit)(void *context, const clv_closest *pair), void *context) {
    search_pairs(a, b, (pair_search){.limit = margin, .visit = visit, .context = context});
}

clv_closest clv_triangle_closest(const clv_vec3 a[3], const clv_vec3 b[3]) {
    for (uint32_t i = 0; i < 3; i++)
        if (!clv_is_finite(a[i]) || !clv_is_finite(b[i])) return nothing_near();
    const clv_tri first = clv_tri_of(a), second = clv_tri_of(b);
    clv_vec points[2];
    const double distance = clv_tri_distance(&first, &second, INFINITY, points);
    return (clv_closest){(float)distance, {clv_narrow(points[0]), clv_narrow(points[1])}, {0, 0}};
}
