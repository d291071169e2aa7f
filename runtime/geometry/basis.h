/* A pose, as the axes and origin of the posed thing's own coordinates. A function named "in" takes
 * something into those coordinates, and one named "out" takes it back to those around them. */
#ifndef CLV_GEOMETRY_BASIS_H
#define CLV_GEOMETRY_BASIS_H

#include "geometry/vec.h"

typedef struct {
    clv_vec origin;
    bool turned;
    clv_vec axes[3]; /* read only where it is turned */
} clv_basis;

/* The angles are a clv_pose's. */
clv_basis clv_basis_at(clv_vec3 origin, clv_vec3 angles);

/* `inner`, given in `outer`'s coordinates, in those around `outer`; and the reverse. */
clv_basis clv_basis_out(const clv_basis *outer, const clv_basis *inner);
clv_basis clv_basis_in(const clv_basis *outer, const clv_basis *other);

/* Bounds in the coordinates around a basis that hold some bounds in its own. */
clv_bounds clv_bounds_out(const clv_basis *basis, clv_bounds bounds);

static inline bool clv_is_zero(clv_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) <= 0;
}

static inline clv_vec clv_basis_axis(const clv_basis *basis, uint32_t axis) {
    return basis->turned ? basis->axes[axis] : clv_axis(axis);
}

static inline clv_vec clv_direction_in(const clv_basis *basis, clv_vec v) {
    if (!basis->turned) return v;
    return clv_xyz(clv_dot(basis->axes[0], v), clv_dot(basis->axes[1], v), clv_dot(basis->axes[2], v));
}

static inline clv_vec clv_direction_out(const clv_basis *basis, clv_vec v) {
    if (!basis->turned) return v;
    return clv_along(clv_along(clv_scale(basis->axes[0], v.x), basis->axes[1], v.y), basis->axes[2], v.z);
}

static inline clv_vec clv_point_in(const clv_basis *basis, clv_vec point) {
    return clv_direction_in(basis, clv_sub(point, basis->origin));
}

static inline clv_vec clv_point_out(const clv_basis *basis, clv_vec point) {
    return clv_add(clv_direction_out(basis, point), basis->origin);
}

#endif
