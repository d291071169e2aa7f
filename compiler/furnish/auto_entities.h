/* Chooses a start and lamps from the finished geometry of a mesh. */
#ifndef CLV_FURNISH_AUTO_ENTITIES_H
#define CLV_FURNISH_AUTO_ENTITIES_H

#include "scene/scene.h"
#include "support/context.h"

/* Gives a level made from a mesh what its file lacked: a start indoors, and lamps under its roofs. */
bool clv_add_start_and_lamps(clv_level *level, const clv_scene *scene, clv_context *context);

#endif
