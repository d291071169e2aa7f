#include "walk/session/controls.h"

#include "walk/session/actions.h"
#include "walk/session/pointing.h"

#define DEGREES_PER_COUNT 0.1f /* of the mouse, at a sensitivity of 1 */
#define TURN_SPEED 160.0f      /* degrees a second, by the arrow keys or a stick */
#define DEAD_ZONE 0.2f         /* the share of a stick's travel that does nothing */

help_line control_help(uint32_t line) {
    for (size_t i = 0; i < action_count; i++)
        if (actions[i].keys && line-- == 0) return (help_line){actions[i].keys, actions[i].effect};
    return (help_line){0};
}

static void press(session *walk, SDL_Scancode key, SDL_GameControllerButton button) {
    for (const action *each = actions; each < actions + action_count; each++)
        if (each->act && (key != NO_KEY ? each->key == key : button != NO_BUTTON && each->button == button))
            each->act(walk, each->argument);
}

/* A mouse that is free points with its cursor, and one that is held with the middle of the picture. */
static void click(session *walk, const SDL_MouseButtonEvent *event) {
    int width = 1, height = 1;
    SDL_GetWindowSize(walk->screen->window, &width, &height);
    const bool held = SDL_GetRelativeMouseMode();
    const float x = held ? 0.5f : (float)event->x / (float)width,
                y = held ? 0.5f : (float)event->y / (float)height;
    if (event->button == SDL_BUTTON_LEFT) point_and_pick(walk, x, y);
    if (event->button == SDL_BUTTON_RIGHT) point_and_drop(walk, x, y);
    if (event->button == SDL_BUTTON_MIDDLE) point_and_use(walk, x, y);
}

static void look(session *walk, const SDL_MouseMotionEvent *event) {
    const float degrees = DEGREES_PER_COUNT * walk->chosen.sensitivity;
    if (SDL_GetRelativeMouseMode())
        avatar_turn(&walk->user, -degrees * (float)event->xrel,
                    (walk->chosen.invert_mouse ? -degrees : degrees) * (float)event->yrel);
}

static void handle(controls *devices, session *walk, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: walk->quit = true; break;
    case SDL_MOUSEMOTION: look(walk, &event->motion); break;
    case SDL_MOUSEBUTTONDOWN: click(walk, &event->button); break;
    case SDL_KEYDOWN:
        if (!event->key.repeat) press(walk, event->key.keysym.scancode, NO_BUTTON);
        break;
    case SDL_CONTROLLERBUTTONDOWN: press(walk, NO_KEY, event->cbutton.button); break;
    case SDL_CONTROLLERDEVICEADDED:
        controls_close(devices);
        devices->pad = SDL_GameControllerOpen(event->cdevice.which);
        break;
    default: break;
    }
}

static float stick(const controls *devices, SDL_GameControllerAxis axis) {
    const float tilt = devices->pad ? (float)SDL_GameControllerGetAxis(devices->pad, axis) / INT16_MAX : 0;
    return copysignf(fminf(fmaxf(fabsf(tilt) - DEAD_ZONE, 0) / (1 - DEAD_ZONE), 1), tilt);
}

static bool pad_holds(const controls *devices, SDL_GameControllerButton button) {
    return devices->pad && SDL_GameControllerGetButton(devices->pad, button);
}

steering controls_read(controls *devices, session *walk, double seconds) {
    for (SDL_Event event; SDL_PollEvent(&event);) handle(devices, walk, &event);
    const uint8_t *held = SDL_GetKeyboardState(NULL);
    const float left = (float)(held[SDL_SCANCODE_LEFT] - held[SDL_SCANCODE_RIGHT]) -
                       stick(devices, SDL_CONTROLLER_AXIS_RIGHTX);
    const float down =
        (float)(held[SDL_SCANCODE_PAGEDOWN] - held[SDL_SCANCODE_PAGEUP]) +
        (walk->chosen.invert_mouse ? -1.0f : 1.0f) * stick(devices, SDL_CONTROLLER_AXIS_RIGHTY);
    avatar_turn(&walk->user, left * TURN_SPEED * (float)seconds, down * TURN_SPEED * (float)seconds);
    return (steering){
        .forward = (float)((held[SDL_SCANCODE_W] | held[SDL_SCANCODE_UP]) -
                           (held[SDL_SCANCODE_S] | held[SDL_SCANCODE_DOWN])) -
                   stick(devices, SDL_CONTROLLER_AXIS_LEFTY),
        .left =
            (float)(held[SDL_SCANCODE_A] - held[SDL_SCANCODE_D]) - stick(devices, SDL_CONTROLLER_AXIS_LEFTX),
        .jump = held[SDL_SCANCODE_SPACE] || pad_holds(devices, SDL_CONTROLLER_BUTTON_A),
        .crouch =
            held[SDL_SCANCODE_C] || held[SDL_SCANCODE_LCTRL] || pad_holds(devices, SDL_CONTROLLER_BUTTON_B),
        .run = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT] ||
               stick(devices, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0,
    };
}

void controls_close(controls *devices) {
    if (devices->pad) SDL_GameControllerClose(devices->pad);
    devices->pad = NULL;
}
