/* cleave-walk: loads a level and opens a display, then plays, times a turn or saves a picture. */
#include "base/files.h"
#include "common/say.h"
#include "platform/os.h"
#include "walk/draw/frame.h"
#include "walk/play.h"
#include "walk/request.h"
#include "walk/session/faults.h"
#include "walk/session/pointing.h"
#include "walk/session/tour.h"
#include "walk/world/notes.h"

#include <stdio.h>
#include <stdlib.h>

static void go_to_start(const request *asked, session *walk) {
    walk->tours_items = asked->clashes.groups;
    if (asked->source.clashes) tour_step(walk, (int32_t)asked->first_clash - 1);
    CLV_EACH (const char *, set, asked->hidden_sets.items) tour_hide_set(walk, *set);
    if (asked->isolates) tour_isolate(walk, 0);
    if (asked->to_warning) step_warnings(walk, (int32_t)asked->to_warning);
    if (asked->to_leak) go_to_leak(walk, 0);
    clv_camera camera = session_camera(walk);
    if (!isnan(asked->eye.x)) camera.eye = asked->eye;
    if (!isnan(asked->yaw)) camera.yaw = asked->yaw;
    if (!isnan(asked->pitch)) camera.pitch = asked->pitch;
    avatar_place(&walk->user, &camera);
    walk->user.flying |= asked->flying || asked->screenshot || asked->turn_bench;
    session_advance(walk, &(steering){0}, asked->time);
    if (!asked->picks) return;
    frame_draw(walk); /* a pick is of what was last drawn */
    point_and_pick(walk, 0.5f, 0.5f);
}

static bool save_picture(session *walk, const char *path, clv_error *error) {
    frame_draw(walk);
    if (walk->counting) { /* the statistics show the frame before */
        frame_finish_count(walk);
        frame_draw(walk);
    }
    return display_save_png(walk->screen, path, error);
}

static bool play_and_watch(const request *asked, session *walk, loader *load, clv_error *error) {
    watcher watch;
    if (!watcher_start(&watch, load, error)) return false;
    if (asked->full_screen) display_toggle_full_screen(walk->screen);
    play(walk, &watch);
    print_restart_flags(asked, walk);
    if (watcher_stop(&watch)) return true;
    display_close(walk->screen);
    _Exit(finish_output(EXIT_DONE)); /* a compile is under way */
}

static bool run_session(const request *asked, display *screen, loaded_level loaded, loader *load,
                        clv_error *error) {
    const double start = clv_seconds() - loaded.seconds;
    session walk;
    bool done = session_open(&walk, screen, loaded, asked->mode, &asked->chosen, error);
    screen->gl.Finish();
    if (done && asked->turn_bench) say("opened in %.3f s\n", clv_seconds() - start);
    if (done) note_what_is_ignored(&walk.place, asked->source.path);
    if (done) go_to_start(asked, &walk);
    if (done && asked->turn_bench) bench_turn(&walk);
    if (done && asked->screenshot) done = save_picture(&walk, asked->screenshot, error);
    if (done && !asked->turn_bench && !asked->screenshot) done = play_and_watch(asked, &walk, load, error);
    session_close(&walk);
    return done;
}

typedef struct {
    loader *load;
    loaded_level loaded;
} first_load;

static int run_load(void *context) {
    first_load *first = context;
    first->loaded = loader_step(first->load);
    return 0;
}

/* A .bsp loads while the driver starts. A compile may be long or fail, so its window waits for the first
 * step. */
static bool load_and_open(const request *asked, display *screen, loaded_level *loaded, loader *load,
                          clv_error *error) {
    const display_kind kind = asked->screenshot   ? DISPLAY_HIDDEN
                              : asked->turn_bench ? DISPLAY_FOR_TIMING
                                                  : DISPLAY_WINDOW;
    first_load first = {.load = load};
    SDL_Thread *thread = source_is_compiled(load->source)
                             ? SDL_CreateThreadWithStackSize(run_load, "load", THREAD_STACK_BYTES, &first)
                             : NULL;
    if (!thread) run_load(&first);
    const bool opened =
        (thread || first.loaded.level) && display_open(screen, asked->size[0], asked->size[1], kind, error);
    if (thread) SDL_WaitThread(thread, NULL);
    *loaded = first.loaded;
    if (!loaded->level) *error = loaded->error;
    return opened && loaded->level;
}

static bool picture_spares_inputs(const request *asked, const input_files *inputs, clv_error *error) {
    const char *rules = asked->clashes.rules_file;
    return !asked->screenshot || (inputs_spared_by(inputs, asked->screenshot, error) &&
                                  clv_spare_inputs(asked->screenshot, &rules, rules ? 1 : 0, error));
}

static int walk_level(const request *asked) {
    loader load = {.source = &asked->source};
    loaded_level loaded;
    clv_error error;
    display screen = {0};
    const bool ready = load_and_open(asked, &screen, &loaded, &load, &error) &&
                       picture_spares_inputs(asked, &load.inputs, &error);
    const bool done = ready && run_session(asked, &screen, loaded, &load, &error);
    if (!ready) loaded_level_free(&loaded);
    loader_close(&load);
    display_close(&screen);
    if (done) return EXIT_DONE;
    const int status = report_failure(&error);
    if (error.code == CLV_ERROR_LEAK) say("%s: note: --to-leak shows the leak\n", asked->source.path);
    return status;
}

static int walk_command(clv_arena *arena, int argc, char **argv) {
    request asked;
    int status = parse_request(arena, argc, argv, &asked);
    if (status != KEEP_GOING) return status;
    /* Without a cache each load gives the full level in one step, as a picture or a timing needs. */
    if (!asked.screenshot && !asked.turn_bench) asked.source.options.cache = clv_cache_create(NULL);
    status = walk_level(&asked);
    clv_cache_free(asked.source.options.cache);
    return status;
}

static int run_walk(int argc, char **argv) {
    return run_with_arena(walk_command, argc, argv);
}

int main(int argc, char **argv) {
    return run_main(run_walk, argc, argv);
}
