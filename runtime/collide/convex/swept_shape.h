/* A convex shape in a place: what every query moves or tests. */
#ifndef CLV_CONVEX_SWEPT_SHAPE_H
#define CLV_CONVEX_SWEPT_SHAPE_H

#include "collide/convex/convex.h"
#include "collide/convex/pose.h"

/* A sphere or a capsule where it has a radius, else the convex solid where it has one, else a box or a point.
 */
typedef struct {
    clv_basis basis; /* its origin is a point inside, and the centre of all but a solid */
    clv_vec half;    /* it lies within this of the origin, along its own axes */
    double radius;
    clv_vec arm; /* from the origin to an end of a capsule's core, along its own axes */
    const clv_convex *convex;
    clv_vec pivot; /* the origin, in the convex solid's coordinates */
} clv_swept_shape;

static inline clv_swept_shape clv_shape_of_bounds(clv_bounds bounds) {
    return (clv_swept_shape){.basis.origin = clv_bounds_centre(&bounds),
                             .half = clv_scale(clv_bounds_size(&bounds), 0.5)};
}

/* With no arm it is a sphere. */
static inline clv_swept_shape clv_shape_of_capsule(clv_vec centre, clv_vec arm, double radius) {
    return (clv_swept_shape){.basis.origin = centre,
                             .half = clv_add(clv_abs(arm), clv_xyz(radius, radius, radius)),
                             .radius = radius,
                             .arm = arm};
}

/* Its `convex` points into the same block of memory. */
struct clv_convex_hull {
    clv_swept_shape shape;
    clv_convex convex;
};

/* A copy of a solid. NULL where memory runs out. */
clv_convex_hull *clv_convex_hull_of(const clv_convex *convex);

clv_swept_shape clv_shape_of_convex(const clv_convex *convex);

/* False where the volume is invalid. Only a k-DOP uses the store. */
bool clv_shape_of_volume(const clv_volume *volume, clv_convex_store *store, clv_swept_shape *shape);

/* Whether it is a box along the axes, or a point. */
static inline bool clv_shape_is_aligned(const clv_swept_shape *shape) {
    return !shape->basis.turned && shape->radius == 0 && !shape->convex;
}

static inline bool clv_shape_is_point(const clv_swept_shape *shape, double tolerance) {
    return shape->half.x + shape->half.y + shape->half.z <= tolerance;
}

/* What a triangle of a level is to this shape: CLV_EMPTY where it is there for other shapes. */
static inline uint32_t clv_triangle_contents(const clv_collision *collision, uint32_t triangle,
                                             const clv_swept_shape *shape) {
    if (!collision->triangle_traits.count) return CLV_SOLID;
    const clv_triangle_traits *traits = &collision->triangle_traits.at[triangle];
    const bool is_box = shape->radius == 0 && !shape->convex && !clv_shape_is_point(shape, CLV_TOUCHING);
    return traits->stops & (is_box ? CLV_STOPS_BOXES : CLV_STOPS_OTHER_SHAPES) ? traits->contents : CLV_EMPTY;
}

/* A capsule's arm, in the coordinates around it. */
static inline clv_vec clv_shape_arm(const clv_swept_shape *shape) {
    return clv_direction_out(&shape->basis, shape->arm);
}

/* How far it extends from its origin against a unit vector. */
static inline double clv_shape_reach(const clv_swept_shape *shape, clv_vec normal) {
    const clv_vec local = clv_direction_in(&shape->basis, normal);
    if (shape->radius > 0) return shape->radius + fabs(clv_dot(local, shape->arm));
    if (!shape->convex) return clv_dot(clv_abs(local), shape->half);
    return clv_convex_extent(shape->convex, clv_scale(local, -1)) + clv_dot(local, shape->pivot);
}

/* Half the size of bounds about its origin that hold it. */
static inline clv_vec clv_shape_span(const clv_swept_shape *shape) {
    if (!shape->basis.turned) return shape->half;
    if (shape->radius > 0)
        return clv_shape_of_capsule(shape->pivot, clv_shape_arm(shape), shape->radius).half;
    const clv_vec *axes = shape->basis.axes, half = shape->half;
    return clv_along(clv_along(clv_scale(clv_abs(axes[0]), half.x), clv_abs(axes[1]), half.y),
                     clv_abs(axes[2]), half.z);
}

/* Unless it is round: its solid, and that solid's coordinates. */
const clv_convex *clv_shape_solid(const clv_swept_shape *shape, clv_convex_store *store);
clv_basis clv_shape_solid_basis(const clv_swept_shape *shape);

#endif
