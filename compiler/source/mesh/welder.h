/* Numbers points, so that those within a distance of each other get one number. */
#ifndef CLV_MESH_WELDER_H
#define CLV_MESH_WELDER_H

#include "base/array.h"
#include "base/table.h"
#include "geometry/vec.h"

typedef CLV_ARRAY(clv_vec) clv_welded_points;

typedef struct {
    clv_arena *arena, *scratch; /* for the points; for the grid */
    double reach;
    clv_welded_points *points;
    clv_table grid;
} clv_point_welder;

/* The index of a known point within reach, or else of this one, added. It is 0 when memory runs out. */
uint32_t clv_weld_point(clv_point_welder *welder, clv_vec point);

#endif
