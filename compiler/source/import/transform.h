/* Where a node of a mesh file puts what it holds. It may stretch, shear and mirror. */
#ifndef CLV_IMPORT_TRANSFORM_H
#define CLV_IMPORT_TRANSFORM_H

#include "geometry/vec.h"

typedef struct {
    clv_vec axes[3], origin;
} clv_transform;

static inline clv_transform clv_no_transform(void) {
    return (clv_transform){.axes = {clv_axis(0), clv_axis(1), clv_axis(2)}};
}

static inline clv_vec clv_transform_direction(const clv_transform *by, clv_vec v) {
    return clv_along(clv_along(clv_scale(by->axes[0], v.x), by->axes[1], v.y), by->axes[2], v.z);
}

static inline clv_vec clv_transform_point(const clv_transform *by, clv_vec point) {
    return clv_add(clv_transform_direction(by, point), by->origin);
}

static inline clv_transform clv_transform_under(const clv_transform *parent, clv_transform child) {
    for (uint32_t i = 0; i < 3; i++) child.axes[i] = clv_transform_direction(parent, child.axes[i]);
    child.origin = clv_transform_point(parent, child.origin);
    return child;
}

static inline bool clv_transform_mirrors(const clv_transform *by) {
    return clv_dot(clv_cross(by->axes[0], by->axes[1]), by->axes[2]) < 0;
}

/* Of unit length, or zero where the normal has no direction. */
static inline clv_vec3 clv_transform_normal(const clv_transform *by, clv_vec normal) {
    clv_vec sum = clv_xyz(0, 0, 0);
    for (uint32_t i = 0; i < 3; i++)
        sum = clv_along(sum, clv_cross(by->axes[(i + 1) % 3], by->axes[(i + 2) % 3]), normal.at[i]);
    const double length = clv_length(sum);
    if (!isnormal(length)) return (clv_vec3){0};
    return clv_narrow(clv_scale(sum, (clv_transform_mirrors(by) ? -1 : 1) / length));
}

#endif
