#include "view/camera.h"

#include "geometry/basis.h"

#include <cleave/collide.h>

#include <cglm/cglm.h>
#include <string.h>

/* The near plane's distance. A 24-bit depth buffer then resolves a unit as far as 4000 units away. */
#define NEAREST 1.0f
#define FARTHEST (4 * (float)CLV_WORLD_LIMIT)

clv_camera clv_camera_defaults(void) {
    return (clv_camera){.fov = 90, .aspect = 16.0f / 9};
}

/* ---- matrices ---- */

enum { CLIP_X, CLIP_Y, CLIP_Z, CLIP_W };

/* A point's height over it is one of its coordinates in clip space. The normal has any length. */
static clv_plane row_of(const float matrix[16], uint32_t row) {
    return (clv_plane){clv_xyz(matrix[row], matrix[4 + row], matrix[8 + row]), -matrix[12 + row]};
}

/* Where a coordinate is that share of w. It is greater in front. */
static clv_plane clip_plane(const float matrix[16], uint32_t row, double share) {
    const clv_plane own = row_of(matrix, row), w = row_of(matrix, CLIP_W);
    return (clv_plane){clv_along(own.normal, w.normal, -share), own.dist - share * w.dist};
}

static bool is_finite_matrix(const float matrix[16]) {
    bool finite = true;
    for (size_t i = 0; i < 16; i++) finite &= isfinite(matrix[i]) != 0;
    return finite;
}

/* The plane is about the eye. A far plane at infinity has no normal, and is left out. */
static void add_side(clv_lens *lens, clv_plane plane) {
    const double length = clv_length(plane.normal);
    if (length > 0)
        lens->frustum[lens->side_count++] =
            (clv_plane){clv_unit(plane.normal), (plane.dist + clv_dot(plane.normal, lens->eye)) / length};
}

static void add_sides(clv_lens *lens, uint32_t last_row) {
    for (uint32_t row = CLIP_X; row <= last_row; row++) {
        add_side(lens, clip_plane(lens->matrix, row, -1));
        add_side(lens, clv_flip(clip_plane(lens->matrix, row, 1)));
    }
}

static clv_lens lens_of_matrix(const float matrix[16]) {
    if (!is_finite_matrix(matrix)) return (clv_lens){0};
    const clv_plane x = row_of(matrix, CLIP_X), y = row_of(matrix, CLIP_Y), w = row_of(matrix, CLIP_W);
    const bool is_parallel = clv_length(w.normal) == 0;
    const clv_plane depth = is_parallel ? clip_plane(matrix, CLIP_Z, -1) : w;
    const clv_vec exact_eye = clv_meeting_point(x, y, depth, 0), across = clv_cross(x.normal, y.normal);
    const clv_plane z = row_of(matrix, CLIP_Z);
    if (!clv_is_finite(clv_narrow(exact_eye)) || (is_parallel ? w.dist >= 0 : clv_height(&z, exact_eye) == 0))
        return (clv_lens){0};
    clv_lens lens = {true, true, is_parallel, .is_mirrored = clv_dot(across, depth.normal) > 0,
                     .eye = clv_widen(clv_narrow(exact_eye))};
    lens.forward = clv_unit(is_parallel ? clv_scale(across, lens.is_mirrored ? 1 : -1) : w.normal);
    lens.left = clv_unit(clv_cross(y.normal, lens.forward));
    lens.up = clv_cross(lens.forward, lens.left);
    memcpy(lens.matrix, matrix, sizeof lens.matrix);
    for (uint32_t row = 0; row < 4; row++) {
        const clv_plane plane = row_of(matrix, row);
        lens.matrix[12 + row] = (float)clv_height(&plane, lens.eye);
    }
    add_sides(&lens, CLIP_Z);
    return lens;
}

/* ---- angles and a field of view ---- */

static void project(clv_lens *lens, const clv_camera *camera, float nearest, float farthest) {
    /* `fov` is across at 4:3. */
    const float top = nearest * (float)clv_tangent_of(camera->fov / 2) * 3 / 4, right = top * camera->aspect;
    mat4 matrix, turn = GLM_MAT4_IDENTITY_INIT;
    glm_frustum(-right, right, -top, top, nearest, farthest, matrix);
    for (uint32_t axis = 0; axis < 3; axis++) {
        turn[axis][0] = (float)-lens->left.at[axis];
        turn[axis][1] = (float)lens->up.at[axis];
        turn[axis][2] = (float)-lens->forward.at[axis];
    }
    glm_mat4_mul(matrix, turn, matrix);
    memcpy(lens->matrix, matrix, sizeof lens->matrix);
}

static clv_lens lens_of_angles(const clv_camera *camera) {
    const clv_vec3 angles = {camera->pitch, camera->yaw, camera->roll};
    if (!clv_is_finite(camera->eye) || !clv_is_finite(angles) || isunordered(camera->fov, camera->aspect) ||
        isunordered(camera->near_plane, camera->far_plane))
        return (clv_lens){0};
    const clv_basis basis = clv_basis_at(camera->eye, angles);
    const clv_lens unprojected = {.has_eye = true,
                                  .eye = basis.origin,
                                  .forward = clv_basis_axis(&basis, 0),
                                  .left = clv_basis_axis(&basis, 1),
                                  .up = clv_basis_axis(&basis, 2)};
    const float nearest = camera->near_plane != 0 ? camera->near_plane : NEAREST;
    const float farthest = camera->far_plane != 0 ? fminf(camera->far_plane, FARTHEST) : FARTHEST;
    if (camera->fov <= 0 || camera->fov >= 180 || camera->aspect == 0 || isinf(camera->aspect) ||
        nearest < 0 || farthest <= nearest)
        return unprojected;
    clv_lens lens = unprojected;
    project(&lens, camera, nearest, farthest);
    if (!is_finite_matrix(lens.matrix)) return unprojected;
    lens.is_valid = true;
    lens.is_mirrored = camera->aspect < 0;
    add_sides(&lens, CLIP_Y);
    if (nearest > NEAREST) add_side(&lens, (clv_plane){lens.forward, nearest});
    if (farthest < FARTHEST) add_side(&lens, clv_flip((clv_plane){lens.forward, farthest}));
    return lens;
}

/* ---- either kind ---- */

clv_lens clv_lens_of(const clv_camera *camera) {
    return camera->has_matrix ? lens_of_matrix(camera->matrix) : lens_of_angles(camera);
}

bool clv_lens_may_see(const clv_lens *lens, clv_bounds bounds) {
    for (uint32_t side = 0; side < lens->side_count; side++)
        if (clv_bounds_heights(&bounds, &lens->frustum[side]).high < 0) return false;
    return true;
}

bool clv_camera_is_valid(const clv_camera *camera) {
    return clv_lens_of(camera).is_valid;
}

void clv_camera_matrix(const clv_camera *camera, float matrix[16]) {
    const clv_lens lens = clv_lens_of(camera);
    const bool is_own = camera->has_matrix && lens.is_valid;
    memmove(matrix, is_own ? camera->matrix : lens.matrix, sizeof lens.matrix);
    for (uint32_t row = 0; row < 4 && !is_own; row++)
        matrix[12 + row] = (float)(matrix[12 + row] - clv_dot(row_of(matrix, row).normal, lens.eye));
}

clv_vec3 clv_camera_eye(const clv_camera *camera) {
    return clv_narrow(clv_lens_of(camera).eye);
}

clv_vec3 clv_camera_forward(const clv_camera *camera) {
    return clv_narrow(clv_lens_of(camera).forward);
}

clv_sweep clv_camera_ray(const clv_camera *camera, float x, float y, float length) {
    const clv_lens lens = clv_lens_of(camera);
    if (!lens.has_eye) return (clv_sweep){.mask = CLV_EMPTY};
    const clv_plane upright = clip_plane(lens.matrix, CLIP_X, 2.0 * x - 1),
                    level = clip_plane(lens.matrix, CLIP_Y, 1 - 2.0 * y);
    clv_vec from = lens.eye, way = lens.forward;
    if (lens.is_parallel)
        from = clv_add(from, clv_meeting_point(upright, level, clip_plane(lens.matrix, CLIP_Z, -1), 0));
    else if (lens.is_valid)
        way = clv_scale(clv_unit(clv_cross(upright.normal, level.normal)), lens.is_mirrored ? 1 : -1);
    return (clv_sweep){
        .from = clv_narrow(from), .to = clv_narrow(clv_along(from, way, length)), .mask = CLV_BLOCKS_SIGHT};
}
