#include "collide/convex/triangle.h"

#include <float.h>

static double squared(clv_vec v) {
    return clv_dot(v, v);
}

clv_vec clv_tri_normal(const clv_tri *triangle) {
    const clv_vec a = clv_tri_edge(triangle, 0), b = clv_tri_edge(triangle, 1), normal = clv_cross(a, b);
    return squared(normal) > DBL_EPSILON * squared(a) * squared(b) ? normal : clv_xyz(0, 0, 0);
}

bool clv_tri_covers(const clv_tri *triangle, clv_vec normal, clv_vec point, double margin) {
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec outward = clv_cross(clv_tri_edge(triangle, i), normal);
        const double height = clv_dot(outward, clv_sub(point, triangle->at[i]));
        if (height > 0 && height * height > margin * margin * squared(outward)) return false;
    }
    return squared(normal) > 0;
}

double clv_tri_crossing(const clv_tri *triangle, clv_vec normal, clv_vec from, clv_vec to) {
    const double first = clv_dot(normal, clv_sub(from, triangle->at[0]));
    const double last = clv_dot(normal, clv_sub(to, triangle->at[0]));
    if ((first < 0) == (last < 0)) return -1;
    const double at = first / (first - last);
    return clv_tri_covers(triangle, normal, clv_lerp(from, to, at), 0) ? at : -1;
}

clv_vec clv_segment_nearest(clv_vec from, clv_vec to, clv_vec point) {
    const clv_vec along = clv_sub(to, from);
    if (squared(along) == 0) return from;
    return clv_along(from, along, clv_clamp(clv_dot(clv_sub(point, from), along) / squared(along), 0, 1));
}

static clv_vec foot_on(const clv_tri *triangle, clv_vec normal, clv_vec point) {
    return clv_along(point, normal, -clv_dot(normal, clv_sub(point, triangle->at[0])) / squared(normal));
}

clv_vec clv_tri_nearest(const clv_tri *triangle, clv_vec point) {
    const clv_vec normal = clv_tri_normal(triangle);
    if (clv_tri_covers(triangle, normal, point, 0)) return foot_on(triangle, normal, point);
    clv_vec nearest = triangle->at[0];
    for (uint32_t i = 0; i < 3; i++) {
        const clv_vec on_edge = clv_segment_nearest(triangle->at[i], triangle->at[(i + 1) % 3], point);
        if (squared(clv_sub(on_edge, point)) < squared(clv_sub(nearest, point))) nearest = on_edge;
    }
    return nearest;
}

typedef struct {
    double squared;
    clv_vec points[2];
} closest;

static void offer(closest *best, clv_vec a, clv_vec b) {
    if (squared(clv_sub(a, b)) < best->squared) *best = (closest){squared(clv_sub(a, b)), {a, b}};
}

/* From where the lines come nearest, held to the first edge, over to the second and back. */
static void offer_edges(closest *best, clv_vec a, clv_vec a_end, clv_vec b, clv_vec b_end) {
    const clv_vec u = clv_sub(a_end, a), v = clv_sub(b_end, b), across = clv_cross(u, v);
    const double at =
        squared(across) > 0 ? clv_dot(clv_cross(clv_sub(b, a), v), across) / squared(across) : 0;
    const clv_vec on_b = clv_segment_nearest(b, b_end, clv_along(a, u, clv_clamp(at, 0, 1)));
    offer(best, clv_segment_nearest(a, a_end, on_b), on_b);
}

static bool is_beyond(const clv_tri *triangle, clv_vec normal, const clv_tri *other, double limit) {
    const clv_interval heights =
        clv_heights(&(clv_plane){normal, clv_dot(normal, triangle->at[0])}, other->at, 3);
    const double gap = clv_max(heights.low, -heights.high);
    return gap > 0 && gap > (limit + CLV_ROUNDING) * clv_length(normal);
}

/* Either an edge of one passes through the other, or the nearest points are a corner over a face, or
 * they are on two edges. */
double clv_tri_distance(const clv_tri *a, const clv_tri *b, double limit, clv_vec nearest[2]) {
    const clv_tri *const both[2] = {a, b};
    const clv_vec normals[2] = {clv_tri_normal(a), clv_tri_normal(b)};
    if (is_beyond(a, normals[0], b, limit) || is_beyond(b, normals[1], a, limit)) return INFINITY;
    closest best = {.squared = INFINITY};
    for (uint32_t i = 0; i < 6; i++) {
        const uint32_t face = i / 3;
        const clv_vec from = both[!face]->at[i % 3], to = both[!face]->at[(i + 1) % 3];
        const double crossing = clv_tri_crossing(both[face], normals[face], from, to);
        if (crossing >= 0) {
            nearest[0] = nearest[1] = clv_lerp(from, to, crossing);
            return 0;
        }
        if (!clv_tri_covers(both[face], normals[face], from, 0)) continue;
        const clv_vec foot = foot_on(both[face], normals[face], from);
        offer(&best, face ? from : foot, face ? foot : from);
    }
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t j = 0; j < 3; j++)
            offer_edges(&best, a->at[i], a->at[(i + 1) % 3], b->at[j], b->at[(j + 1) % 3]);
    nearest[0] = best.points[0];
    nearest[1] = best.points[1];
    return best.squared > CLV_ROUNDING * CLV_ROUNDING ? sqrt(best.squared) : 0;
}
