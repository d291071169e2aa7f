/* A thread that runs a loader's steps, and starts again each time that one of its files is saved. */
#ifndef CLEAVE_WORLD_WATCHER_H
#define CLEAVE_WORLD_WATCHER_H

#include "walk/world/loader.h"

#include <SDL.h>
#include <stdatomic.h>

typedef enum { WATCHING, LOADING, STOPPING } watcher_state;

typedef struct {
    loader *load;
    SDL_Thread *thread;
    _Atomic watcher_state state;
    atomic_bool has_change; /* a save has been seen, and nothing of it is ready yet */
    atomic_bool has_result; /* which is then the caller's */
    loaded_level result;
} watcher;

/* The loader has made its first step, and is the thread's until that stops. Neither may move meanwhile. */
bool watcher_start(watcher *watch, loader *load, clv_error *error);

/* Hands over a new level or a new failure, if there is one. It never waits. */
bool watcher_take(watcher *watch, loaded_level *loaded);

/* False where a step is under way: a stage may take long to end, so only ending the process is prompt. */
bool watcher_stop(watcher *watch);

#endif
