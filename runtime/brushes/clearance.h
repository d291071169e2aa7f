/* The open space around each cube of a level's solid map. */
#ifndef CLV_BRUSHES_CLEARANCE_H
#define CLV_BRUSHES_CLEARANCE_H

#include "level/level.h"

/* Gives an indexed level its clearances. Sweeps have the same answers without, but take longer. Sets the
 * level's arena's `exhausted` where memory runs out. */
void clv_find_clearances(clv_level *level);

#endif
