/* What a press of a key or a button does. To add one, write its function and its row in actions.c. */
#ifndef CLEAVE_SESSION_ACTIONS_H
#define CLEAVE_SESSION_ACTIONS_H

#include "walk/session/session.h"

#define NO_KEY SDL_SCANCODE_UNKNOWN
#define NO_BUTTON SDL_CONTROLLER_BUTTON_INVALID

typedef struct {
    const char *keys, *effect; /* its line of the help; NULL where the row before speaks for it */
    SDL_Scancode key;
    SDL_GameControllerButton button;
    void (*act)(session *walk, int32_t argument); /* NULL for a row that is only help */
    int32_t argument;
} action;

extern const action actions[];
extern const size_t action_count;

#endif
