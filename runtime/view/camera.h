/* A camera of either kind, worked out for culling and drawing. */
#ifndef CLV_VIEW_CAMERA_H
#define CLV_VIEW_CAMERA_H

#include "geometry/vec.h"

#include <cleave/view.h>

enum { CLV_FRUSTUM_SIDES = 6 };

typedef struct {
    bool has_eye;     /* else all the rest is zero */
    bool is_valid;    /* else it has no matrix and no sides */
    bool is_parallel; /* orthographic: the eye is then the middle of the near plane, and no viewpoint */
    bool is_mirrored; /* what is clockwise in the world is anticlockwise in the picture */
    clv_vec eye, forward, left, up;
    float matrix[16]; /* for an eye at the origin, which keeps its precision far from the world's */
    clv_plane frustum[CLV_FRUSTUM_SIDES]; /* facing in */
    uint32_t side_count;                  /* the default near and far planes cull nothing, and are left out */
} clv_lens;

clv_lens clv_lens_of(const clv_camera *camera);

/* False where the bounds lie wholly outside one side. */
bool clv_lens_may_see(const clv_lens *lens, clv_bounds bounds);

#endif
