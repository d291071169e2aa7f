#include "collide/convex/pose.h"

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
