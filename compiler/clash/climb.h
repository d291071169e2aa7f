/* Hill climbing: moves a point inside solid meshes to where it is locally farthest from their surfaces. */
#ifndef CLV_CLASH_CLIMB_H
#define CLV_CLASH_CLIMB_H

#include "clash/interior.h"

typedef struct {
    clv_vec point;
    double clearance; /* from the nearest wall */
} clv_ball;

/* The start must be inside. With a `track`, the point starts on that triangle and stays on it. */
clv_ball clv_climb(const clv_interior *interior, clv_ball start, const clv_tri *track);

#endif
