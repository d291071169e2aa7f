/* From the public clv_pose to a basis. */
#ifndef CLV_CONVEX_POSE_H
#define CLV_CONVEX_POSE_H

#include "geometry/basis.h"

#include <cleave/collide.h>

static inline clv_basis clv_basis_of(const clv_pose *pose) {
    return clv_basis_at(pose->origin, pose->angles);
}

static inline bool clv_pose_is_finite(const clv_pose *pose) {
    return clv_is_finite(pose->origin) && clv_is_finite(pose->angles);
}

#endif
