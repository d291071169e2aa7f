/* The `angles` of an entity that places a file. */
#ifndef CLV_MAP_ANGLES_H
#define CLV_MAP_ANGLES_H

#include "geometry/vec.h"

/* The angles are pitch, yaw and roll, in degrees. It rolls, pitches and then yaws, as editors show it. */
static inline clv_vec clv_turned_by_angles(clv_vec v, const double angles[3]) {
    return clv_turned_about(clv_turned_about(clv_turned_about(v, 0, angles[2]), 1, angles[0]), 2, angles[1]);
}

#endif
