#include "walk/world/watcher.h"

#include "base/error.h"

enum { POLL_MILLISECONDS = 50 };

static int watch_source(void *context) {
    watcher *watch = context;
    for (; watch->state != STOPPING; SDL_Delay(POLL_MILLISECONDS)) {
        watcher_state idle = WATCHING;
        if (watch->state != idle || !inputs_changed(&watch->inputs) ||
            !atomic_compare_exchange_strong(&watch->state, &idle, LOADING))
            continue;
        inputs_clear(&watch->inputs);
        watch->result = source_load(watch->source, &watch->inputs);
        watch->state = LOADED;
    }
    return 0;
}

bool watcher_start(watcher *watch, const level_source *source, input_files *inputs, clv_error *error) {
    *watch = (watcher){source, *inputs, .state = WATCHING};
    watch->thread = SDL_CreateThreadWithStackSize(watch_source, "watcher", THREAD_STACK_BYTES, watch);
    if (watch->thread) *inputs = (input_files){0};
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
    inputs_clear(&watch->inputs);
    if (last == LOADED) loaded_level_free(&watch->result);
    return true;
}
