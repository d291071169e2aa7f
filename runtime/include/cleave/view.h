/* What a camera can see, as plain lists for any renderer. */
#ifndef CLEAVE_VIEW_H
#define CLEAVE_VIEW_H

#include <cleave/level.h>

CLV_BEGIN_API

typedef struct {
    clv_vec3 eye;
    float yaw;    /* degrees anticlockwise from +X */
    float pitch;  /* degrees down from level, as in Quake */
    float fov;    /* degrees across at 4:3, as in Quake: 90 is 73.74 from top to bottom at any aspect */
    float aspect; /* width over height */
    bool skip_pvs, skip_frustum; /* switch that kind of culling off */
} clv_camera;

/* At the origin, with a field of 90 at 16:9. */
clv_camera clv_camera_defaults(void);

/* From the world to OpenGL's clip space, column by column. */
void clv_camera_matrix(const clv_camera *camera, float matrix[16]);

/* One thread's working memory for one level, which must outlive it. */
typedef struct clv_view clv_view;

clv_view *clv_view_create(const clv_level *level, clv_error *error);
void clv_view_free(clv_view *view);

/* Nearest first: nothing in a list can hide any part of what comes before it. */
typedef struct {
    const uint32_t *leaves, *faces; /* the world's; valid until the view's next update */
    uint32_t leaf_count, face_count;
} clv_visible;

/* Culls by the PVS and the frustum, and drops faces that look away. It allocates nothing. */
clv_visible clv_view_update(clv_view *view, const clv_camera *camera);

/* Whether any of a box, such as a model's bounds, may show in the last update. */
bool clv_view_sees_box(const clv_view *view, clv_box box);

CLV_END_API

#endif
