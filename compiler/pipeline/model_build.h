/* One hull of one model on its way through the stages. Hulls share nothing that changes, so all
 * can be worked on at once. */
#ifndef CLV_PIPELINE_MODEL_BUILD_H
#define CLV_PIPELINE_MODEL_BUILD_H

#include "tree/bsp/portals.h"
#include "tree/faces/faces.h"
#include "tree/fill/outside_fill.h"

/* As a clv_clip_node, with children counted within its own tree. */
typedef struct {
    clv_level_plane plane;
    int32_t children[2];
} clv_clip_split;

typedef CLV_ARRAY(clv_clip_split) clv_clip_tree;

typedef struct {
    const clv_scene *scene;
    uint32_t model, hull;
    const clv_compile_options *options;
    bool keeps_fill; /* for the cache */
    bool too_deep;   /* a tree passed CLV_MAX_DEPTH */
    clv_arena arena;
    clv_arena fill_arena; /* until the tree is built, unless it is kept */

    clv_solids solids;
    clv_facets facets;
    clv_fill fill; /* of the world only */
    clv_tree_node *root;

    /* Of hull 0 only; the clusters and portals, of a sealed world only. */
    clv_surface_mesh mesh;
    clv_indices leaf_clusters;
    clv_tree_portals portals;

    clv_clip_tree clip_tree; /* of the others, and in the end all that they keep */
} clv_model_build;

static inline bool clv_build_failed(const clv_model_build *hull) {
    return hull->arena.exhausted || hull->too_deep;
}

/* The steps, in order. None may follow one that failed. */
void clv_build_cut_brushes(clv_model_build *hull);
void clv_build_fill(clv_model_build *hull);
void clv_build_tree(clv_model_build *hull);
void clv_build_make_faces(clv_model_build *hull); /* for hull 0 */
void clv_build_flatten(clv_model_build *hull);    /* for the others */

void clv_build_free(clv_model_build *hull);

#endif
