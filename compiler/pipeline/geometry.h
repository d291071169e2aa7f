/* The stages from a scene to a level's geometry. */
#ifndef CLV_PIPELINE_GEOMETRY_H
#define CLV_PIPELINE_GEOMETRY_H

#include "scene/scene.h"
#include "support/context.h"

/* Gives an empty level its trees, faces, portals, collision data and clip hulls, checks it, and offers
 * it to the options' cache. The scene's lasting parts must be in the level's arena. */
bool clv_build_geometry(clv_level *level, const clv_scene *scene, clv_context *context);

#endif
