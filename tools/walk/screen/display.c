#include "walk/screen/display.h"

#include "base/error.h"
#include "base/files.h"
#include "platform/os.h"
#include "support/png_writer.h"

clv_gl_function display_find_function(const char *name) {
    const void *address = SDL_GL_GetProcAddress(name);
    clv_gl_function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}

/* With no screen, SDL quietly picks a driver that shows nothing. */
static bool has_screen(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

static bool start_video(bool may_hide, clv_error *error) {
    /* Without this, libwayland prints a complaint of its own while SDL looks for a screen. */
    if (!clv_os_may_have_screen()) SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    /* Else Windows stretches a coarse picture over a dense screen. */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!may_hide && !has_screen())
        return CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0,
                        "there is no display to open a window on; --screenshot needs none");
    return started ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "cannot start SDL's video: %s", SDL_GetError());
}

static bool add_framebuffer(display *screen, clv_error *error) {
    static const GLenum formats[2][2] = {{GL_RGBA8, GL_COLOR_ATTACHMENT0},
                                         {GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT}};
    const GladGLContext *gl = &screen->gl;
    GLuint buffers[2];
    gl->GenFramebuffers(1, &screen->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    gl->GenRenderbuffers(2, buffers);
    for (uint32_t i = 0; i < 2; i++) {
        gl->BindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        gl->RenderbufferStorage(GL_RENDERBUFFER, formats[i][0], screen->width, screen->height);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, formats[i][1], GL_RENDERBUFFER, buffers[i]);
    }
    return gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE ||
           CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "the OpenGL driver cannot draw a picture of %d by %d",
                    screen->width, screen->height);
}

bool display_open(display *screen, int32_t width, int32_t height, display_kind kind, clv_error *error) {
    *screen = (display){.width = width, .height = height};
    if (!start_video(kind != DISPLAY_WINDOW, error)) return false;
    const bool hidden = kind == DISPLAY_HIDDEN || !has_screen();
    const uint32_t shown = kind == DISPLAY_WINDOW ? SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI : 0;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG); /* as macOS demands */
    /* By default SDL asks for only 3, 3 and 2 bits, and a driver may then give 16 in all. */
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    screen->window =
        SDL_CreateWindow("Cleave", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, hidden ? 64 : width,
                         hidden ? 64 : height, SDL_WINDOW_OPENGL | (hidden ? SDL_WINDOW_HIDDEN : shown));
    if (screen->window) screen->context = SDL_GL_CreateContext(screen->window);
    if (!screen->context || !gladLoadGLContext(&screen->gl, display_find_function) || !screen->gl.VERSION_3_3)
        return CLV_FAIL(error, CLV_ERROR_OPENGL, NULL, 0, "OpenGL 3.3 is not available: %s", SDL_GetError());
    return !hidden || add_framebuffer(screen, error);
}

void display_close(display *screen) {
    if (screen->context) SDL_GL_DeleteContext(screen->context);
    if (screen->window) SDL_DestroyWindow(screen->window);
    SDL_Quit();
}

void display_toggle_full_screen(display *screen) {
    const bool full = SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(screen->window, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void display_begin_frame(display *screen) {
    if (!screen->framebuffer) SDL_GL_GetDrawableSize(screen->window, &screen->width, &screen->height);
    screen->width = SDL_max(screen->width, 1); /* a minimised window may have no pixels */
    screen->height = SDL_max(screen->height, 1);
    screen->gl.Viewport(0, 0, screen->width, screen->height);
    screen->gl.ClearColor(0, 0, 0, 1);
    screen->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void display_read_pixels(const display *screen, uint8_t *rgb) {
    const size_t row = 3 * (size_t)screen->width;
    screen->gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    screen->gl.ReadPixels(0, 0, screen->width, screen->height, GL_RGB, GL_UNSIGNED_BYTE, rgb);
    for (uint8_t *top = rgb, *bottom = rgb + row * (size_t)(screen->height - 1); top < bottom;
         top += row, bottom -= row) {
        for (size_t i = 0; i < row; i++) {
            const uint8_t kept = top[i];
            top[i] = bottom[i];
            bottom[i] = kept;
        }
    }
}

bool display_save_png(const display *screen, const char *path, clv_error *error) {
    const uint32_t width = (uint32_t)screen->width, height = (uint32_t)screen->height;
    clv_arena arena = {0};
    uint8_t *rgb = CLV_ALLOC(&arena, uint8_t, (size_t)3 * width * height);
    if (rgb) display_read_pixels(screen, rgb);
    const clv_bytes png = rgb ? clv_png(&arena, width, height, 3, rgb) : (clv_bytes){0};
    const bool done = clv_save_bytes(&arena, png, path, error);
    clv_arena_free(&arena);
    return done;
}
