/* Bar charts. */
#include "base/text.h"
#include "plot/plots.h"

#include <string.h>

enum { HEADING_COLOUR = 0xeef1f5, BAR_WIDTH = 96, COLUMN_WIDTH = 164, LONGEST_NAME = 60 };

static const char *label_of(clv_arena *arena, double value) {
    if (!isfinite(value)) return "-";
    return clv_text_format(arena, fabs(value) >= 100 && fabs(value) < 1e8 ? "%.0f" : "%.3g", value);
}

/* Rows `first` up to `end` of one column. */
static void draw_bars(clv_canvas *canvas, const clv_chart *chart, uint32_t first, uint32_t end,
                      uint32_t column, clv_pixel at) {
    static const uint32_t colours[] = {0x1f4e99, 0xf08c00, 0x2b8a6e, 0xd6336c,
                                       0x7048b8, 0x5c9fd6, 0x8a6d3b, 0x868e96};
    const double *values = chart->values + column;
    double most = 0;
    for (size_t row = first; row < end; row++)
        if (isfinite(values[row * chart->column_count]))
            most = clv_max(most, values[row * chart->column_count]);
    for (size_t row = first; row < end; row++, at.y += CLV_LINE_HEIGHT) {
        const double value = values[row * chart->column_count],
                     length = isfinite(value) && value > 0 ? BAR_WIDTH * value / most : 0;
        clv_draw_box(canvas, (clv_pixel){at.x, at.y - 6}, length, 12,
                     colours[(row - first) % CLV_COUNT_OF(colours)]);
        clv_draw_text(canvas, (clv_pixel){at.x + length + 4, at.y}, label_of(canvas->arena, value));
    }
}

static double letters_in(const char *name) {
    return (double)strnlen(name, LONGEST_NAME);
}

static void draw_name(clv_canvas *canvas, double x, double y, const char *name) {
    clv_draw_text(canvas, (clv_pixel){x, y}, clv_text_format(canvas->arena, "%.*s", LONGEST_NAME, name));
}

static void draw_chart(clv_canvas *canvas, const clv_chart *chart) {
    double longest = 0;
    for (uint32_t row = 0; row < chart->row_count; row++)
        longest = clv_max(longest, clv_max(letters_in(chart->rows[row]), letters_in(chart->groups[row])));
    const double left = 3 * CLV_PLOT_MARGIN + CLV_LETTER_WIDTH * longest;
    canvas->width = (uint32_t)left + COLUMN_WIDTH * chart->column_count;
    double y = CLV_PLOT_MARGIN + 6;
    for (uint32_t first = 0, end = 0; first < chart->row_count; first = end, y += CLV_PLOT_MARGIN) {
        while (end < chart->row_count && strcmp(chart->groups[end], chart->groups[first]) == 0) end++;
        clv_draw_box(canvas, (clv_pixel){0, y - CLV_LINE_HEIGHT / 2.0}, canvas->width, CLV_LINE_HEIGHT - 1,
                     HEADING_COLOUR);
        draw_name(canvas, CLV_PLOT_MARGIN, y, chart->groups[first]);
        for (uint32_t column = 0; column < chart->column_count; column++) {
            draw_name(canvas, left + column * COLUMN_WIDTH, y, chart->columns[column]);
            draw_bars(canvas, chart, first, end, column,
                      (clv_pixel){left + column * COLUMN_WIDTH, y + CLV_LINE_HEIGHT});
        }
        y += CLV_LINE_HEIGHT;
        for (uint32_t row = first; row < end; row++, y += CLV_LINE_HEIGHT)
            draw_name(canvas, 2 * CLV_PLOT_MARGIN, y, chart->rows[row]);
    }
    canvas->height = (uint32_t)y - CLV_PLOT_MARGIN;
}

bool clv_plot_chart(const clv_chart *chart, const char *path, clv_error *error) {
    if (!chart->row_count || !chart->column_count)
        return CLV_BAD_INPUT(error, path, 0, "a chart needs a row and a column");
    clv_arena arena = {0};
    clv_canvas canvas = {.arena = &arena};
    draw_chart(&canvas, chart);
    const bool done = clv_canvas_save(&canvas, path, error);
    clv_arena_free(&arena);
    return done;
}
