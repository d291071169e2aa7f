/* Input, the fixed tick, and frames between ticks. */
#include "walk/play.h"

#include "base/system.h"
#include "geometry/vec.h"

#include <stdio.h>

#define TICK (1.0 / 120)
#define LONGEST_FRAME 0.25     /* seconds; time beyond it is dropped, not caught up */
#define DEGREES_PER_COUNT 0.1f /* of the mouse */
#define TURN_SPEED 140.0       /* degrees a second, by the arrow keys */
#define FLY_SPEED 500.0
#define STEP_EASING 14.0 /* how fast the eye catches up with a step, in parts a second */
#define TITLE_INTERVAL 0.25

typedef struct {
    clv_move_options options;
    clv_surroundings surroundings;
    clv_camera start, camera;
    clv_player player;
    clv_vec last_eye, eye; /* at the last two ticks */
    double step_lag;
    bool flying, jump_pressed, quit;
} game;

static void go_to_start(game *state) {
    state->camera = state->start;
    state->player = (clv_player){.origin = state->start.eye};
    state->player.origin.z -= state->options.eye_height;
    state->last_eye = state->eye = clv_widen(state->start.eye);
    state->step_lag = 0;
}

static void handle_event(game *state, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        state->quit = true;
    } else if (event->type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode()) {
        state->camera.yaw =
            remainderf(state->camera.yaw - DEGREES_PER_COUNT * (float)event->motion.xrel, 360);
        state->camera.pitch =
            fminf(fmaxf(state->camera.pitch + DEGREES_PER_COUNT * (float)event->motion.yrel, -89), 89);
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        const SDL_Scancode key = event->key.keysym.scancode;
        state->quit |= key == SDL_SCANCODE_ESCAPE;
        state->jump_pressed |= key == SDL_SCANCODE_SPACE;
        state->flying ^= key == SDL_SCANCODE_F;
        if (key == SDL_SCANCODE_R) go_to_start(state);
    }
}

static void tick(game *state) {
    const uint8_t *held = SDL_GetKeyboardState(NULL);
    const double forward =
        (held[SDL_SCANCODE_W] | held[SDL_SCANCODE_UP]) - (held[SDL_SCANCODE_S] | held[SDL_SCANCODE_DOWN]);
    const double left = held[SDL_SCANCODE_A] - held[SDL_SCANCODE_D];
    state->camera.yaw += (float)((held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT]) * TURN_SPEED * TICK);
    const double yaw = state->camera.yaw * M_PI / 180,
                 pitch = state->flying ? state->camera.pitch * M_PI / 180 : 0;
    const clv_vec ahead = clv_xyz(cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), -sin(pitch));
    const clv_vec way = clv_along(clv_scale(ahead, forward), clv_xyz(-sin(yaw), cos(yaw), 0), left);
    const clv_player before = state->player;
    if (state->flying) {
        const clv_vec flight = clv_along(way, clv_axis(2), held[SDL_SCANCODE_SPACE]);
        state->player =
            (clv_player){.origin = clv_narrow(clv_along(clv_widen(before.origin), flight, FLY_SPEED * TICK))};
    } else {
        const clv_move_input input = {
            .x = (float)way.x, .y = (float)way.y, .jump = state->jump_pressed || held[SDL_SCANCODE_SPACE]};
        clv_player_move(&state->player, &input, (float)TICK, &state->options, &state->surroundings);
    }
    state->jump_pressed = false;
    if (before.on_ground && state->player.on_ground)
        state->step_lag += state->player.origin.z - before.origin.z;
    state->step_lag =
        clv_min(clv_max(state->step_lag * (1 - STEP_EASING * TICK), -8), state->options.step_height);
    state->last_eye = state->eye;
    state->eye =
        clv_along(clv_widen(state->player.origin), clv_axis(2), state->options.eye_height - state->step_lag);
}

static void show_status(display *screen, const char *name, const clv_camera *camera, double frames_a_second) {
    char title[256];
    snprintf(title, sizeof title, "Cleave: %.128s, eye %.1f,%.1f,%.1f, %.0f fps", name, camera->eye.x,
             camera->eye.y, camera->eye.z, frames_a_second);
    SDL_SetWindowTitle(screen->window, title);
}

clv_camera play(world *place, display *screen, const char *name, clv_camera start) {
    game state = {.options = clv_move_defaults(), .surroundings = world_surroundings(place), .start = start};
    go_to_start(&state);
    SDL_SetRelativeMouseMode(SDL_TRUE);
    SDL_GL_SetSwapInterval(1);
    double simulated = clv_seconds(), titled = simulated;
    for (uint32_t frames = 1; !state.quit; frames++) {
        for (SDL_Event event; SDL_PollEvent(&event);) handle_event(&state, &event);
        const double now = clv_seconds();
        simulated = clv_max(simulated, now - LONGEST_FRAME);
        while (simulated + TICK <= now) {
            tick(&state);
            simulated += TICK;
        }
        state.camera.eye = clv_narrow(
            clv_along(state.last_eye, clv_sub(state.eye, state.last_eye), (now - simulated) / TICK));
        world_draw(place, screen, state.camera);
        SDL_GL_SwapWindow(screen->window);
        if (now - titled < TITLE_INTERVAL) continue;
        show_status(screen, name, &state.camera, frames / (now - titled));
        titled = now;
        frames = 0;
    }
    return state.camera;
}
