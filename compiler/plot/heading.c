/* A picture's title and legend. */
#include "base/paths.h"
#include "base/text.h"
#include "plot/plots.h"

static void widen_to(clv_canvas *canvas, double x) {
    canvas->width = (uint32_t)clv_max(canvas->width, x + CLV_PLOT_MARGIN);
}

void clv_draw_title(const clv_plot_subject *subject, clv_canvas *canvas, const char *what) {
    const char *title =
        what ? clv_text_format(canvas->arena, "%.80s: %s", clv_file_name(subject->level->name), what) : NULL;
    widen_to(canvas, clv_draw_text(canvas, (clv_pixel){CLV_PLOT_MARGIN, CLV_PLOT_MARGIN + 2}, title));
}

double clv_draw_legend(clv_canvas *canvas, double x, uint32_t colour, const char *meaning) {
    const double y = CLV_PLOT_MARGIN + 2 + CLV_LINE_HEIGHT;
    clv_draw_box(canvas, (clv_pixel){x, y - 5}, 10, 10, colour);
    x = clv_draw_text(canvas, (clv_pixel){x + 14, y}, meaning);
    widen_to(canvas, x);
    return x + CLV_PLOT_MARGIN;
}
