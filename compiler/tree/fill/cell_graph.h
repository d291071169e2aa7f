/* The graph that the outside fill floods: the leaves of a quick tree, and every portal between them, however
 * small. Two cells are connected in it just where the space between the brushes connects them. */
#ifndef CLV_FILL_CELL_GRAPH_H
#define CLV_FILL_CELL_GRAPH_H

#include "tree/bsp/tree.h"
#include "tree/csg/solids.h"

typedef enum {
    CLV_UNREACHED,
    CLV_OUTSIDE,
    CLV_SEALED_IN, /* within the structure, but in detail or shut off by it */
    CLV_OPEN,      /* where an entity can get to */
} clv_reach;

/* A leaf that is neither structure nor sky. */
typedef struct {
    const clv_tree_node *leaf;
    clv_reach reach;
    clv_range halves; /* its own, among the graph's */
} clv_fill_cell;

/* An opening between two cells. */
typedef struct {
    uint32_t cells[2];
    clv_vec3 centre;
    float width;
} clv_fill_portal;

/* A portal seen from one of its cells: an entry of that cell's adjacency list. */
typedef struct {
    uint32_t portal, cell; /* the cell beyond */
} clv_half_portal;

typedef struct {
    clv_solids *solids; /* whose planes the tree adds to */
    double probe;       /* an entity is a box that reaches this far, since it may stand right on a surface */
    clv_tree_node *root;
    CLV_ARRAY(clv_fill_cell) cells; /* by their leaves' numbers */
    const clv_fill_portal *portals;
    clv_half_portal *halves;
} clv_cell_graph;

/* Builds the tree and the graph of one that has its solids and its probe. Fails as clv_partition does. */
bool clv_graph_build(clv_arena *arena, const clv_facets *facets, bool portable_kernels,
                     clv_cell_graph *graph);

/* Finds the cells and portals anew, after leaves of the tree were split. False when memory runs out. */
bool clv_graph_connect(clv_arena *arena, clv_cell_graph *graph);

/* Whether a cell is detail that keeps the outside out. */
static inline bool clv_cell_seals(const clv_cell_graph *graph, uint32_t cell) {
    return clv_seals_in(graph->solids->game, graph->cells.at[cell].leaf->kind);
}

/* One flood fill: it gives every connected cell that has the reach `from` the reach `to`. */
typedef struct {
    clv_cell_graph *graph;
    clv_reach from, to;
    clv_arena *scratch;
    clv_indices stack;
} clv_flood;

/* Starts it from a cell, if that has the right reach; and then runs it. Opaque cells never become open, nor
 * those that seal outside. */
void clv_flood_enter(clv_flood *wave, uint32_t index);
void clv_flood_spread(clv_flood *wave);

/* The cells at the eight corners of an entity; CLV_NONE for those in structure. */
void clv_graph_cells_beside(const clv_cell_graph *graph, clv_vec position, uint32_t cells[8]);

/* Whether a cell reaches the edge of space. */
bool clv_graph_is_outermost(const clv_cell_graph *graph, uint32_t cell);

/* How many times `step` a ray goes before it meets structure, or INFINITY. */
double clv_graph_distance_to_wall(const clv_cell_graph *graph, clv_vec from, clv_vec step);

#endif
