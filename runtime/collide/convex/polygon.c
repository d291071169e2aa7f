/* The public helpers for planes and polygons. They allocate nothing, unlike geometry/winding.h. */
#include "geometry/vec.h"

#include <cleave/shapes.h>

static double height_over(clv_plane3 plane, clv_vec3 point) {
    return clv_dot(clv_widen(plane.normal), clv_widen(point)) - plane.dist;
}

static clv_plane_side side_of(double height, double tolerance) {
    if (height > tolerance) return CLV_IN_FRONT;
    return height < -tolerance ? CLV_BEHIND : CLV_ON_PLANE;
}

static clv_plane_side sides_of(const clv_plane *plane, clv_polygon polygon, double tolerance) {
    uint32_t sides = CLV_ON_PLANE;
    for (uint32_t i = 0; i < polygon.count; i++)
        sides |= side_of(clv_height(plane, clv_widen(polygon.points[i])), tolerance);
    return (clv_plane_side)sides;
}

clv_plane_side clv_classify_point(clv_plane3 plane, clv_vec3 point, float tolerance) {
    return side_of(height_over(plane, point), tolerance);
}

clv_plane_side clv_classify_polygon(clv_plane3 plane, clv_polygon polygon, float tolerance) {
    return sides_of(&(clv_plane){clv_widen(plane.normal), plane.dist}, polygon, tolerance);
}

static clv_plane plane_of(clv_polygon polygon) {
    clv_vec area = clv_xyz(0, 0, 0), centre = area;
    for (uint32_t i = 0; i < polygon.count; i++) {
        const clv_vec first = clv_widen(polygon.points[0]), point = clv_widen(polygon.points[i]);
        if (i)
            area = clv_add(
                area, clv_cross(clv_sub(clv_widen(polygon.points[i - 1]), first), clv_sub(point, first)));
        centre = clv_along(centre, point, 1.0 / polygon.count);
    }
    if (!isfinite(clv_length(area) + clv_length(centre))) return (clv_plane){.dist = 0};
    return (clv_plane){clv_unit(area), clv_dot(clv_unit(area), centre)};
}

clv_plane3 clv_polygon_plane(clv_polygon polygon) {
    const clv_plane plane = plane_of(polygon);
    return (clv_plane3){clv_narrow(plane.normal), (float)plane.dist};
}

/* From the front end, so that two polygons that share an edge get the same point on it. */
static clv_vec3 crossing(clv_plane3 plane, clv_vec3 front, clv_vec3 back) {
    const double over = height_over(plane, front), under = height_over(plane, back);
    return clv_narrow(clv_lerp(clv_widen(front), clv_widen(back), over / (over - under)));
}

/* Writes what is not wholly on the side `dropped`. False where the polygon crosses more than twice. */
static bool keep_part(clv_polygon polygon, clv_plane3 plane, float tolerance, clv_plane_side dropped,
                      clv_vec3 *points, uint32_t *count) {
    uint32_t crossings = 0;
    for (uint32_t i = 0; i < polygon.count; i++) {
        const clv_vec3 from = polygon.points[i], to = polygon.points[(i + 1) % polygon.count];
        const clv_plane_side here = clv_classify_point(plane, from, tolerance);
        const bool crosses = (here | clv_classify_point(plane, to, tolerance)) == CLV_SPANNING;
        crossings += crosses;
        if (crossings > 2) return false;
        if (here != dropped) points[(*count)++] = from;
        if (crosses)
            points[(*count)++] = here == CLV_IN_FRONT ? crossing(plane, from, to) : crossing(plane, to, from);
    }
    return true;
}

clv_polygon_parts clv_polygon_split(clv_polygon polygon, clv_plane3 plane, float tolerance, clv_vec3 *front,
                                    clv_vec3 *back) {
    const clv_polygon_parts none = {{front, 0}, {back, 0}};
    clv_polygon_parts parts = none;
    clv_plane_side sides = clv_classify_polygon(plane, polygon, tolerance);
    if (sides == CLV_ON_PLANE)
        sides = clv_dot(plane_of(polygon).normal, clv_widen(plane.normal)) < 0 ? CLV_BEHIND : CLV_IN_FRONT;
    if (sides & CLV_IN_FRONT && !keep_part(polygon, plane, tolerance, CLV_BEHIND, front, &parts.front.count))
        return none;
    if (sides & CLV_BEHIND && !keep_part(polygon, plane, tolerance, CLV_IN_FRONT, back, &parts.back.count))
        return none;
    return parts;
}

bool clv_polygons_convex(const clv_polygon *polygons, uint32_t count, float tolerance) {
    uint32_t sides = CLV_ON_PLANE;
    for (uint32_t i = 0; i < count && sides != CLV_SPANNING; i++) {
        const clv_plane plane = plane_of(polygons[i]);
        for (uint32_t j = 0; j < count; j++)
            if (j != i) sides |= sides_of(&plane, polygons[j], tolerance);
    }
    return sides != CLV_SPANNING;
}
