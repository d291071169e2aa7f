/* Rasterizes a canvas with several samples to a pixel, and averages them. */
#include "plot/canvas.h"

#include "geometry/winding.h"
#include "support/png_writer.h"

#include <string.h>

#include <stb/stb_easy_font.h>

enum { SAMPLES = 3, BAND = 64 }; /* along a pixel's side; rows of pixels that are done at once */

#define TEXT_SCALE (4.0 / 3)

typedef struct {
    uint32_t *samples;
    uint32_t width, top, rows; /* in samples */
} band;

/* The first sample whose middle is not before a place, within 0 and `count`. */
static uint32_t sample_at(double pixels, uint32_t origin, uint32_t count) {
    return (uint32_t)clv_clamp(ceil(pixels * SAMPLES - 0.5) - origin, 0, count);
}

static void fill(const band *part, const clv_pixel *corners, uint32_t count, uint32_t colour) {
    clv_interval rows = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++)
        rows = (clv_interval){clv_min(rows.low, corners[i].y), clv_max(rows.high, corners[i].y)};
    for (uint32_t row = sample_at(rows.low, part->top, part->rows);
         row < sample_at(rows.high, part->top, part->rows); row++) {
        const double y = (part->top + row + 0.5) / SAMPLES;
        clv_interval span = {INFINITY, -INFINITY};
        for (uint32_t i = 0; i < count; i++) {
            const clv_pixel a = corners[i], b = corners[clv_next(i, count)];
            if ((a.y <= y) == (b.y <= y)) continue;
            const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
            span = (clv_interval){clv_min(span.low, x), clv_max(span.high, x)};
        }
        const uint32_t end = sample_at(span.high, 0, part->width);
        for (uint32_t x = sample_at(span.low, 0, part->width); x < end; x++)
            part->samples[(size_t)row * part->width + x] = colour;
    }
}

static void fill_text(const band *part, clv_pixel at, const char *text, uint32_t colour) {
    for (; *text; text++) {
        float quads[32][4][4]; /* each corner is x, y, z and a colour */
        char letter[2] = {*text, '\0'};
        const int32_t count = stb_easy_font_print(0, -4.5f, letter, NULL, quads, sizeof quads);
        for (int32_t quad = 0; quad < count; quad++) {
            clv_pixel corners[4];
            for (uint32_t i = 0; i < 4; i++)
                corners[i] =
                    (clv_pixel){at.x + TEXT_SCALE * quads[quad][i][0], at.y + TEXT_SCALE * quads[quad][i][1]};
            fill(part, corners, 4, colour);
        }
        at.x += clv_min(TEXT_SCALE * stb_easy_font_width(letter), CLV_LETTER_WIDTH);
    }
}

static void rasterize(const clv_canvas *canvas, const band *part, uint8_t *rgb) {
    for (size_t i = 0; i < (size_t)part->width * part->rows; i++) part->samples[i] = CLV_PAPER;
    CLV_EACH (const clv_canvas_item, item, canvas->items) {
        const clv_pixel *corners = canvas->corners.at + item->corners.first;
        if (item->text)
            fill_text(part, corners[0], item->text, item->colour);
        else
            fill(part, corners, item->corners.count, item->colour);
    }
    for (size_t pixel = 0; pixel < (size_t)canvas->width * (part->rows / SAMPLES); pixel++) {
        const uint32_t *first =
            part->samples + SAMPLES * (pixel / canvas->width * part->width + pixel % canvas->width);
        for (uint32_t channel = 0; channel < 3; channel++) {
            uint32_t sum = 0;
            for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++)
                sum += first[i / SAMPLES * part->width + i % SAMPLES] >> (16 - 8 * channel) & 255;
            rgb[3 * pixel + channel] = (uint8_t)(sum / (SAMPLES * SAMPLES));
        }
    }
}

clv_bytes clv_canvas_png(const clv_canvas *canvas) {
    const size_t row_bytes = 3 * (size_t)canvas->width;
    uint8_t *rgb = CLV_ALLOC(canvas->arena, uint8_t, row_bytes * canvas->height);
    uint32_t *samples = CLV_ALLOC(canvas->arena, uint32_t, (size_t)canvas->width * BAND * SAMPLES * SAMPLES);
    if (!rgb || !samples) return (clv_bytes){0};
    for (uint32_t top = 0; top < canvas->height; top += BAND) {
        const uint32_t rows = canvas->height - top < BAND ? canvas->height - top : BAND;
        rasterize(canvas, &(band){samples, SAMPLES * canvas->width, SAMPLES * top, SAMPLES * rows},
                  rgb + top * row_bytes);
    }
    return clv_png(canvas->arena, canvas->width, canvas->height, 3, rgb);
}
