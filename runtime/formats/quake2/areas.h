/* From each area's list of its neighbours to a level's area portals. */
#ifndef CLV_QUAKE2_AREAS_H
#define CLV_QUAKE2_AREAS_H

#include "formats/quake2/layout.h"

/* For a level that has its leaves and brushes. */
bool clv_quake2_read_areas(clv_level *level, const clv_quake2_data *data, clv_error *error);

/* The file does not say where a portal is. This finds that out from the brushes, once the level is checked.
 * False when memory runs out. */
bool clv_quake2_place_portals(clv_level *level);

#endif
