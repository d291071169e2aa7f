/* Tells the mapper of area portals that do not part two areas, or that nothing opens. */
#ifndef CLV_PIPELINE_AREA_REPORT_H
#define CLV_PIPELINE_AREA_REPORT_H

#include "support/context.h"
#include "tree/bsp/areas.h"

/* The first is an error, and any others are warnings. Where leaks are allowed, all are warnings. */
bool clv_report_areas(const clv_scene *scene, const clv_tree_areas *areas, clv_context *context);

/* For the level that the scene was compiled to. */
void clv_warn_of_idle_portals(const clv_scene *scene, const clv_level *level, clv_context *context);

#endif
