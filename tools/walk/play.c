#include "walk/play.h"

#include "base/paths.h"
#include "base/text.h"
#include "common/say.h"
#include "platform/os.h"
#include "walk/draw/frame.h"
#include "walk/session/controls.h"
#include "walk/session/tour.h"
#include "walk/world/notes.h"

#include <stdio.h>

/* In seconds. */
#define LONGEST_FRAME 0.25            /* time beyond it is dropped, not caught up */
#define SHORTEST_FRAME 0.002          /* where the driver does not wait for the screen */
#define SHORTEST_UNFOCUSED_FRAME 0.05 /* leaves the cores to the editor and the compiler */
#define TITLE_INTERVAL 0.25

enum { TURN_FRAMES = 128, COUNTED_FRAMES = 16 };

static void show_title(const session *walk, const char *name) {
    const clv_vec3 eye = walk->last.camera.eye;
    char title[256];
    snprintf(title, sizeof title, "Cleave: %.128s, eye %.1f,%.1f,%.1f, %.0f fps", name, eye.x, eye.y, eye.z,
             1 / walk->last.seconds);
    clv_hide_control_characters(title);
    SDL_SetWindowTitle(walk->screen->window, title);
}

static void save_screenshot(session *walk) {
    char name[32];
    uint32_t number = 0;
    do snprintf(name, sizeof name, "cleave-%03u.png", ++number);
    while (clv_is_file(name));
    clv_error error;
    if (display_save_png(walk->screen, name, &error))
        session_say(walk, "Saved %s", name);
    else
        session_say(walk, "%s", error.message);
    walk->wants_screenshot = false;
}

/* A new level ends the wait. */
static void wait_out_frame(const session *walk, const watcher *watch, double frame_start) {
    const bool focused = SDL_GetWindowFlags(walk->screen->window) & SDL_WINDOW_INPUT_FOCUS;
    const double end = frame_start + (focused ? SHORTEST_FRAME : SHORTEST_UNFOCUSED_FRAME);
    while (clv_seconds() < end && !watch->has_result) SDL_Delay(focused ? 1 : 2);
}

void play(session *walk, watcher *watch) {
    controls devices = {0};
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* without it there are still the keys */
    SDL_SetRelativeMouseMode(SDL_TRUE);
    SDL_GL_SetSwapInterval(1);
    walk->interactive = true;
    const loaded_level *first = &walk->place.loaded;
    if (walk->remark.until <= walk->clock)
        session_say(walk, "H lists the keys%s%s", first->leak.trail.count ? "; L flies to the leak" : "",
                    first->warnings.count ? "; U steps through the warnings" : "");
    double last_start = clv_seconds() - TICK, titled = 0;
    while (!walk->quit) {
        const double start = clv_seconds(), seconds = clv_min(start - last_start, LONGEST_FRAME);
        add_to_mean(&walk->last.seconds, start - last_start);
        last_start = start;
        loaded_level loaded;
        if (watcher_take(watch, &loaded)) {
            session_reload(walk, loaded);
            tour_follow_reload(walk);
            if (loaded.level && !loaded.refines)
                note_what_is_ignored(&walk->place, watch->load->source->path);
        }
        walk->loading = watch->has_change;
        const steering asked = controls_read(&devices, walk, seconds);
        session_advance(walk, &asked, seconds);
        frame_draw(walk);
        if (walk->wants_screenshot) save_screenshot(walk);
        SDL_GL_SwapWindow(walk->screen->window);
        if (start - titled >= TITLE_INTERVAL) {
            show_title(walk, watch->load->source->path);
            titled = start;
        }
        wait_out_frame(walk, watch, start);
    }
    controls_close(&devices);
}

static double mean_fragments(session *walk, bool back_to_front) {
    const settings kept = walk->chosen;
    walk->chosen.overlays = SHOW_STATS;
    walk->chosen.drawing.back_to_front = back_to_front;
    double sum = 0;
    frame_finish_count(walk);
    for (uint32_t frame = 0; frame < COUNTED_FRAMES; frame++) {
        avatar_turn(&walk->user, 360.0f / COUNTED_FRAMES, 0);
        frame_draw(walk);
        frame_finish_count(walk);
        sum += walk->last.fragments_a_pixel;
    }
    walk->chosen = kept;
    return sum / COUNTED_FRAMES;
}

void bench_turn(session *walk) {
    const display *screen = walk->screen;
    SDL_GL_SetSwapInterval(0);
    /* Counting goes first, since drivers finish compiling a shader when it first draws. */
    const double ordered = mean_fragments(walk, false), reversed = mean_fragments(walk, true);
    uint32_t most_calls = 0;
    screen->gl.Finish();
    const double start = clv_seconds();
    for (uint32_t frame = 0; frame < TURN_FRAMES; frame++) {
        avatar_turn(&walk->user, 360.0f / TURN_FRAMES, 0);
        frame_draw(walk);
        if (most_calls < walk->last.draw_calls) most_calls = walk->last.draw_calls;
        if (screen->framebuffer)
            screen->gl.Flush();
        else
            SDL_GL_SwapWindow(screen->window);
    }
    screen->gl.Finish();
    printf("%.1f fps\n", TURN_FRAMES / (clv_seconds() - start));
    say("%s, %s: at most %u draw calls; %.2f fragments a pixel front to back, %.2f back to front\n",
        (const char *)screen->gl.GetString(GL_RENDERER), screen->framebuffer ? "into memory" : "in a window",
        most_calls, ordered, reversed);
}
