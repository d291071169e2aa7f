#include "vis/methods/methods.h"

#include "vis/methods/portal_flow.h"
#include "vis/methods/sampler.h"

enum { SAMPLED_TRIES = 16 };

/* Sets each bit whose mirror is set: sight goes both ways. */
static void mirror(clv_vis_matrix matrix, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++)
        CLV_EACH_BIT (column, w, matrix.words, clv_matrix_row(matrix, row)[w])
            clv_vis_mark(matrix, column, row);
}

static bool sample(clv_arena *arena, const clv_vis_graph *graph, uint32_t threads, clv_vis_matrix sees) {
    const clv_sampling plan = {
        .graph = graph, .group_count = graph->cell_count, .tries = SAMPLED_TRIES, .threads = threads};
    return clv_sample_pvs(arena, &plan, sees);
}

bool clv_solve_by_method(clv_arena *arena, const clv_portal_graph *portals, clv_context *context,
                         clv_pvs_matrix *pvs) {
    const clv_compile_options *options = context->options;
    const uint32_t cells = clv_cluster_count(portals), threads = clv_thread_count(options);
    const clv_vis_matrix sees = clv_matrix_new(arena, cells, cells);
    clv_vis_graph graph;
    if (!sees.bits || !clv_vis_graph_build(arena, portals, cells, &graph)) return CLV_NO_MEMORY(context);
    *pvs = (clv_pvs_matrix){.clusters = cells, .words = sees.words, .rows = sees.bits};
    for (uint32_t cell = 0; cell < cells; cell++) clv_vis_mark(sees, cell, cell);
    if (options->vis_solver.solve) {
        if (!options->vis_solver.solve(options->vis_solver.user, &graph, sees))
            return CLV_REFUSE(context, 0, "the program's own visibility method failed");
        for (uint32_t cell = 0; cell < cells; cell++) /* a method may fill whole words */
            clv_matrix_row(sees, cell)[cells / 64] &= (UINT64_C(1) << cells % 64) - 1;
        return true;
    }
    if (options->vis == CLV_VIS_SAMPLED)
        clv_note(context, 0, "a sampled PVS is not conservative: it hides some things that can be seen");
    const bool done = options->vis == CLV_VIS_SAMPLED ? sample(arena, &graph, threads, sees)
                      : options->vis == CLV_VIS_FLOOD ? clv_flood_vis(arena, &graph, threads, sees)
                                                      : clv_textbook_vis(arena, &graph, context, sees);
    if (!done) return CLV_NO_MEMORY(context);
    if (options->vis == CLV_VIS_SAMPLED) mirror(sees, cells);
    return true;
}
