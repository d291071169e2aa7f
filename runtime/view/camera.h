/* What the view needs of a camera, beyond the public header. */
#ifndef CLV_VIEW_CAMERA_H
#define CLV_VIEW_CAMERA_H

#include "geometry/vec.h"

#include <cleave/view.h>

enum { CLV_FRUSTUM_SIDES = 4 };

/* The four planes through the eye, facing into the view. */
void clv_camera_frustum(const clv_camera *camera, clv_plane sides[CLV_FRUSTUM_SIDES]);

#endif
