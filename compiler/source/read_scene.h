/* From a source file of any kind to a scene. */
#ifndef CLV_SOURCE_READ_SCENE_H
#define CLV_SOURCE_READ_SCENE_H

#include "scene/scene.h"
#include "support/context.h"

/* Reads the context's file, whose contents are `bytes`; a zero byte must follow them. Geometry goes into
 * `arena`, and what a level keeps (entities, elements, mappings and materials) into `lasting`. */
bool clv_scene_read(clv_arena *arena, clv_arena *lasting, clv_span bytes, clv_context *context,
                    clv_scene *scene);

#endif
