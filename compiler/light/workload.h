/* Keeps a map from asking for hours or gigabytes of lighting unannounced. */
#ifndef CLV_LIGHT_WORKLOAD_H
#define CLV_LIGHT_WORKLOAD_H

#include "light/bake/bake.h"

/* Refuses a level with too many luxels, and warns where luxels and sources together will be slow. */
bool clv_check_workload(const clv_lighting *job);

#endif
