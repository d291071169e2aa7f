/* The views of clv_plot. Each fails only by exhausting the arena. */
#ifndef CLV_PLOT_PLOTS_H
#define CLV_PLOT_PLOTS_H

#include "leaves/leaf_cells.h"
#include "level/level.h"
#include "plot/canvas.h"

#include <cleave/study.h>

typedef struct {
    const clv_level *level;
    clv_plot_options options; /* with the eye filled in */
    clv_arena *arena;
    clv_leaf_cells space;
    clv_portal_graph portals; /* the level's, or else all between its leaves */
} clv_plot_subject;

enum { CLV_PLOT_MARGIN = 12, CLV_PLOT_HEADING = 2 * CLV_LINE_HEIGHT + CLV_PLOT_MARGIN };

/* Each sets the canvas's size. */
void clv_draw_plan(const clv_plot_subject *subject, clv_canvas *canvas);
void clv_draw_heat(const clv_plot_subject *subject, clv_canvas *canvas);
void clv_draw_matrix(const clv_plot_subject *subject, clv_canvas *canvas);

/* The first line of a picture's heading. It widens the canvas to fit. */
void clv_draw_title(const clv_plot_subject *subject, clv_canvas *canvas, const char *what);

/* An entry on the second line, at `x`. Returns where the next should go. */
double clv_draw_legend(clv_canvas *canvas, double x, uint32_t colour, const char *meaning);

clv_bytes clv_print_tree(const clv_plot_subject *subject);
clv_bytes clv_print_leaves(const clv_plot_subject *subject);
clv_bytes clv_print_portals(const clv_plot_subject *subject);

#endif
