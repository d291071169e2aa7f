#include "walk/world/watcher.h"

#include "base/error.h"

enum { POLL_MILLISECONDS = 50 };

/* A file is loaded once it has stood still from one look to the next, since editors write in pieces. */
static int watch_source(void *context) {
    watcher *watch = context;
    for (uint64_t last_seen = watch->stamp; watch->state != STOPPING; SDL_Delay(POLL_MILLISECONDS)) {
        const uint64_t stamp = source_stamp(watch->source);
        watcher_state idle = WATCHING;
        if (stamp && stamp == last_seen && stamp != watch->stamp &&
            atomic_compare_exchange_strong(&watch->state, &idle, LOADING)) {
            watch->stamp = stamp;
            watch->result = source_load(watch->source);
            watch->state = LOADED;
        }
        last_seen = stamp;
    }
    return 0;
}

bool watcher_start(watcher *watch, const level_source *source, uint64_t stamp, clv_error *error) {
    *watch = (watcher){source, stamp, .state = WATCHING};
    watch->thread = SDL_CreateThreadWithStackSize(watch_source, "watcher", THREAD_STACK_BYTES, watch);
    return watch->thread ||
           CLV_FAIL(error, CLV_ERROR_MEMORY, NULL, 0, "cannot start a thread: %s", SDL_GetError());
}

bool watcher_take(watcher *watch, loaded_level *loaded) {
    if (watch->state != LOADED) return false;
    *loaded = watch->result;
    watch->state = WATCHING;
    return true;
}

bool watcher_stop(watcher *watch) {
    const watcher_state last = atomic_exchange(&watch->state, STOPPING);
    if (last == LOADING) return false;
    SDL_WaitThread(watch->thread, NULL);
    if (last == LOADED) loaded_level_free(&watch->result);
    return true;
}
