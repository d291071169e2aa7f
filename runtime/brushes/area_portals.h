/* Area portals, for a file that has areas and does not say what joins them. */
#ifndef CLV_BRUSHES_AREA_PORTALS_H
#define CLV_BRUSHES_AREA_PORTALS_H

#include "level/level.h"

/* Adds one for each pair of areas that a brush of CLV_AREA_PORTAL contents touches. Sets the level's arena's
 * `exhausted` where memory runs out. */
void clv_find_area_portals(clv_level *level);

#endif
