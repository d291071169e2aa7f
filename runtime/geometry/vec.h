/* Points, planes and bounds in double precision. */
#ifndef CLV_GEOMETRY_VEC_H
#define CLV_GEOMETRY_VEC_H

#include "geometry/elementary.h"
#include "geometry/tolerance.h"

#include <cleave/types.h>

#include <math.h>

typedef union {
    struct {
        double x, y, z;
    };
    double at[3];
} clv_vec;

/* The front is where dot(normal, p) > dist. A brush lies behind its planes. */
typedef struct {
    clv_vec normal;
    double dist;
} clv_plane;

typedef struct {
    clv_vec min, max;
} clv_bounds;

/* Unlike fmin and fmax, these need no library call. */
static inline double clv_min(double a, double b) {
    return a < b ? a : b;
}

static inline double clv_max(double a, double b) {
    return a > b ? a : b;
}

/* A value that is not a number becomes `low`. */
static inline double clv_clamp(double value, double low, double high) {
    return clv_min(clv_max(value, low), high);
}

/* Rounds with no library call: the sum has no bits left for a fraction. For values under 2^51. */
static inline double clv_nearest_whole(double a) {
    return a + 0x1.8p52 - 0x1.8p52;
}

static inline clv_vec clv_xyz(double x, double y, double z) {
    return (clv_vec){{x, y, z}};
}

static inline clv_vec clv_axis(uint32_t axis) {
    return clv_xyz(axis == 0, axis == 1, axis == 2);
}

/* From floats to doubles; clv_narrow is the reverse. */
static inline clv_vec clv_widen(clv_vec3 v) {
    return clv_xyz(v.x, v.y, v.z);
}

/* Adding zero turns -0 into 0, so that equal values have equal bytes. */
static inline clv_vec3 clv_narrow(clv_vec v) {
    return (clv_vec3){(float)v.x + 0.0f, (float)v.y + 0.0f, (float)v.z + 0.0f};
}

static inline bool clv_is_finite(clv_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline clv_vec clv_add(clv_vec a, clv_vec b) {
    return clv_xyz(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline clv_vec clv_sub(clv_vec a, clv_vec b) {
    return clv_xyz(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline clv_vec clv_scale(clv_vec a, double k) {
    return clv_xyz(k * a.x, k * a.y, k * a.z);
}

/* a + k * b */
static inline clv_vec clv_along(clv_vec a, clv_vec b, double k) {
    return clv_add(a, clv_scale(b, k));
}

/* The point a fraction of the way from `a` to `b`. */
static inline clv_vec clv_lerp(clv_vec a, clv_vec b, double fraction) {
    return clv_along(a, clv_sub(b, a), fraction);
}

static inline clv_vec clv_abs(clv_vec a) {
    return clv_xyz(fabs(a.x), fabs(a.y), fabs(a.z));
}

static inline double clv_dot(clv_vec a, clv_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline clv_vec clv_cross(clv_vec a, clv_vec b) {
    return clv_xyz(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double clv_length(clv_vec a) {
    return sqrt(clv_dot(a, a));
}

static inline double clv_distance(clv_vec a, clv_vec b) {
    return clv_length(clv_sub(a, b));
}

/* The zero vector stays zero. */
static inline clv_vec clv_unit(clv_vec a) {
    const double length = clv_length(a);
    return length > 0 ? clv_xyz(a.x / length, a.y / length, a.z / length) : a;
}

/* True where no coordinate differs by more than `tolerance`. */
static inline bool clv_near(clv_vec a, clv_vec b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance && fabs(a.z - b.z) <= tolerance;
}

/* Whether `middle` is no real corner, but a vertex that a neighbour put on an edge. A fan of triangles
 * from the vertex before or after it has one with no area, and a rasterizer shows a crack there. */
static inline bool clv_is_straight(clv_vec3 before, clv_vec3 middle, clv_vec3 after) {
    const clv_vec edge = clv_sub(clv_widen(after), clv_widen(before)),
                  turn = clv_cross(edge, clv_sub(clv_widen(middle), clv_widen(before)));
    return clv_dot(turn, turn) <= CLV_WELD * CLV_WELD * clv_dot(edge, edge);
}

/* The axis of the largest component; the first of equals. */
static inline uint32_t clv_major_axis(clv_vec a) {
    const clv_vec size = clv_abs(a);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

static inline bool clv_is_axial(clv_vec normal) {
    return (normal.x != 0) + (normal.y != 0) + (normal.z != 0) == 1;
}

/* In degrees: anticlockwise from X, and up from the horizon. */
static inline double clv_heading_of(clv_vec way) {
    return clv_atan2(way.y, way.x) * 180 / M_PI;
}

static inline double clv_elevation_of(clv_vec way) {
    return clv_atan2(way.z, sqrt(way.x * way.x + way.y * way.y)) * 180 / M_PI;
}

/* Anticlockwise about an axis. */
static inline clv_vec clv_turned_about(clv_vec v, uint32_t axis, double degrees) {
    const uint32_t a = (axis + 1) % 3, b = (axis + 2) % 3;
    const clv_sincos turn = clv_sincos_of(degrees);
    clv_vec result = v;
    result.at[a] = turn.cosine * v.at[a] - turn.sine * v.at[b];
    result.at[b] = turn.sine * v.at[a] + turn.cosine * v.at[b];
    return result;
}

/* Where three planes meet. Not finite where their normals span no volume, or less than `least`. */
static inline clv_vec clv_meeting_point(clv_plane a, clv_plane b, clv_plane c, double least) {
    const clv_vec bc = clv_cross(b.normal, c.normal);
    const double volume = clv_dot(a.normal, bc);
    if (volume == 0 || fabs(volume) < least) return clv_xyz(INFINITY, 0, 0);
    const clv_vec sum = clv_along(clv_scale(bc, a.dist), clv_cross(c.normal, a.normal), b.dist);
    return clv_scale(clv_along(sum, clv_cross(a.normal, b.normal), c.dist), 1 / volume);
}

/* The signed distance from a plane with a unit normal. */
static inline double clv_height(const clv_plane *plane, clv_vec point) {
    return clv_dot(plane->normal, point) - plane->dist;
}

static inline clv_plane clv_flip(clv_plane plane) {
    return (clv_plane){clv_scale(plane.normal, -1), -plane.dist};
}

static inline bool clv_same_plane(const clv_plane *a, const clv_plane *b) {
    return fabs(a->dist - b->dist) <= CLV_SAME_PLANE && clv_near(a->normal, b->normal, CLV_SAME_NORMAL);
}

static inline clv_bounds clv_no_bounds(void) {
    return (clv_bounds){clv_xyz(INFINITY, INFINITY, INFINITY), clv_xyz(-INFINITY, -INFINITY, -INFINITY)};
}

static inline bool clv_bounds_empty(const clv_bounds *bounds) {
    return bounds->min.x > bounds->max.x;
}

static inline void clv_bounds_join(clv_bounds *bounds, clv_bounds other) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        bounds->min.at[axis] = clv_min(bounds->min.at[axis], other.min.at[axis]);
        bounds->max.at[axis] = clv_max(bounds->max.at[axis], other.max.at[axis]);
    }
}

static inline void clv_bounds_add(clv_bounds *bounds, clv_vec point) {
    clv_bounds_join(bounds, (clv_bounds){point, point});
}

static inline clv_bounds clv_bounds_of(const clv_vec *points, uint32_t count) {
    clv_bounds bounds = clv_no_bounds();
    for (uint32_t i = 0; i < count; i++) clv_bounds_add(&bounds, points[i]);
    return bounds;
}

static inline clv_bounds clv_bounds_padded(clv_bounds bounds, double margin) {
    const clv_vec pad = clv_xyz(margin, margin, margin);
    return (clv_bounds){clv_sub(bounds.min, pad), clv_add(bounds.max, pad)};
}

static inline clv_bounds clv_bounds_moved(clv_bounds bounds, clv_vec by) {
    return (clv_bounds){clv_add(bounds.min, by), clv_add(bounds.max, by)};
}

/* Touching counts. */
static inline bool clv_bounds_meet(const clv_bounds *a, const clv_bounds *b) {
    return a->min.x <= b->max.x && a->max.x >= b->min.x && a->min.y <= b->max.y && a->max.y >= b->min.y &&
           a->min.z <= b->max.z && a->max.z >= b->min.z;
}

static inline clv_vec clv_bounds_centre(const clv_bounds *bounds) {
    return clv_scale(clv_add(bounds->min, bounds->max), 0.5);
}

static inline clv_vec clv_bounds_size(const clv_bounds *bounds) {
    return clv_sub(bounds->max, bounds->min);
}

/* Finite, and not inside out. */
static inline bool clv_box_is_valid(clv_box box) {
    return clv_is_finite(box.min) && clv_is_finite(box.max) && box.min.x <= box.max.x &&
           box.min.y <= box.max.y && box.min.z <= box.max.z;
}

static inline clv_bounds clv_widen_box(clv_box box) {
    return (clv_bounds){clv_widen(box.min), clv_widen(box.max)};
}

/* Empty bounds become a point at the origin. */
static inline clv_box clv_narrow_bounds(clv_bounds bounds) {
    return clv_bounds_empty(&bounds) ? (clv_box){0}
                                     : (clv_box){clv_narrow(bounds.min), clv_narrow(bounds.max)};
}

/* The least float that is not below a value. */
static inline float clv_round_up(double value) {
    const float near = (float)value;
    return near < value ? nextafterf(near, INFINITY) : near;
}

/* The least box that holds the bounds. */
static inline clv_box clv_narrow_outward(clv_bounds bounds) {
    return (clv_box){
        {-clv_round_up(-bounds.min.x), -clv_round_up(-bounds.min.y), -clv_round_up(-bounds.min.z)},
        {clv_round_up(bounds.max.x), clv_round_up(bounds.max.y), clv_round_up(bounds.max.z)}};
}

typedef struct {
    double low, high;
} clv_interval;

/* The least and the greatest height of a box over a plane. */
static inline clv_interval clv_bounds_heights(const clv_bounds *bounds, const clv_plane *plane) {
    const double middle = clv_height(plane, clv_bounds_centre(bounds));
    const double reach = clv_dot(clv_abs(plane->normal), clv_bounds_size(bounds)) / 2;
    return (clv_interval){middle - reach, middle + reach};
}

/* The same of some points. */
static inline clv_interval clv_heights(const clv_plane *plane, const clv_vec *points, uint32_t count) {
    clv_interval range = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        const double height = clv_height(plane, points[i]);
        range.low = clv_min(range.low, height);
        range.high = clv_max(range.high, height);
    }
    return range;
}

#endif
