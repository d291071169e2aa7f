/* Chooses a start and lamps from the finished geometry of a mesh. */
#ifndef CLV_FURNISH_H
#define CLV_FURNISH_H

#include "level/level.h"
#include "report.h"

/* Gives a level made from a mesh what its file lacked: a start indoors, and lamps under its roofs. */
bool clv_furnish(clv_level *level, clv_reporter *reporter);

#endif
