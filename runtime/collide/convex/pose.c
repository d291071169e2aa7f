#include "collide/convex/pose.h"

clv_basis clv_basis_of(const clv_pose *pose) {
    if (clv_is_zero(pose->angles)) return (clv_basis){.origin = clv_widen(pose->origin)};
    const clv_sincos pitch = clv_sincos_of(pose->angles.x), yaw = clv_sincos_of(pose->angles.y),
                     roll = clv_sincos_of(pose->angles.z);
    const clv_vec forward = clv_xyz(pitch.cosine * yaw.cosine, pitch.cosine * yaw.sine, -pitch.sine);
    const clv_vec left = clv_xyz(-yaw.sine, yaw.cosine, 0), up = clv_cross(forward, left);
    return (clv_basis){clv_widen(pose->origin),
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

clv_vec3 clv_pose_point(const clv_pose *pose, clv_vec3 local) {
    const clv_basis basis = clv_basis_of(pose);
    return clv_narrow(clv_point_out(&basis, clv_widen(local)));
}

clv_vec3 clv_pose_local(const clv_pose *pose, clv_vec3 point) {
    const clv_basis basis = clv_basis_of(pose);
    return clv_narrow(clv_point_in(&basis, clv_widen(point)));
}

void clv_pose_matrix(const clv_pose *pose, float matrix[16]) {
    const clv_basis basis = clv_basis_of(pose);
    for (uint32_t column = 0; column < 4; column++) {
        const clv_vec values = column < 3 ? clv_basis_axis(&basis, column) : basis.origin;
        for (uint32_t row = 0; row < 3; row++) matrix[4 * column + row] = (float)values.at[row];
        matrix[4 * column + 3] = column < 3 ? 0 : 1;
    }
}
