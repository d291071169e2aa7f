#include "clash/interior.h"

typedef struct {
    const clv_trimesh *mesh;
    clv_vec point;
    double least;
    clv_wall found;
} surface_search;

static bool offer_near(void *user, uint32_t triangle) {
    surface_search *search = user;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    const double distance = clv_distance(clv_tri_nearest(&corners, search->point), search->point);
    if (distance < search->found.at) search->found = (clv_wall){distance, corners};
    return search->found.at >= search->least;
}

clv_wall clv_nearest_wall(const clv_interior *interior, clv_vec point, double least, double limit) {
    surface_search search = {.point = point, .least = least, .found.at = limit};
    for (uint32_t i = 0; i < 2 && interior->solids[i] && search.found.at >= least; i++) {
        search.mesh = interior->solids[i];
        CLV_SEARCH(clv_bvh_near, &search.mesh->bvh, (clv_bounds){point, point}, &search.found.at, offer_near,
                   &search);
    }
    return search.found;
}

typedef struct {
    const clv_trimesh *mesh;
    clv_vec from, to;
    clv_trace trace;
    clv_wall found;
} crossing_search;

static bool offer_crossing(void *user, uint32_t triangle) {
    crossing_search *search = user;
    const clv_tri corners = clv_trimesh_tri(search->mesh, triangle);
    const double at = clv_tri_crossing(&corners, clv_tri_normal(&corners), search->from, search->to);
    if (at < 0 || at >= search->found.at) return true;
    search->found = (clv_wall){at, corners};
    search->trace.found.contact = at;
    return true;
}

clv_wall clv_first_wall(const clv_interior *interior, clv_vec from, clv_vec to) {
    crossing_search search = {
        .from = from, .to = to, .trace = clv_ray_trace(from, clv_sub(to, from)), .found.at = 1};
    for (uint32_t i = 0; i < 2 && interior->solids[i]; i++) {
        search.mesh = interior->solids[i];
        CLV_SEARCH(clv_bvh_sweep, &search.mesh->bvh, &search.trace, offer_crossing, &search);
    }
    return search.found;
}

bool clv_interior_holds(const clv_interior *interior, clv_vec point) {
    return clv_trimesh_encloses(interior->solids[0], point) &&
           (!interior->solids[1] || clv_trimesh_encloses(interior->solids[1], point));
}
