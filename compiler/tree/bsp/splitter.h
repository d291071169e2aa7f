/* Splitter selection: the heuristic that picks each node's plane. */
#ifndef CLV_BSP_SPLITTER_H
#define CLV_BSP_SPLITTER_H

#include "tree/csg/facet.h"

#include <cleave/algorithms.h>

typedef enum {
    CLV_FOR_FILL,    /* quick, as the tree is only for finding the inside; priorities do not matter */
    CLV_FOR_DRAWING, /* few faces, few portals, and walls that hide much */
    CLV_FOR_HULL,    /* few nodes */
} clv_tree_purpose;

typedef struct {
    const clv_plane *planes;
    clv_tree_purpose purpose;
    bool portable_kernels;
    const clv_split_options *choice; /* the user's, for the tree that is drawn; else NULL */
} clv_splitter;

/* The index of the facet whose plane should split the cell. There must be at least one. */
uint32_t clv_choose_splitter(const clv_splitter *splitter, clv_arena *scratch, const clv_facet *facets,
                             uint32_t count, const clv_cell *cell);

#endif
