/* A window with an OpenGL 3.3 context, or a hidden one that draws into memory. */
#ifndef CLEAVE_SCREEN_DISPLAY_H
#define CLEAVE_SCREEN_DISPLAY_H

#include <cleave/gl.h>

#include <SDL.h>
#include <glad/gl.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    GladGLContext gl;
    GLuint framebuffer;    /* 0 in a window that is shown */
    int32_t width, height; /* in pixels, of which a dense screen has more than the window has points */
} display;

typedef enum {
    DISPLAY_WINDOW,
    DISPLAY_HIDDEN,     /* needs no screen */
    DISPLAY_FOR_TIMING, /* a window of exactly those pixels, or hidden where there is no screen */
} display_kind;

/* Close it even after a failure. */
bool display_open(display *screen, int32_t width, int32_t height, display_kind kind, clv_error *error);
void display_close(display *screen);

void display_toggle_full_screen(display *screen);

clv_gl_function display_find_function(const char *name);

/* Takes the window's size as it is now, and clears the picture. */
void display_begin_frame(display *screen);

/* Writes 3 * width * height bytes, the top row first. */
void display_read_pixels(const display *screen, uint8_t *rgb);

bool display_save_png(const display *screen, const char *path, clv_error *error);

#endif
