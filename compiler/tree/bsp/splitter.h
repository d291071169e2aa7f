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

/* How fast the facets dwindle on the way down to a node. At the root, it is {facets, 0}. */
typedef struct {
    uint32_t count;  /* when they last fell by a good share */
    uint32_t levels; /* since then */
} clv_headway;

typedef struct {
    uint32_t facet; /* the index of the one whose plane should split the cell */
    bool halves;    /* unless this plane does, which is axial, no facet's, and better */
    clv_plane halving;
} clv_choice;

/* There must be at least one facet. Brings the headway up to date. */
clv_choice clv_choose_splitter(const clv_splitter *splitter, clv_arena *scratch, const clv_facet *facets,
                               uint32_t count, const clv_cell *cell, clv_headway *headway);

#endif
