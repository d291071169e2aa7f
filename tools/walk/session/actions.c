#include "walk/session/actions.h"

#include "walk/session/faults.h"
#include "walk/session/pointing.h"
#include "walk/session/tour.h"

#define SETTING_STEP 1.15f /* of brightness and sensitivity, as a factor */
#define FOV_STEP 5.0f

typedef enum {
    FLYING,
    ALWAYS_RUN,
    SKIP_PVS,
    SKIP_FRUSTUM,
    BACK_TO_FRONT,
    PIXELATED,
    INVERT_MOUSE
} switch_name;

static void toggle(session *walk, int32_t which) {
    const struct {
        bool *value;
        const char *off, *on;
    } switches[] = {
        [FLYING] = {&walk->user.flying, "Walking", "Flying, through walls"},
        [ALWAYS_RUN] = {&walk->chosen.always_run, "Shift runs", "Running; Shift walks"},
        [SKIP_PVS] = {&walk->chosen.skip_pvs, "Culling by the PVS", "Not culling by the PVS"},
        [SKIP_FRUSTUM] = {&walk->chosen.skip_frustum, "Culling by the frustum", "Not culling by the frustum"},
        [BACK_TO_FRONT] = {&walk->chosen.drawing.back_to_front, "Front to back", "Back to front"},
        [PIXELATED] = {&walk->chosen.drawing.pixelated, "Smooth textures", "Pixelated textures"},
        [INVERT_MOUSE] = {&walk->chosen.invert_mouse, "Mouse forward looks up", "Mouse forward looks down"},
    };
    *switches[which].value = !*switches[which].value;
    session_say(walk, "%s", *switches[which].value ? switches[which].on : switches[which].off);
    if (which == SKIP_PVS || which == SKIP_FRUSTUM || which == BACK_TO_FRONT)
        walk->chosen.overlays |= SHOW_STATS;
}

static const char *caption_of(const session *walk, uint32_t shown) {
    const bool has_hulls = world_has_hulls(&walk->place);
    switch (shown) {
    case SHOW_WIREFRAME: return "The faces that were drawn; the faint ones are hidden";
    case SHOW_LEAVES: return "Each leaf is a convex space with a colour; yours is outlined";
    case SHOW_PORTALS: return "Portals join leaves, and the PVS is what shows through them; yours are yellow";
    case SHOW_HULL1:
        return has_hulls ? "Hull 1: the walls as the middle of a player meets them"
                         : "The unseen brushes that stop a player";
    case SHOW_HULL2:
        return has_hulls ? "Hull 2: the walls as the middle of a large monster meets them"
                         : "The unseen brushes that stop monsters and bots";
    case SHOW_LIGHT: return "Light only";
    case SHOW_TEXTURES: return "Textures only";
    case SHOW_OVERDRAW: return "Overdraw: brighter pixels were shaded more often; B turns the order round";
    case SHOW_GRID:
        if (walk->place.counts.light_grid_points) return "The light grid, which lights what has no lightmap";
        return clv_level_conventions(walk->place.level).dialect == CLV_DIALECT_QUAKE
                   ? "There is no light grid; --light-grid makes one"
                   : "There is no light grid";
    case SHOW_LEAK:
        return walk->place.loaded.leak.trail.count ? "The red trail leads out, and L flies to the leak"
                                                   : "There is no leak trail";
    case SHOW_ENTITIES: return "Point entities, in the light where they are; a click shows one's keys";
    case SHOW_TARGETS: return "Arrows lead from each entity to its targets";
    default: return NULL;
    }
}

/* Steps through one or two neighbouring overlays, then none. */
static void cycle(session *walk, int32_t group) {
    const uint32_t all = (uint32_t)group, first = all & -all, now = walk->chosen.overlays & all;
    const uint32_t next = now ? (now << 1) & all & ~now : first;
    walk->chosen.overlays = (walk->chosen.overlays & ~all) | next;
    walk->remark.until = 0;
    if (caption_of(walk, next)) session_say(walk, "%s", caption_of(walk, next));
}

static void freeze(session *walk, int32_t unused) {
    (void)unused;
    walk->frozen = !walk->frozen;
    walk->replaying = false;
    if (walk->frozen) {
        walk->frozen_camera = session_camera(walk);
        walk->was_flying = walk->user.flying;
        walk->user.flying = true;
    } else {
        walk->user.flying = walk->was_flying;
        avatar_place(&walk->user, &walk->frozen_camera);
    }
}

static void replay(session *walk, int32_t unused) {
    (void)unused;
    if (!walk->frozen) walk->frozen_camera = session_camera(walk);
    walk->replaying = !walk->replaying;
    walk->replay_start = walk->clock;
}

static void go_to_spawn(session *walk, int32_t step) {
    const world *place = &walk->place;
    if (place->spawns.count) walk->spawn = (walk->spawn + (uint32_t)step) % place->spawns.count;
    const clv_camera camera = world_spawn(place, walk->spawn);
    avatar_place(&walk->user, &camera);
    if (!place->spawns.count) return;
    const char *classname = clv_entity_value(place->level, place->spawns.at[walk->spawn], "classname");
    session_say(walk, "Spawn point %u of %u: %s", walk->spawn + 1, place->spawns.count,
                classname ? classname : "an entity");
}

/* The pick, or else what is in the middle of the picture. */
static void hide_element(session *walk, int32_t unused) {
    (void)unused;
    if (walk->show.report && walk->show.picked == CLV_NONE) point_and_pick(walk, 0.5f, 0.5f);
    tour_hide(walk);
}

static void change_fov(session *walk, int32_t steps) {
    walk->chosen.fov = fminf(fmaxf(walk->chosen.fov + FOV_STEP * (float)steps, MIN_FOV), MAX_FOV);
    session_say(walk, "Field of view %.0f", walk->chosen.fov);
}

static void change_brightness(session *walk, int32_t steps) {
    float *value = &walk->chosen.drawing.brightness;
    *value = fminf(fmaxf(*value * powf(SETTING_STEP, (float)steps), MIN_BRIGHTNESS), MAX_BRIGHTNESS);
    session_say(walk, "Brightness %.2f", *value);
}

static void change_sensitivity(session *walk, int32_t steps) {
    float *value = &walk->chosen.sensitivity;
    *value = fminf(fmaxf(*value * powf(SETTING_STEP, (float)steps), MIN_SENSITIVITY), MAX_SENSITIVITY);
    session_say(walk, "Mouse sensitivity %.2f", *value);
}

typedef enum { JUMP, USE, PICK, DROP, CLEAR, FREE_MOUSE, FULL_SCREEN, SCREENSHOT, QUIT } simple_action;

static void perform(session *walk, int32_t what) {
    switch ((simple_action)what) {
    case JUMP: walk->jump_pressed = true; break;
    case USE: point_and_use(walk, 0.5f, 0.5f); break;
    case PICK: point_and_pick(walk, 0.5f, 0.5f); break;
    case DROP: point_and_drop(walk, 0.5f, 0.5f); break;
    case CLEAR:
        walk->pick.shown = false;
        walk->show.picked = CLV_NONE;
        walk->warning = 0;
        crates_clear(&walk->place.boxes, walk->place.bodies);
        break;
    case FREE_MOUSE: SDL_SetRelativeMouseMode(SDL_GetRelativeMouseMode() ? SDL_FALSE : SDL_TRUE); break;
    case FULL_SCREEN: display_toggle_full_screen(walk->screen); break;
    case SCREENSHOT: walk->wants_screenshot = true; break;
    case QUIT: walk->quit = true; break;
    }
}

#define KEY(name) SDL_SCANCODE_##name
#define PAD(name) SDL_CONTROLLER_BUTTON_##name

const action actions[] = {
    {"W A S D", "move; so do the arrows", NO_KEY, NO_BUTTON, NULL, 0},
    {"Shift, Q", "run; always run", KEY(Q), PAD(LEFTSTICK), toggle, ALWAYS_RUN},
    {"Space", "jump, swim or fly up", KEY(SPACE), PAD(A), perform, JUMP},
    {"C, Ctrl", "crouch, dive or fly down", NO_KEY, NO_BUTTON, NULL, 0},
    {"F", "fly", KEY(F), PAD(Y), toggle, FLYING},
    {"E", "work a door, button or lift", KEY(E), PAD(X), perform, USE},
    {"N, R", "next spawn point; this one", KEY(N), PAD(DPAD_RIGHT), go_to_spawn, 1},
    {NULL, NULL, KEY(R), NO_BUTTON, go_to_spawn, 0},
    {"K, J", "next clash; the one before", KEY(K), NO_BUTTON, tour_step, 1},
    {NULL, NULL, KEY(J), NO_BUTTON, tour_step, -1},
    {"Del, Enter, /", "hide; isolate; show all", KEY(DELETE), NO_BUTTON, hide_element, 0},
    {NULL, NULL, KEY(RETURN), NO_BUTTON, tour_isolate, 0},
    {NULL, NULL, KEY(SLASH), NO_BUTTON, tour_show_all, 0},
    {"L", "fly to the leak", KEY(L), NO_BUTTON, go_to_leak, 0},
    {"U, Y", "next warning; the one before", KEY(U), NO_BUTTON, step_warnings, 1},
    {NULL, NULL, KEY(Y), NO_BUTTON, step_warnings, -1},
    {"Left click", "what is this?", NO_KEY, PAD(RIGHTSHOULDER), perform, PICK},
    {"Right click", "drop a box", NO_KEY, PAD(LEFTSHOULDER), perform, DROP},
    {"Backspace", "clear the pick and boxes", KEY(BACKSPACE), NO_BUTTON, perform, CLEAR},
    {"- =", "field of view", KEY(MINUS), NO_BUTTON, change_fov, -1},
    {NULL, NULL, KEY(EQUALS), NO_BUTTON, change_fov, 1},
    {"[ ]", "brightness", KEY(LEFTBRACKET), NO_BUTTON, change_brightness, -1},
    {NULL, NULL, KEY(RIGHTBRACKET), NO_BUTTON, change_brightness, 1},
    {", .", "mouse sensitivity", KEY(COMMA), NO_BUTTON, change_sensitivity, -1},
    {NULL, NULL, KEY(PERIOD), NO_BUTTON, change_sensitivity, 1},
    {"I, M", "invert the mouse; free it", KEY(I), NO_BUTTON, toggle, INVERT_MOUSE},
    {NULL, NULL, KEY(M), NO_BUTTON, perform, FREE_MOUSE},
    {"T", "smooth or pixelated", KEY(T), NO_BUTTON, toggle, PIXELATED},
    {"F11, F12", "full screen; screenshot", KEY(F11), NO_BUTTON, perform, FULL_SCREEN},
    {NULL, NULL, KEY(F12), NO_BUTTON, perform, SCREENSHOT},
    {"G, O", "entities; lines to targets", KEY(G), PAD(RIGHTSTICK), cycle, SHOW_ENTITIES},
    {NULL, NULL, KEY(O), NO_BUTTON, cycle, SHOW_TARGETS},
    {"1", "frame time and counts", KEY(1), PAD(DPAD_UP), cycle, SHOW_STATS},
    {"2", "wireframe", KEY(2), NO_BUTTON, cycle, SHOW_WIREFRAME},
    {"3", "leaves by colour", KEY(3), PAD(DPAD_LEFT), cycle, SHOW_LEAVES},
    {"4", "portals", KEY(4), NO_BUTTON, cycle, SHOW_PORTALS},
    {"5", "clip hulls", KEY(5), NO_BUTTON, cycle, SHOW_HULL1 | SHOW_HULL2},
    {"6", "light only; textures only", KEY(6), NO_BUTTON, cycle, SHOW_LIGHT | SHOW_TEXTURES},
    {"7", "overdraw", KEY(7), NO_BUTTON, cycle, SHOW_OVERDRAW},
    {"8", "the leak trail", KEY(8), NO_BUTTON, cycle, SHOW_LEAK},
    {"9", "overhead map", KEY(9), PAD(BACK), cycle, SHOW_MAP},
    {"0", "the light grid", KEY(0), NO_BUTTON, cycle, SHOW_GRID},
    {"Z", "freeze the PVS and fly out", KEY(Z), PAD(DPAD_DOWN), freeze, 0},
    {"V", "PVS culling off or on", KEY(V), NO_BUTTON, toggle, SKIP_PVS},
    {"X", "frustum culling off or on", KEY(X), NO_BUTTON, toggle, SKIP_FRUSTUM},
    {"B", "back to front, or front to back", KEY(B), NO_BUTTON, toggle, BACK_TO_FRONT},
    {"P", "replay this frame, face by face", KEY(P), NO_BUTTON, replay, 0},
    {"H, Esc", "this help; quit", KEY(H), PAD(START), cycle, SHOW_HELP},
    {NULL, NULL, KEY(F1), NO_BUTTON, cycle, SHOW_HELP},
    {NULL, NULL, KEY(ESCAPE), NO_BUTTON, perform, QUIT},
};

const size_t action_count = CLV_COUNT_OF(actions);
