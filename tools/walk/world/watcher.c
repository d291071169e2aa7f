#include "walk/world/watcher.h"

#include "base/error.h"
#include "base/paths.h"
#include "platform/os.h"

enum { POLL_MILLISECONDS = 5 };

/* An editor may write a file in pieces. A step starts at the first sign of a save, and counts only if the
 * files have then held still for so long. */
#define SETTLING_SECONDS 0.025
#define FAILURE_SETTLING_SECONDS 0.1

/* False where the watcher is stopping. */
static bool change_state(watcher *watch, watcher_state from, watcher_state to) {
    return atomic_compare_exchange_strong(&watch->state, &from, to);
}

static bool pause_briefly(const watcher *watch) {
    SDL_Delay(POLL_MILLISECONDS);
    return watch->state != STOPPING;
}

/* An editor may also remove a file before it writes the new one. */
static void await_save(watcher *watch, bool has_come) {
    loader *load = watch->load;
    while (
        !((has_come || inputs_differ(&load->inputs)) && (load->is_packed || clv_is_file(load->source->path))))
        if (!pause_briefly(watch)) return;
    watch->has_change = true;
}

static bool has_settled(const watcher *watch, const loaded_level *loaded) {
    const double end = watch->load->start + (loaded->level ? SETTLING_SECONDS : FAILURE_SETTLING_SECONDS);
    while (clv_seconds() < end) pause_briefly(watch);
    return !inputs_differ(&watch->load->inputs);
}

static void hand_over(watcher *watch, loaded_level loaded) {
    while (watch->has_result) {
        if (pause_briefly(watch)) continue;
        loaded_level_free(&loaded);
        return;
    }
    watch->result = loaded;
    watch->has_result = true;
    watch->has_change = false;
}

static int watch_source(void *context) {
    watcher *watch = context;
    for (bool overtaken = false;;) {
        if (!watch->load->lacks) await_save(watch, overtaken);
        if (!change_state(watch, WATCHING, LOADING)) return 0;
        loaded_level loaded = loader_step(watch->load);
        change_state(watch, LOADING, WATCHING);
        overtaken = loaded.error.code == CLV_ERROR_STOPPED || !has_settled(watch, &loaded);
        if (overtaken) {
            loaded_level_free(&loaded);
            loader_abandon(watch->load);
        } else {
            hand_over(watch, loaded);
        }
    }
}

bool watcher_start(watcher *watch, loader *load, clv_error *error) {
    *watch = (watcher){load, .state = WATCHING};
    watch->thread = SDL_CreateThreadWithStackSize(watch_source, "watcher", THREAD_STACK_BYTES, watch);
    return watch->thread ||
           CLV_FAIL(error, CLV_ERROR_MEMORY, NULL, 0, "cannot start a thread: %s", SDL_GetError());
}

bool watcher_take(watcher *watch, loaded_level *loaded) {
    if (!watch->has_result) return false;
    *loaded = watch->result;
    watch->has_result = false;
    return true;
}

bool watcher_stop(watcher *watch) {
    if (atomic_exchange(&watch->state, STOPPING) == LOADING) return false;
    SDL_WaitThread(watch->thread, NULL);
    if (watch->has_result) loaded_level_free(&watch->result);
    return true;
}
