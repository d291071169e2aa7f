/* The public form of a portal graph and of a matrix of bits, which the methods for study work on. */
#ifndef CLV_METHODS_VIS_GRAPH_H
#define CLV_METHODS_VIS_GRAPH_H

#include "base/bits.h"
#include "level/level.h"

#include <cleave/algorithms.h>

/* A link is a portal as seen from one of its cells, so link ^ 1 is the way back. */
static inline uint32_t clv_link_target(const clv_vis_graph *graph, uint32_t link) {
    return graph->portals[link >> 1].cells[!(link & 1)];
}

/* It faces the target. */
static inline clv_plane clv_link_plane(const clv_vis_graph *graph, uint32_t link) {
    const clv_plane plane = {clv_widen(graph->portals[link >> 1].normal), graph->portals[link >> 1].dist};
    return link & 1 ? clv_flip(plane) : plane;
}

/* Runs the next statement with `link` pointing at each of a cell's links. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be bracketed */
#define CLV_EACH_LINK(link, graph, cell)                                                                     \
    for (const uint32_t *link = (graph)->links + (graph)->first_link[cell];                                  \
         link < (graph)->links + (graph)->first_link[(cell) + 1]; link++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint64_t *clv_matrix_row(clv_vis_matrix matrix, uint32_t row) {
    return matrix.bits + (size_t)row * matrix.words;
}

/* With no bit set. Its bits are NULL when memory runs out. */
clv_vis_matrix clv_matrix_new(clv_arena *arena, uint32_t rows, uint32_t columns);

/* False when memory runs out. The graph keeps pointers into `portals`. */
bool clv_vis_graph_build(clv_arena *arena, const clv_portal_graph *portals, uint32_t cells,
                         clv_vis_graph *graph);

#endif
