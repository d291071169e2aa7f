/* misc_external_map: one map placed in another. */
#ifndef CLV_MAP_EXTERNAL_H
#define CLV_MAP_EXTERNAL_H

#include "source/map/text/parser.h"

/* Gives each misc_external_map the brushes of the file that it names, and the class that it asks for.
 * Those brushes take the entity's line. The other file's keys and point entities are ignored. */
bool clv_place_external_maps(clv_arena *arena, clv_map *map, clv_context *context);

#endif
