#include "geometry/basis.h"

clv_basis clv_basis_at(clv_vec3 origin, clv_vec3 angles) {
    if (clv_is_zero(angles)) return (clv_basis){.origin = clv_widen(origin)};
    const clv_sincos pitch = clv_sincos_of(angles.x), yaw = clv_sincos_of(angles.y),
                     roll = clv_sincos_of(angles.z);
    const clv_vec forward = clv_xyz(pitch.cosine * yaw.cosine, pitch.cosine * yaw.sine, -pitch.sine);
    const clv_vec left = clv_xyz(-yaw.sine, yaw.cosine, 0), up = clv_cross(forward, left);
    return (clv_basis){clv_widen(origin),
                       true,
                       {forward, clv_along(clv_scale(left, roll.cosine), up, roll.sine),
                        clv_along(clv_scale(up, roll.cosine), left, -roll.sine)}};
}

clv_basis clv_basis_out(const clv_basis *outer, const clv_basis *inner) {
    clv_basis result = {.origin = clv_point_out(outer, inner->origin),
                        .turned = outer->turned || inner->turned};
    for (uint32_t axis = 0; result.turned && axis < 3; axis++)
        result.axes[axis] = clv_direction_out(outer, clv_basis_axis(inner, axis));
    return result;
}

clv_basis clv_basis_in(const clv_basis *outer, const clv_basis *other) {
    clv_basis result = {.origin = clv_point_in(outer, other->origin),
                        .turned = outer->turned || other->turned};
    for (uint32_t axis = 0; result.turned && axis < 3; axis++)
        result.axes[axis] = clv_direction_in(outer, clv_basis_axis(other, axis));
    return result;
}

clv_bounds clv_bounds_out(const clv_basis *basis, clv_bounds bounds) {
    if (!basis->turned) return clv_bounds_moved(bounds, basis->origin);
    const clv_vec centre = clv_point_out(basis, clv_bounds_centre(&bounds)), size = clv_bounds_size(&bounds);
    clv_vec half = clv_xyz(0, 0, 0);
    for (uint32_t axis = 0; axis < 3; axis++)
        half = clv_along(half, clv_abs(basis->axes[axis]), size.at[axis] / 2);
    return (clv_bounds){clv_sub(centre, half), clv_add(centre, half)};
}
