#ifndef CLEAVE_PLAY_H
#define CLEAVE_PLAY_H

#include "walk/world.h"

#define PLAY_KEYS                                                                                            \
    "W A S D or the arrows move, the mouse looks, Space jumps, F flies, R goes back to the start, Esc "      \
    "quits."

/* Runs until the player quits, and returns the camera as it was then. */
clv_camera play(world *place, display *screen, const char *name, clv_camera start);

#endif
