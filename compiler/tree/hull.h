/* One hull of one model on its way through the stages. Hulls share nothing that changes, so each
 * step runs on all of them at once. */
#ifndef CLV_HULL_H
#define CLV_HULL_H

#include "tree/faces.h"
#include "tree/survey.h"

typedef struct {
    const clv_scene *scene;
    uint32_t model, hull;
    bool portable_kernels;
    clv_arena arena;        /* its `exhausted` flag is how a step fails */
    clv_arena survey_arena; /* until the tree is built */

    clv_solids solids;
    clv_facets facets;
    clv_survey survey; /* of the world only */
    clv_tree_node *root;

    /* Of hull 0 only; the clusters and portals, of a sealed world only. */
    clv_surface_mesh mesh;
    clv_indices leaf_clusters;
    clv_tree_portals portals;
} clv_hull;

/* The steps, in order. */
void clv_hull_cut_brushes(clv_hull *hull);
void clv_hull_survey(clv_hull *hull);
void clv_hull_build_tree(clv_hull *hull);
void clv_hull_make_faces(clv_hull *hull);

void clv_hull_free(clv_hull *hull);

#endif
