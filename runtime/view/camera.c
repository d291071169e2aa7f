#include "view/camera.h"

#include <cglm/cglm.h>
#include <string.h>

/* The near plane's distance. A 24-bit depth buffer then resolves a unit as far as 4000 units away. */
#define NEAREST 1.0f
#define FARTHEST (4 * (float)CLV_WORLD_LIMIT)

clv_camera clv_camera_defaults(void) {
    return (clv_camera){.fov = 90, .aspect = 16.0f / 9};
}

/* The matrix for an eye at the origin. */
static void turn_and_project(const clv_camera *camera, mat4 matrix) {
    /* `fov` is across at 4:3. */
    const float top = NEAREST * (float)clv_tangent_of(camera->fov / 2) * 3 / 4, right = top * camera->aspect;
    glm_frustum(-right, right, -top, top, NEAREST, FARTHEST, matrix);
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    for (uint32_t axis = 0; axis < 3; axis++) {
        const clv_vec3 turned = clv_narrow(clv_turned_about(
            clv_turned_about(clv_axis(axis), 2, 90.0 - camera->yaw), 0, camera->pitch - 90.0));
        memcpy(turn[axis], &turned, sizeof turned);
    }
    glm_mat4_mul(matrix, turn, matrix);
}

void clv_camera_matrix(const clv_camera *camera, float matrix[16]) {
    mat4 result;
    turn_and_project(camera, result);
    glm_translate(result, (vec3){-camera->eye.x, -camera->eye.y, -camera->eye.z});
    memcpy(matrix, result, sizeof result);
}

clv_vec3 clv_camera_forward(const clv_camera *camera) {
    const clv_sincos yaw = clv_sincos_of(camera->yaw), pitch = clv_sincos_of(camera->pitch);
    return clv_narrow(clv_xyz(yaw.cosine * pitch.cosine, yaw.sine * pitch.cosine, -pitch.sine));
}

void clv_camera_frustum(const clv_camera *camera, clv_plane sides[CLV_FRUSTUM_SIDES]) {
    mat4 matrix;
    vec4 planes[6];
    turn_and_project(camera, matrix);
    glm_frustum_planes(matrix, planes);
    for (uint32_t i = 0; i < CLV_FRUSTUM_SIDES; i++) {
        const clv_vec normal = clv_xyz(planes[i][0], planes[i][1], planes[i][2]);
        sides[i] = (clv_plane){normal, clv_dot(normal, clv_widen(camera->eye))};
    }
}
