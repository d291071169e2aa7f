/* TrenchBroom's layers. */
#ifndef CLV_MAP_LAYERS_H
#define CLV_MAP_LAYERS_H

#include "source/map/text/parser.h"

/* Leaves out all that is in a TrenchBroom layer marked "omit from export", and says so. */
bool clv_omit_layers(clv_arena *arena, clv_map *map, clv_context *context);

#endif
