/* The narrowest opening that a path passes through. */
#ifndef CLV_FILL_LEAK_GAP_H
#define CLV_FILL_LEAK_GAP_H

#include "tree/fill/leak_path.h"

/* A rectangle across the path, whose four sides touch structure. */
typedef struct {
    clv_vec centre, axes[2];
    double size[2];    /* the narrower way first */
    double along;      /* the path, from its start */
    uint32_t walls[4]; /* the solids at its sides; may repeat, or be CLV_NONE */
} clv_gap;

/* False where the path never has walls on all sides. */
bool clv_find_narrowest_gap(const clv_cell_graph *graph, const clv_leak_path *path, clv_gap *gap);

#endif
