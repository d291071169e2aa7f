/* Runs the light stage with what it takes from other files: a palette, and the pixels that a level leaves to
 * WADs or to .wal files. */
#ifndef CLV_PIPELINE_LIGHT_TEXTURES_H
#define CLV_PIPELINE_LIGHT_TEXTURES_H

#include "light/light.h"

/* A compile has already warned of the textures that are missing, and a finished level has not. */
bool clv_light_level(clv_level *level, const clv_light_groups *groups, bool is_finished,
                     clv_context *context);

#endif
