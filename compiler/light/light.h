#ifndef CLV_LIGHT_H
#define CLV_LIGHT_H

#include "level/level.h"
#include "report.h"

/* Replaces the level's lightmaps with those that its entities and the options ask for. A level
 * with no light of any kind gets none, which engines draw at full brightness. */
bool clv_compute_light(clv_level *level, clv_reporter *reporter);

#endif
