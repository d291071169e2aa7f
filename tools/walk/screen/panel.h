/* Text in rows and columns on a dark ground. */
#ifndef CLEAVE_SCREEN_PANEL_H
#define CLEAVE_SCREEN_PANEL_H

#include "base/error.h"
#include "walk/screen/sketch.h"

typedef struct {
    const char *text; /* tabs part its columns */
    colour paint;
} panel_row;

typedef struct {
    clv_arena *scratch;
    CLV_ARRAY(panel_row) rows;
} panel;

void panel_add(panel *box, colour paint, const char *format, ...) CLV_PRINTF(3);

/* Adds running text, in rows of up to `width` strokes. A backslash and an n start a row, as in a .map. */
void panel_add_wrapped(panel *box, colour paint, const char *text, double width);

/* Where a panel goes: the point that is some shares across and down it lies at a pixel. */
typedef struct {
    double x, y, share_across, share_down;
} anchor;

/* At `scale` pixels to a stroke, or less where it would not fit the screen. */
void panel_sketch(const panel *box, sketch *pen, anchor place, double scale);

#endif
