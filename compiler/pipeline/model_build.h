/* One hull of one model on its way through the stages. Hulls share nothing that changes, so all
 * can be worked on at once. */
#ifndef CLV_PIPELINE_MODEL_BUILD_H
#define CLV_PIPELINE_MODEL_BUILD_H

#include "tree/emit/clip_nodes.h"
#include "tree/emit/emit.h"
#include "tree/faces/closure.h"
#include "tree/fill/outside_fill.h"

#include <cleave/compile.h>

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
    clv_facets undrawn; /* those of hull 0 that will make no face */
    clv_fill fill;      /* of the world only */
    clv_tree_node *root;

    /* The result. */
    clv_holes holes;
    clv_drawn_model drawn;   /* of hull 0 */
    clv_clip_tree clip_tree; /* of the others, and in the end all that they keep */
} clv_model_build;

static inline bool clv_build_failed(const clv_model_build *build) {
    return build->arena.exhausted || build->too_deep;
}

/* The steps, in order. None may follow one that failed. */
void clv_build_cut_brushes(clv_model_build *build);
void clv_build_fill(clv_model_build *build);
void clv_build_tree(clv_model_build *build);
void clv_build_make_faces(clv_model_build *build); /* for hull 0 */
void clv_build_flatten(clv_model_build *build);    /* for the others */

void clv_build_free(clv_model_build *build);

#endif
