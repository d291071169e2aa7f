/* Finds the structure that makes vis slow. */
#ifndef CLV_PIPELINE_DETAIL_ADVICE_H
#define CLV_PIPELINE_DETAIL_ADVICE_H

#include "scene/scene.h"
#include "support/context.h"

/* Where structure cuts one open space into very many clusters, notes the brushes that should be detail, and
 * any that were taken for it. It goes by the level's PVS and not by the clock, so a map always gets the same
 * note. False when memory runs out. */
bool clv_advise_detail(const clv_scene *scene, const clv_level *level, clv_context *context);

#endif
