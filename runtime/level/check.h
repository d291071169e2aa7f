/* The one check of a level, after which queries trust it. */
#ifndef CLV_LEVEL_CHECK_H
#define CLV_LEVEL_CHECK_H

#include "geometry/vec.h"

#include <cleave/level.h>

static inline bool clv_is_position(clv_vec3 point) {
    return clv_near(clv_widen(point), clv_xyz(0, 0, 0), 4 * CLV_WORLD_LIMIT);
}

/* Checks every offset, index, number and tree link. */
bool clv_level_check(const clv_level *level, clv_error *error);

/* Fills in the error for one record of a file, such as ("edge", 5, "names no vertex"), and is false. */
bool clv_report_damage(const clv_level *level, const char *item, uint32_t index, const char *fault,
                       clv_error *error);

#endif
