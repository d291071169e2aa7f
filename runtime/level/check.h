/* The one check of a level, after which queries trust it. */
#ifndef CLV_LEVEL_CHECK_H
#define CLV_LEVEL_CHECK_H

#include <cleave/level.h>

/* Checks every offset, index, number and tree link. */
bool clv_level_check(const clv_level *level, clv_error *error);

/* Fills in the error for one record of a file, such as ("edge", 5, "names no vertex"), and is false. */
bool clv_report_damage(const clv_level *level, const char *item, uint32_t index, const char *fault,
                       clv_error *error);

#endif
