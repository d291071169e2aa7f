/* From the bytes of a Quake .bsp to a level. Offsets and sizes are checked here, and most indices later. */
#ifndef CLV_QUAKE_READ_H
#define CLV_QUAKE_READ_H

#include "level/level.h"

bool clv_quake_read(clv_level *level, clv_span file, clv_error *error);

#endif
