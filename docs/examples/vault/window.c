/* The Vault's window. W, A, S, D and the mouse move, space jumps and a click shoots. F5 saves, F9 loads, R
 * starts again and Escape quits.
 *
 * usage: vault [LEVEL.bsp], which is vault.bsp beside the program by default */
#include "game.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <cleave/gl.h>

#define SAVED_GAME "vault.sav"

typedef struct {
    SDL_Window *window;
    clv_view *view;
    clv_renderer *renderer;
    game *vault;
    game_input input;
    uint8_t *start, *saved; /* two saved games */
    size_t saved_size;
    clv_error error;
} app;

static clv_gl_function find_function(const char *name) {
    const void *address = SDL_GL_GetProcAddress(name);
    clv_gl_function function = NULL;
    SDL_memcpy(&function, &address, sizeof function);
    return function;
}

static void fill(int x, int y, int width, int height, float red, float green, float blue) {
    glScissor(x, y, width, height);
    glClearColor(red, green, blue, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw(app *run) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(run->window, &width, &height);
    glViewport(0, 0, width, height);
    glEnable(GL_SCISSOR_TEST);
    fill(0, 0, width, height, 0, 0, 0);

    game_picture picture;
    game_show(run->vault, &picture);
    picture.camera.aspect = (float)width / (float)height;
    const clv_props props = picture.props;
    const clv_visible seen = clv_view_update_with_props(run->view, &picture.camera, props.at, props.count);
    const clv_frame frame = {picture.camera, seen.faces,          seen.face_count, props.at,
                             props.count,    &picture.atmosphere, picture.lights,  picture.light_count};
    const clv_draw_options options = clv_draw_defaults();
    clv_renderer_draw(run->renderer, &frame, &options);

    const game_state *state = &run->vault->state;
    const int health = (int)state->fighters[PLAYER_INDEX].health;
    fill(width / 2 - 2, height / 2 - 2, 4, 4, 1, 1, 1);
    for (int i = 0; i < health; i++)
        fill(16 + 20 * i, 16, 16, 16, state->won ? 0.2f : 0.9f, state->won ? 0.9f : 0.2f, 0.2f);
    SDL_SetWindowTitle(run->window, state->won ? "The vault is yours. R starts again."
                                    : !health  ? "You have died. F9 loads, and R starts again."
                                               : run->vault->message);
    SDL_GL_SwapWindow(run->window);
}

static void save(app *run) {
    game_save(run->vault, run->saved, run->saved_size);
    SDL_RWops *file = SDL_RWFromFile(SAVED_GAME, "wb");
    const bool written = file && SDL_RWwrite(file, run->saved, run->saved_size, 1) == 1;
    run->vault->message =
        file && SDL_RWclose(file) == 0 && written ? "Saved." : "Cannot write " SAVED_GAME ".";
}

static void restore(app *run, const uint8_t *bytes, size_t size, const char *message) {
    run->vault->message = game_load(run->vault, bytes, size, &run->error) ? message : run->error.message;
    run->input.yaw = run->vault->state.fighters[PLAYER_INDEX].yaw;
    run->input.pitch = run->vault->state.fighters[PLAYER_INDEX].pitch;
}

static void load(app *run) {
    size_t size = 0;
    uint8_t *bytes = SDL_LoadFile(SAVED_GAME, &size);
    if (bytes)
        restore(run, bytes, size, "Loaded.");
    else
        run->vault->message = "Cannot read " SAVED_GAME ".";
    SDL_free(bytes);
}

/* False to quit. */
static bool read_input(app *run) {
    game_input *input = &run->input;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) return false;
        if (key == SDLK_F5) save(run);
        if (key == SDLK_F9) load(run);
        if (key == SDLK_r) restore(run, run->start, run->saved_size, "Find the vault.");
        input->fire |= event.type == SDL_MOUSEBUTTONDOWN; /* a click may be shorter than a tick */
        if (event.type != SDL_MOUSEMOTION) continue;
        input->yaw -= 0.12f * (float)event.motion.xrel;
        input->pitch = SDL_max(-89, SDL_min(89, input->pitch + 0.12f * (float)event.motion.yrel));
    }
    const uint8_t *keys = SDL_GetKeyboardState(NULL);
    input->forward = (float)(keys[SDL_SCANCODE_W] - keys[SDL_SCANCODE_S]);
    input->right = (float)(keys[SDL_SCANCODE_D] - keys[SDL_SCANCODE_A]);
    input->jump = keys[SDL_SCANCODE_SPACE];
    input->fire |= SDL_GetMouseState(NULL, NULL) != 0;
    return true;
}

static void play(app *run) {
    SDL_SetRelativeMouseMode(SDL_TRUE);
    SDL_GL_SetSwapInterval(1);
    run->input.yaw = run->vault->state.fighters[PLAYER_INDEX].yaw;
    double owed = 0; /* seconds that the game is behind the clock */
    for (uint32_t last = SDL_GetTicks(); read_input(run); draw(run)) {
        const uint32_t now = SDL_GetTicks();
        owed += SDL_min(now - last, 250) / 1000.0;
        last = now;
        while (owed >= TICK) {
            game_tick(run->vault, &run->input);
            run->input.fire = false;
            owed -= TICK;
        }
    }
}

static bool open_window(app *run) {
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        run->window = SDL_CreateWindow("The Vault", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                       SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    }
    if (run->window && SDL_GL_CreateContext(run->window)) return true;
    SDL_snprintf(run->error.message, sizeof run->error.message, "cannot open a window: %s", SDL_GetError());
    return false;
}

static bool start(app *run, const clv_level *level) {
    clv_error *error = &run->error;
    if (!(run->vault = game_create(level, error)) || !(run->view = clv_view_create(level, error)) ||
        !open_window(run))
        return false;
    run->renderer = clv_renderer_create(level, NULL, find_function, error);
    if (!run->renderer || !clv_renderer_prepare_lights(run->renderer, error)) return false;
    run->saved_size = game_save(run->vault, NULL, 0);
    run->start = SDL_malloc(2 * run->saved_size);
    if (!run->start) return false;
    run->saved = run->start + game_save(run->vault, run->start, run->saved_size);
    return true;
}

int main(int argc, char **argv) {
    char path[1024], *folder = SDL_GetBasePath();
    SDL_snprintf(path, sizeof path, "%svault.bsp", folder ? folder : "");
    SDL_free(folder);

    app run = {.error.message = "out of memory"};
    clv_level *level = clv_level_load(argc > 1 ? argv[1] : path, &run.error);
    const bool started = level && start(&run, level);
    if (started)
        play(&run);
    else
        SDL_Log("%s", run.error.message);
    SDL_free(run.start);
    clv_renderer_free(run.renderer);
    clv_view_free(run.view);
    game_free(run.vault);
    clv_level_free(level);
    SDL_Quit();
    return !started;
}
