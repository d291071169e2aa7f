/* Which leaves see which, as a square of shades. */
#include "base/text.h"
#include "measure/pvs_groups.h"
#include "plot/plots.h"

#include <string.h>

enum { SEEN = 0x1f4e99, UNSEEN = 0xeef1f5, SHADES = 8 };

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

void clv_draw_matrix(const clv_plot_subject *subject, clv_canvas *canvas) {
    clv_pvs_groups groups;
    if (!clv_pvs_groups_read(subject->arena, subject->level, &groups)) return;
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
    clv_draw_legend(canvas, CLV_PLOT_MARGIN, SEEN, "the row's leaf sees the column's");
}
