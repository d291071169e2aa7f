/* Which FGDs a level's entities go by. */
#ifndef CLEAVE_ENTITIES_DEFINITIONS_H
#define CLEAVE_ENTITIES_DEFINITIONS_H

#include "walk/entities/fgd.h"

/* For where the user names none. It reads the one that the map names for TrenchBroom, or else the only one in
 * the level's folder or its game's, or else Cleave's own. One that cannot be read gets a warning. */
void read_default_fgd(fgd *definitions, const clv_level *level, const char *level_path);

#endif
