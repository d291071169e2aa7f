#include "walk/screen/panel.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Sizes are in strokes. */
enum { MAX_COLUMNS = 4, COLUMN_GAP = 10, PADDING = 5, LONGEST_ROW = 256 };

void panel_add(panel *box, colour paint, const char *format, ...) {
    char *text = CLV_ALLOC(box->scratch, char, LONGEST_ROW);
    if (!text) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, LONGEST_ROW, format, arguments);
    va_end(arguments);
    CLV_PUSH(box->scratch, box->rows, (panel_row){text, paint});
}

static size_t break_length(const char *text) {
    return *text == '\n' ? 1 : strncmp(text, "\\n", 2) == 0 ? 2 : 0;
}

void panel_add_wrapped(panel *box, colour paint, const char *text, double width) {
    while (*text) {
        size_t length = 0, last_space = 0;
        double used = 0;
        for (; text[length] && !break_length(text + length) && (used < width || !length); length++) {
            used += sketch_text_width(text + length, 1);
            if (text[length] == ' ') last_space = length + 1;
        }
        if (text[length] && !break_length(text + length) && last_space) length = last_space;
        const char *row = clv_text_copy(box->scratch, text, length);
        if (row) CLV_PUSH(box->scratch, box->rows, (panel_row){row, paint});
        text += length + break_length(text + length);
    }
}

/* Fills in where each column starts, and returns the width of the whole. A row's last cell may run
 * over the columns after it. */
static double lay_out(const panel *box, double starts[MAX_COLUMNS]) {
    double width = 0;
    for (uint32_t column = 0; column < MAX_COLUMNS; column++) {
        CLV_EACH (const panel_row, row, box->rows) {
            const char *cell = row->text;
            for (uint32_t i = 0; cell && i < column; i++)
                cell = strchr(cell, '\t') ? strchr(cell, '\t') + 1 : NULL;
            if (!cell) continue;
            const size_t length = strcspn(cell, "\t");
            const double end = starts[column] + sketch_text_width(cell, length);
            if (cell[length] && column + 1 < MAX_COLUMNS)
                starts[column + 1] = clv_max(starts[column + 1], end + COLUMN_GAP);
            width = clv_max(width, end);
        }
    }
    return width;
}

void panel_sketch(const panel *box, sketch *pen, anchor place, double scale) {
    if (!box->rows.count) return;
    double starts[MAX_COLUMNS] = {0};
    const double width = lay_out(box, starts) + 2 * PADDING;
    const double height = (double)box->rows.count * SKETCH_LINE_HEIGHT + 2 * PADDING - 3;
    scale =
        clv_max(1, floor(clv_min(scale, clv_min(pen->screen->width / width, pen->screen->height / height))));
    const double left = round(place.x - place.share_across * width * scale);
    double top = round(place.y - place.share_down * height * scale);
    sketch_rectangle(pen, left, top, width * scale, height * scale, PANEL);
    CLV_EACH (const panel_row, row, box->rows) {
        const char *cell = row->text;
        for (uint32_t column = 0; column < MAX_COLUMNS && *cell; column++) {
            const size_t length = strcspn(cell, "\t");
            sketch_text(pen, left + (PADDING + starts[column]) * scale, top + PADDING * scale, scale, cell,
                        length, row->paint);
            cell += length + (cell[length] != '\0');
        }
        top += SKETCH_LINE_HEIGHT * scale;
    }
}
