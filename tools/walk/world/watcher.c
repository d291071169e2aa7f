#include "walk/world/watcher.h"

#include "base/error.h"

enum { POLL_MILLISECONDS = 50 };

static int watch_source(void *context) {
    watcher *watch = context;
    for (; watch->state != STOPPING; SDL_Delay(POLL_MILLISECONDS)) {
        watcher_state idle = WATCHING;
        if (watch->state != idle || !save_has_settled(&watch->saves, source_stamp(watch->source)) ||
            !atomic_compare_exchange_strong(&watch->state, &idle, LOADING))
            continue;
        watch->result = source_load(watch->source);
        watch->state = LOADED;
    }
    return 0;
}

bool watcher_start(watcher *watch, const level_source *source, uint64_t stamp, clv_error *error) {
    *watch = (watcher){source, {stamp, stamp}, .state = WATCHING};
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
