/* The keyboard, the mouse and a game controller. One table gives the bindings and the help. */
#ifndef CLEAVE_SESSION_CONTROLS_H
#define CLEAVE_SESSION_CONTROLS_H

#include "walk/session/session.h"

typedef struct {
    SDL_GameController *pad; /* the last one plugged in, or NULL */
} controls;

/* Handles the events that are waiting, turns the user by what has been held for some seconds, and
 * returns the way that they steer. */
steering controls_read(controls *devices, session *walk, double seconds);

void controls_close(controls *devices);

typedef struct {
    const char *keys, *effect;
} help_line;

/* The keys are NULL after the last line. */
help_line control_help(uint32_t line);

#endif
