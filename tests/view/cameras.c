#include "view/cameras.h"

/* From the camera's right, up and forward to clip space, row by row. */
static void project(camera_kind kind, const clv_camera *numbers, uint64_t *seed, double rows[4][4]) {
    const double top = tan(numbers->fov * M_PI / 360) * 0.75, n = numbers->near_plane, f = numbers->far_plane;
    const double half = kind == ORTHOGRAPHIC ? uniform(seed, 100, 600) : top;
    const clv_vec shift = kind == ROLLED ? V(0, 0, 0) : random_point(seed, V(-1.5, -1.5, 0), V(1.5, 1.5, 0));
    const int last = kind == ORTHOGRAPHIC ? 3 : 2;
    rows[0][0] = (kind == MIRRORED ? -1 : 1) / (half * numbers->aspect);
    rows[1][1] = 1 / half;
    rows[0][last] = shift.x;
    rows[1][last] = shift.y;
    rows[2][2] = (kind == ORTHOGRAPHIC ? 2 : f + n) / (f - n);
    rows[2][3] = -(kind == ORTHOGRAPHIC ? f + n : 2 * f * n) / (f - n);
    rows[3][last] = 1;
    if (kind == OBLIQUE) rows[2][0] = uniform(seed, -0.3, 0.3);
}

made_camera random_camera_of(camera_kind kind, const clv_level *level, uint64_t *seed) {
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    clv_camera numbers = clv_camera_defaults();
    do numbers.eye = clv_narrow(random_point(seed, bounds.min, bounds.max));
    while (clv_sweep_box(level, &(clv_sweep){numbers.eye, numbers.eye, .radius = 4, .mask = CLV_BLOCKS_SIGHT})
               .start_solid);
    numbers.yaw = (float)uniform(seed, 0, 360);
    numbers.pitch = (float)uniform(seed, -60, 60);
    numbers.roll = (float)uniform(seed, -180, 180);
    numbers.fov = (float)uniform(seed, 60, 120);
    numbers.near_plane = (float)uniform(seed, 2, 40);
    numbers.far_plane = (float)uniform(seed, 300, 1500);

    const double yaw = numbers.yaw * M_PI / 180, pitch = numbers.pitch * M_PI / 180,
                 roll = numbers.roll * M_PI / 180;
    const clv_vec ahead = V(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), -sin(pitch)),
                  level_right = V(sin(yaw), -cos(yaw), 0),
                  right =
                      clv_along(clv_scale(level_right, cos(roll)), clv_cross(level_right, ahead), -sin(roll));
    const clv_vec axes[] = {right, clv_cross(right, ahead), ahead};
    made_camera made = {numbers, .eye = clv_widen(numbers.eye), .forward = ahead};
    double rows[4][4] = {{0}};
    project(kind, &numbers, seed, rows);
    for (int row = 0; row < 4; row++) {
        clv_vec sum = V(0, 0, 0);
        for (int axis = 0; axis < 3; axis++) sum = clv_along(sum, axes[axis], rows[row][axis]);
        for (int axis = 0; axis < 3; axis++) made.matrix[4 * axis + row] = (float)sum.at[axis];
        made.matrix[12 + row] = (float)(rows[row][3] - clv_dot(sum, made.eye));
    }
    if (kind == ROLLED) return made;
    made.camera = (clv_camera){.has_matrix = true};
    memcpy(made.camera.matrix, made.matrix, sizeof made.matrix);
    return made;
}
