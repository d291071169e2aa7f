/* The default visibility method. vis/flow.h says how it works. */
#ifndef CLV_SOLVE_H
#define CLV_SOLVE_H

#include "geometry/wide_choice.h"
#include "level/level.h"
#include "report.h"

/* Which clusters may see which: a symmetric matrix of bits. */
typedef struct {
    uint32_t clusters, words; /* words in a row */
    const uint64_t *rows;
} clv_sight;

/* False when memory runs out. */
CLV_WIDE_DECLARE(bool, clv_solve_sight, clv_arena *arena, const clv_portal_graph *graph,
                 const clv_reporter *reporter, clv_sight *sight);

#endif
