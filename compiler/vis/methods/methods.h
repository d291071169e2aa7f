/* Chooses among the visibility methods other than the default. */
#ifndef CLV_METHODS_METHODS_H
#define CLV_METHODS_METHODS_H

#include "level/pvs.h"
#include "support/context.h"

static inline bool clv_has_vis_method(const clv_compile_options *options) {
    return options->vis_solver.solve || options->vis > CLV_VIS_FULL;
}

/* Runs the one that the options ask for. On failure it fills in the context's error. */
bool clv_solve_by_method(clv_arena *arena, const clv_portal_graph *portals, clv_context *context,
                         clv_pvs_matrix *pvs);

#endif
