/* The default visibility method. vis/flow/flow.h says how it works. */
#ifndef CLV_FLOW_SOLVE_H
#define CLV_FLOW_SOLVE_H

#include "level/level.h"
#include "level/pvs.h"
#include "simd/dispatch.h"
#include "support/context.h"

/* False when memory runs out. */
CLV_WIDE_DECLARE(bool, clv_solve_pvs, clv_arena *arena, const clv_portal_graph *graph,
                 const clv_context *context, clv_pvs_matrix *pvs);

#endif
