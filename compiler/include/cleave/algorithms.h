/* The parts of the compiler that can be swapped: how a node's plane is chosen, and how the PVS is
 * found. Both are members of clv_compile_options. docs/laboratory.md explains the methods. */
#ifndef CLEAVE_ALGORITHMS_H
#define CLEAVE_ALGORITHMS_H

#include <cleave/types.h>

CLV_BEGIN_API

/* ---- splitters ---- */

typedef enum {
    CLV_SPLIT_DEFAULT,
    CLV_SPLIT_FIRST,
    CLV_SPLIT_RANDOM,
    CLV_SPLIT_FEWEST,   /* the fewest polygons cut */
    CLV_SPLIT_BALANCED, /* the most even sides */
    CLV_SPLIT_AXIAL,    /* axial planes before any other, and of those the fewest cuts */
} clv_split_rule;

/* Each multiplies one term of the default rule's cost, in which a polygon cut counts as one. */
typedef struct {
    float balance;  /* the cost of uneven sides */
    float coplanar; /* the gain for polygons that lie in the plane */
    float cover;    /* the gain for walling off much of the node */
    float slant;    /* the cost of a plane that is not axial */
} clv_split_weights;

/* A plane that could split a node, and where the node's polygons lie. */
typedef struct {
    clv_vec3 normal;
    float dist;
    bool axial;
    uint32_t front, back, cut, coplanar;
    float area; /* of the coplanar ones */
    clv_box node;
} clv_split;

/* For the tree that is drawn. Hints always go before structure, and structure before detail. */
typedef struct {
    clv_split_rule rule;
    uint64_t seed;             /* of the random rule */
    clv_split_weights weights; /* of the default rule; all 1 by default */
    /* Where it is not NULL it replaces the rule: the least cost wins, and the first of equals. Many
     * threads call it at once. */
    double (*cost)(void *user, const clv_split *split);
    void *user;
} clv_split_options;

/* ---- visibility ---- */

typedef struct {
    uint32_t cells[2];
    clv_vec3 normal; /* faces from cells[0] to cells[1] */
    float dist;
    const clv_vec3 *points; /* anticlockwise about the normal */
    uint32_t point_count;
} clv_vis_portal;

/* Convex cells, and the openings between them. */
typedef struct {
    uint32_t cell_count, portal_count;
    const clv_vis_portal *portals;
    /* The portals of cell c are listed in `links`, from first_link[c] up to first_link[c + 1]. Each is
     * 2 * portal + side, where c is that portal's cells[side]. */
    const uint32_t *first_link, *links;
} clv_vis_graph;

/* A bit for each pair of cells. */
typedef struct {
    uint64_t *bits;
    uint32_t words; /* in a row */
} clv_vis_matrix;

static inline void clv_vis_mark(clv_vis_matrix matrix, uint32_t from, uint32_t to) {
    matrix.bits[(size_t)from * matrix.words + to / 64] |= UINT64_C(1) << to % 64;
}

/* A program's own method. It marks what each cell sees, in a matrix that starts with each cell seeing
 * only itself. Returning false fails the compile. It runs once, on the calling thread. */
typedef struct {
    bool (*solve)(void *user, const clv_vis_graph *graph, clv_vis_matrix sees);
    void *user;
} clv_vis_solver;

CLV_END_API

#endif
