/* Tells the user what a level has that the walkthrough does not work. */
#ifndef CLEAVE_WORLD_NOTES_H
#define CLEAVE_WORLD_NOTES_H

#include "walk/world/world.h"

/* One note counts the entities that do nothing, by class. Conveyors and the like each get their own. */
void note_what_is_ignored(const world *place, const char *path);

#endif
