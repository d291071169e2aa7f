/* A window with an OpenGL 3.3 context, or a hidden one that draws into memory. */
#ifndef CLEAVE_DISPLAY_H
#define CLEAVE_DISPLAY_H

#include <cleave/gl.h>

#include <SDL.h>
#include <glad/gl.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    GladGLContext gl;
    GLuint framebuffer; /* 0 in a window that is shown */
    int32_t width, height;
} display;

/* A hidden one needs no screen. Close it even after a failure. */
bool display_open(display *screen, int32_t width, int32_t height, bool hidden, clv_error *error);
void display_close(display *screen);

clv_gl_function display_find_function(const char *name);

/* Clears the picture, and returns its width over its height. */
float display_begin_frame(display *screen);

/* Writes 3 * width * height bytes, the top row first. */
void display_read_pixels(const display *screen, uint8_t *rgb);

bool display_save_png(const display *screen, const char *path, clv_error *error);

#endif
