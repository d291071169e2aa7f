/* Tells the user what a level has that the walkthrough does not work. */
#ifndef CLEAVE_WORLD_NOTES_H
#define CLEAVE_WORLD_NOTES_H

#include "walk/world/world.h"

/* One note, which counts them by class. */
void note_ignored_entities(const world *place, const char *path);

#endif
