/* The pictures that are tables: the visibility matrix, and charts. */
#include "base/text.h"
#include "lab/plots.h"
#include "lab/sight_groups.h"

#include <string.h>

enum {
    SEEN = 0x1f4e99,
    UNSEEN = 0xeef1f5,
    SHADES = 8,
    BAR_WIDTH = 96,
    COLUMN_WIDTH = 164,
    LONGEST_NAME = 60
};

/* Rows overlap by this many pixels, so that viewers show no lines between them. */
#define SEAM 0.3

/* A square holds `leaves` each way, and is shaded by how many of their pairs see each other. */
static void draw_matrix_row(clv_canvas *canvas, const uint32_t *counts, uint32_t squares, double leaves,
                            clv_pixel at, double side) {
    for (uint32_t first = 0, end = 0; first < squares; first = end) {
        const double shade = ceil(SHADES * counts[first] / (leaves * leaves));
        while (end < squares && ceil(SHADES * counts[end] / (leaves * leaves)) == shade) end++;
        if (shade > 0)
            clv_draw_box(canvas, (clv_pixel){at.x + first * side, at.y}, (end - first) * side, side + SEAM,
                         clv_blend(UNSEEN, SEEN, shade / SHADES));
    }
}

void clv_draw_matrix(const clv_subject *subject, clv_canvas *canvas) {
    clv_sight_groups groups;
    if (!clv_sight_groups_read(subject->arena, subject->level, &groups)) return;
    const uint32_t room = subject->options.size - 2 * CLV_PLOT_MARGIN, per_square = groups.leaves / room + 1;
    const uint32_t squares = (groups.leaves + per_square - 1) / per_square;
    const double side = room / clv_max(squares, 1);
    uint32_t *counts = CLV_ALLOC(subject->arena, uint32_t, squares);
    canvas->width = room + 2 * CLV_PLOT_MARGIN;
    canvas->height = room + CLV_PLOT_HEADING + CLV_PLOT_MARGIN;
    clv_draw_box(canvas, (clv_pixel){CLV_PLOT_MARGIN, CLV_PLOT_HEADING}, room, room, UNSEEN);
    for (uint32_t row = 0; counts && row < squares; row++) {
        memset(counts, 0, squares * sizeof *counts);
        for (uint32_t from = row * per_square; from < (row + 1) * per_square && from < groups.leaves;
             from++) {
            if (groups.of_leaf[from] == CLV_NONE) continue;
            CLV_EACH_BIT (to, w, groups.sees.words, clv_matrix_row(groups.sees, groups.of_leaf[from])[w])
                counts[to / per_square]++;
        }
        draw_matrix_row(canvas, counts, squares, per_square,
                        (clv_pixel){CLV_PLOT_MARGIN, CLV_PLOT_HEADING + row * side}, side);
    }
    clv_draw_title(subject, canvas,
                   clv_text_format(subject->arena, "a leaf sees %.1f of %u", groups.mean, groups.leaves));
    clv_draw_key(canvas, CLV_PLOT_MARGIN, SEEN, "the row's leaf sees the column's");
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
        clv_draw_text(canvas, (clv_pixel){at.x + length + 4, at.y},
                      !isfinite(value)
                          ? "-"
                          : clv_text_format(canvas->arena,
                                            fabs(value) >= 100 && fabs(value) < 1e8 ? "%.0f" : "%.3g",
                                            value));
    }
}

static void draw_name(clv_canvas *canvas, double x, double y, const char *name) {
    clv_draw_text(canvas, (clv_pixel){x, y}, clv_text_format(canvas->arena, "%.*s", LONGEST_NAME, name));
}

static void draw_chart(clv_canvas *canvas, const clv_chart *chart) {
    size_t longest = 0;
    for (uint32_t row = 0; row < chart->row_count; row++)
        longest =
            (size_t)clv_max((double)longest, clv_max((double)strnlen(chart->rows[row], LONGEST_NAME),
                                                     (double)strnlen(chart->groups[row], LONGEST_NAME)));
    const double left = 3 * CLV_PLOT_MARGIN + CLV_LETTER_WIDTH * (double)longest;
    canvas->width = (uint32_t)left + COLUMN_WIDTH * chart->column_count;
    double y = CLV_PLOT_MARGIN + 6;
    for (uint32_t first = 0, end = 0; first < chart->row_count; first = end, y += CLV_PLOT_MARGIN) {
        while (end < chart->row_count && strcmp(chart->groups[end], chart->groups[first]) == 0) end++;
        clv_draw_box(canvas, (clv_pixel){0, y - CLV_LINE_HEIGHT / 2.0}, canvas->width, CLV_LINE_HEIGHT - 1,
                     UNSEEN);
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
