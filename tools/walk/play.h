/* The ways to run a session. */
#ifndef CLEAVE_WALK_PLAY_H
#define CLEAVE_WALK_PLAY_H

#include "walk/session/session.h"
#include "walk/world/watcher.h"

/* Runs until the user quits. */
void play(session *walk, watcher *watch);

/* Prints the frame rate of one full turn on the spot, and on standard error what its order saves. */
void bench_turn(session *walk);

#endif
