#include "pipeline/model_build.h"

#include "tree/bsp/clusters.h"
#include "tree/bsp/partition.h"
#include "tree/csg/csg.h"
#include "tree/faces/drape.h"

static bool is_sealed_world(const clv_hull *hull) {
    return hull->model == 0 && hull->survey.verdict == CLV_SEALED;
}

void clv_hull_cut_brushes(clv_hull *hull) {
    if (clv_solids_prepare(&hull->arena, &hull->scene->models.at[hull->model], hull->hull, &hull->solids))
        clv_csg(&hull->arena, &hull->solids, &hull->facets);
}

void clv_hull_survey(clv_hull *hull) {
    if (hull->model != 0) return;
    const bool surveyed = clv_survey_map(&hull->survey_arena, hull->scene, hull->hull, &hull->solids,
                                         &hull->facets, hull->options->portable_kernels, &hull->survey);
    hull->arena.exhausted |= hull->survey_arena.exhausted;
    hull->too_deep = !surveyed && !hull->survey_arena.exhausted;
    if (surveyed && is_sealed_world(hull)) clv_survey_keep_inside(&hull->survey, &hull->arena, &hull->facets);
}

static clv_substance substance_at(const void *context, clv_vec point) {
    const clv_hull *hull = context;
    return is_sealed_world(hull) ? clv_survey_substance_at(&hull->survey, point)
                                 : clv_substance_at(&hull->solids, point);
}

/* A file's tree starts at a node, so a model with no surface gets one that parts nothing. */
static void add_root(clv_hull *hull) {
    clv_tree_node *leaves = CLV_ALLOC(&hull->arena, clv_tree_node, 2);
    const clv_plane level = {clv_axis(2), clv_bounds_centre(&hull->root->bounds).z};
    const clv_winding *section = clv_winding_across(&hull->arena, &level, &hull->root->bounds);
    if (!leaves || !section) return;
    leaves[CLV_FRONT] = leaves[CLV_BACK] = *hull->root;
    hull->root->plane = clv_plane_id(&hull->arena, &hull->solids.planes, level, section);
    hull->root->children[CLV_FRONT] = &leaves[CLV_FRONT];
    hull->root->children[CLV_BACK] = &leaves[CLV_BACK];
}

void clv_hull_build_tree(clv_hull *hull) {
    const clv_splitter splitter = {hull->solids.planes.list.at, hull->hull ? CLV_FOR_HULL : CLV_FOR_DRAWING,
                                   hull->options->portable_kernels,
                                   hull->hull ? NULL : &hull->options->splitter};
    hull->root = clv_partition(
        &hull->arena, &(clv_tree_plan){splitter, hull->solids.space, substance_at, hull}, &hull->facets);
    hull->too_deep = !hull->root && !hull->arena.exhausted;
    if (hull->keeps_survey && !hull->model)
        clv_survey_detach(&hull->survey_arena, &hull->survey);
    else
        clv_arena_free(&hull->survey_arena);
    if (hull->root && clv_is_leaf(hull->root)) add_root(hull);
}

void clv_hull_make_faces(clv_hull *hull) {
    clv_model_faces draped = {0};
    if (!hull->model) clv_divide_crowded_leaves(hull);
    clv_number_open_leaves(&hull->arena, hull->root, &hull->mesh.open_leaves);
    if (!hull->model) clv_drape_sheets(hull, &draped);
    const clv_plane *planes = hull->solids.planes.list.at;
    if (!clv_make_faces(&hull->arena, hull->root, planes, hull->scene->mappings.at, &draped, &hull->mesh) ||
        !is_sealed_world(hull))
        return;
    clv_number_clusters(&hull->arena, hull->root, &hull->leaf_clusters);
    clv_find_portals(&hull->arena, hull->root, planes, &hull->portals);
}

/* Returns the child code. There must be room for the nodes. */
static int32_t flatten(const clv_hull *hull, const clv_tree_node *node, clv_clip_tree *tree) {
    if (clv_is_leaf(node)) return clv_is_opaque(node->substance) ? CLV_HULL_SOLID : CLV_HULL_EMPTY;
    const uint32_t index = tree->count++;
    const int32_t front = flatten(hull, node->children[CLV_FRONT], tree),
                  back = flatten(hull, node->children[CLV_BACK], tree);
    tree->at[index] =
        (clv_clip_split){clv_level_plane_of(hull->solids.planes.list.at[node->plane & ~1u]), {front, back}};
    return (int32_t)index;
}

void clv_hull_flatten(clv_hull *hull) {
    clv_arena lasting = {0};
    if (CLV_RESERVE(&lasting, hull->clip_tree, clv_tree_count_nodes(hull->root)))
        flatten(hull, hull->root, &hull->clip_tree);
    clv_arena_free(&hull->arena);
    hull->arena = lasting;
}

void clv_hull_free(clv_hull *hull) {
    clv_arena_free(&hull->arena);
    clv_arena_free(&hull->survey_arena);
}
