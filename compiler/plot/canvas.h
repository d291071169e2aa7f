/* A picture of convex shapes and plain text, in pixels from the top left, to save as SVG or PNG. */
#ifndef CLV_PLOT_CANVAS_H
#define CLV_PLOT_CANVAS_H

#include "base/array.h"
#include "base/error.h"

typedef struct {
    double x, y;
} clv_pixel;

/* Colours are 0xRRGGBB. */
enum { CLV_PAPER = 0xffffff, CLV_INK = 0x1d232b, CLV_LINE_HEIGHT = 18, CLV_LETTER_WIDTH = 8 };

typedef struct {
    uint32_t colour;
    clv_range corners; /* of a text, only its left end, halfway up */
    const char *text;  /* NULL for a shape */
} clv_canvas_item;

/* Drawing fails only by exhausting the arena, which saving checks. */
typedef struct {
    clv_arena *arena;
    uint32_t width, height;
    CLV_ARRAY(clv_canvas_item) items;
    CLV_ARRAY(clv_pixel) corners;
} clv_canvas;

void clv_draw_polygon(clv_canvas *canvas, const clv_pixel *corners, uint32_t count, uint32_t colour);
void clv_draw_box(clv_canvas *canvas, clv_pixel corner, double width, double height, uint32_t colour);
void clv_draw_line(clv_canvas *canvas, clv_pixel from, clv_pixel to, double width, uint32_t colour);

/* Copies the text, with ? for what is not ASCII. Returns about where it ends. `text` may be NULL. */
double clv_draw_text(clv_canvas *canvas, clv_pixel at, const char *text);

/* From `a` at 0 to `b` at 1. */
uint32_t clv_blend(uint32_t a, uint32_t b, double part);

bool clv_canvas_save(const clv_canvas *canvas, const char *path, clv_error *error);

/* The bytes of a PNG. */
clv_bytes clv_canvas_png(const clv_canvas *canvas);

#endif
