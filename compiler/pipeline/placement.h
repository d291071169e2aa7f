/* Checks that players and items have room where they stand. */
#ifndef CLV_PIPELINE_PLACEMENT_H
#define CLV_PIPELINE_PLACEMENT_H

#include "scene/scene.h"
#include "support/context.h"

/* Warns of spawn points and items that the game would find inside the world's walls. */
void clv_check_placement(const clv_scene *scene, const clv_level *level, clv_context *context);

/* The same for the starts that a model's objects gave, which need room only for the level's walker. */
void clv_check_model_starts(const clv_level *level, clv_context *context);

#endif
