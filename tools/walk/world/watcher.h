/* A thread that loads a level again each time that one of its files is saved. */
#ifndef CLEAVE_WORLD_WATCHER_H
#define CLEAVE_WORLD_WATCHER_H

#include "walk/world/source.h"

#include <SDL.h>
#include <stdatomic.h>

typedef enum { WATCHING, LOADING, LOADED, STOPPING } watcher_state;

typedef struct {
    const level_source *source;
    input_files inputs; /* of the last load */
    SDL_Thread *thread;
    _Atomic watcher_state state;
    loaded_level result; /* the thread's while LOADING, and the caller's once LOADED */
} watcher;

/* Takes over the inputs of the source's first load, unless it fails. It must not move until it stops. */
bool watcher_start(watcher *watch, const level_source *source, input_files *inputs, clv_error *error);

/* Hands over a new level or a new failure, if there is one. It never waits. */
bool watcher_take(watcher *watch, loaded_level *loaded);

/* False where a load is under way: a compile cannot be interrupted, so only ending the process stops it. */
bool watcher_stop(watcher *watch);

#endif
