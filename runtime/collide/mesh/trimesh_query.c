/* A point or a shape against one mesh. */
#include "collide/mesh/trimesh.h"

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
    static const clv_vec ways[3] = {{{0.8137215, 0.4419733, 0.3774913}},
                                    {{-0.5273319, 0.3119477, -0.7903271}},
                                    {{-0.2917363, -0.8761871, 0.3837197}}};
    const clv_bounds bounds = clv_widen_box(mesh->info.bounds);
    if (!clv_bounds_meet(&bounds, &(clv_bounds){point, point})) return false;
    const double length = 2 * clv_length(clv_bounds_size(&bounds));
    uint32_t votes = 0;
    for (uint32_t i = 0; i < 2 || (i == 2 && votes == 1); i++) { /* the third ray only breaks a tie */
        const clv_trace trace = clv_ray_trace(point, clv_scale(ways[i], length));
        parity ray = {mesh, point, clv_add(point, trace.motion), false};
        CLV_SEARCH(clv_bvh_sweep, &mesh->bvh, &trace, count_crossing, &ray);
        votes += ray.odd;
    }
    return votes >= 2;
}

bool clv_trimesh_contains(const clv_trimesh *mesh, clv_vec3 point) {
    return clv_is_finite(point) && clv_trimesh_encloses(mesh, clv_widen(point));
}

/* ---- the nearest point ---- */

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
    const double distance = clv_distance(nearest, search->point);
    if (distance <= search->limit)
        *search = (point_search){search->mesh, search->point, nearest, distance, triangle};
    return true;
}

static point_search nearest_to(const clv_trimesh *mesh, clv_vec point, double limit) {
    point_search search = {mesh, point, point, limit, CLV_NONE};
    CLV_SEARCH(clv_bvh_near, &mesh->bvh, (clv_bounds){point, point}, &search.limit, offer_triangle, &search);
    return search;
}

clv_closest clv_trimesh_closest_point(const clv_trimesh *mesh, clv_vec3 point, float limit) {
    if (!clv_is_finite(point) || !(limit >= 0)) return clv_nothing_near();
    const point_search found = nearest_to(mesh, clv_widen(point), limit);
    if (found.triangle == CLV_NONE) return clv_nothing_near();
    return (clv_closest){(float)found.limit, {clv_narrow(found.nearest), point}, {found.triangle, CLV_NONE}};
}

/* ---- sweeps ---- */

typedef struct {
    const clv_trimesh *mesh;
    clv_trace *trace;
    uint32_t triangle;
} mesh_sweep;

static bool meet_triangle(void *context, uint32_t triangle) {
    mesh_sweep *search = context;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    if (clv_meet_triangle(search->trace, &corners)) search->triangle = triangle;
    return !search->trace->found.start_solid;
}

/* For a shape that overlaps no triangle: whether it is inside a solid mesh. */
static bool find_buried(const clv_trimesh *mesh, clv_trace *trace) {
    const clv_vec origin = trace->shape.basis.origin;
    if (!mesh->solid || !clv_trimesh_encloses(mesh, origin)) return false;
    const point_search surface = nearest_to(mesh, origin, INFINITY);
    if (surface.limit <= trace->margins.touching) return false;
    clv_trace_enclosed(trace);
    const clv_vec way = clv_unit(clv_sub(surface.nearest, origin));
    if (trace->exits) clv_exits_add(trace->exits, way, surface.limit + clv_shape_reach(&trace->shape, way));
    return true;
}

void clv_trace_trimesh(const void *mesh, clv_trace *trace) {
    mesh_sweep search = {mesh, trace, CLV_NONE};
    CLV_SEARCH(clv_bvh_sweep, &search.mesh->bvh, trace, meet_triangle, &search);
    if ((!trace->found.start_solid && find_buried(mesh, trace)) || search.triangle == CLV_NONE) return;
    clv_clear_source(&trace->found, CLV_SOLID);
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
    if (!clv_pose_is_finite(&sweep->pose)) return clv_miss(sweep->from);
    return clv_run_sweep(sweep, trace_placed, &(placed_mesh){mesh, clv_basis_of(&sweep->pose)});
}
