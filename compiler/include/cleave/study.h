/* Figures and pictures of a level from any compiler. docs/laboratory.md defines them. */
#ifndef CLEAVE_STUDY_H
#define CLEAVE_STUDY_H

#include <cleave/level.h>

CLV_BEGIN_API

/* ---- figures ---- */

/* Of the world. Eyes stand on a grid that does not depend on the tree, so two compiles of a map compare. */
typedef struct {
    uint32_t nodes, leaves, faces;
    uint32_t depth;
    uint32_t splits;   /* cuts that the tree has left in flat surfaces */
    uint32_t portals;  /* in the file or the .prt beside it; CLV_NONE where there are neither */
    double pvs_leaves; /* the mean over open leaves */
    uint32_t eyes;
    double faces_in_view; /* the mean over eyes of the faces in the PVS, in all directions */
    uint32_t most_faces_in_view;
    clv_vec3 worst_eye;
    double sweep_seconds; /* the mean time of a short box sweep from an eye */
} clv_measures;

bool clv_measure(const clv_level *level, clv_measures *measures, clv_error *error);

/* ---- pictures ---- */

typedef enum {
    /* These go to a .svg or a .png. */
    CLV_PLOT_PLAN,   /* a level cut, with its leaves, splits and portals */
    CLV_PLOT_PVS,    /* one eye's PVS on that plan */
    CLV_PLOT_MATRIX, /* which leaves see which */
    CLV_PLOT_HEAT,   /* faces in view, over the floors */
    /* These go to a .dot, a .obj, and a .obj or .prt. */
    CLV_PLOT_TREE,
    CLV_PLOT_LEAVES,
    CLV_PLOT_PORTALS,
} clv_plot_view;

/* Start from clv_plot_defaults(). */
typedef struct {
    clv_plot_view view;
    clv_vec3 eye;   /* by default NAN, which means at the player's start */
    float height;   /* of the cut; by default NAN, which means the eye's, and for heat all floors */
    uint32_t size;  /* pixels along a picture's longer side, from 64 to 4096 */
    uint32_t depth; /* of the tree that is shown; 0 for all */
    bool as_prt1;   /* a .prt is between clusters and lists no leaves, even where those differ */
} clv_plot_options;

clv_plot_options clv_plot_defaults(void);

/* The path's extension picks the format. */
bool clv_plot(const clv_level *level, const clv_plot_options *options, const char *path, clv_error *error);

/* A bar for each row and column. Rows that follow each other in one group share a scale. */
typedef struct {
    uint32_t row_count, column_count;
    const char *const *groups, *const *rows, *const *columns; /* their names; a group for each row */
    const double *values;                                     /* row by row; NAN for none */
} clv_chart;

/* To a .svg or a .png. */
bool clv_plot_chart(const clv_chart *chart, const char *path, clv_error *error);

CLV_END_API

#endif
