/* Which FGDs a level's entities go by. */
#ifndef CLEAVE_ENTITIES_DEFINITIONS_H
#define CLEAVE_ENTITIES_DEFINITIONS_H

#include "walk/entities/fgd.h"

/* Finishes the definitions, with Cleave's own for any class that they lack. Where no file has been read, it
 * first reads the one that the map names for TrenchBroom, or else the only one in the level's folder or its
 * game's. Such a one that cannot be read gets a warning. */
void complete_definitions(fgd *definitions, const clv_level *level, const char *level_path);

#endif
