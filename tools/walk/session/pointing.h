/* What the user can do to the surface or the entity at a point of the picture, from (0, 0) to (1, 1). */
#ifndef CLEAVE_SESSION_POINTING_H
#define CLEAVE_SESSION_POINTING_H

#include "walk/session/session.h"

/* Shows what it is, and prints that too. */
void point_and_pick(session *walk, float x, float y);

void point_and_drop(session *walk, float x, float y);

/* Opens a door, presses a button or calls a lift. */
void point_and_use(session *walk, float x, float y);

#endif
