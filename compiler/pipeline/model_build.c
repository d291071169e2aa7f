#include "pipeline/model_build.h"

#include "tree/bsp/clusters.h"
#include "tree/bsp/partition.h"
#include "tree/csg/csg.h"
#include "tree/faces/drape.h"

static bool is_sealed_world(const clv_model_build *hull) {
    return hull->model == 0 && hull->fill.verdict == CLV_SEALED;
}

void clv_build_cut_brushes(clv_model_build *hull) {
    if (clv_solids_prepare(&hull->arena, &hull->scene->models.at[hull->model], hull->hull, &hull->solids))
        clv_csg(&hull->arena, &hull->solids, &hull->facets);
}

void clv_build_fill(clv_model_build *hull) {
    if (hull->model != 0) return;
    const bool filled = clv_fill_outside(&hull->fill_arena, hull->scene, hull->hull, &hull->solids,
                                         &hull->facets, hull->options->portable_kernels, &hull->fill);
    hull->arena.exhausted |= hull->fill_arena.exhausted;
    hull->too_deep = !filled && !hull->fill_arena.exhausted;
    if (filled && is_sealed_world(hull)) clv_fill_keep_inside(&hull->fill, &hull->arena, &hull->facets);
}

static clv_brush_kind kind_at(const void *user, clv_vec point) {
    const clv_model_build *hull = user;
    return is_sealed_world(hull) ? clv_fill_kind_at(&hull->fill, point) : clv_kind_at(&hull->solids, point);
}

/* A file's tree starts at a node, so a model with no surface gets one that parts nothing. */
static void add_root(clv_model_build *hull) {
    clv_tree_node *leaves = CLV_ALLOC(&hull->arena, clv_tree_node, 2);
    const clv_plane level = {clv_axis(2), clv_bounds_centre(&hull->root->bounds).z};
    const clv_winding *section = clv_winding_across(&hull->arena, &level, &hull->root->bounds);
    if (!leaves || !section) return;
    leaves[CLV_FRONT] = leaves[CLV_BACK] = *hull->root;
    hull->root->plane = clv_plane_id(&hull->arena, &hull->solids.planes, level, section);
    hull->root->children[CLV_FRONT] = &leaves[CLV_FRONT];
    hull->root->children[CLV_BACK] = &leaves[CLV_BACK];
}

void clv_build_tree(clv_model_build *hull) {
    const clv_splitter splitter = {hull->solids.planes.list.at, hull->hull ? CLV_FOR_HULL : CLV_FOR_DRAWING,
                                   hull->options->portable_kernels,
                                   hull->hull ? NULL : &hull->options->splitter};
    hull->root = clv_partition(&hull->arena, &(clv_tree_plan){splitter, hull->solids.space, kind_at, hull},
                               &hull->facets);
    hull->too_deep = !hull->root && !hull->arena.exhausted;
    if (hull->keeps_fill && !hull->model)
        clv_fill_detach(&hull->fill_arena, &hull->fill);
    else
        clv_arena_free(&hull->fill_arena);
    if (hull->root && clv_is_leaf(hull->root)) add_root(hull);
}

void clv_build_make_faces(clv_model_build *hull) {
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
static int32_t flatten(const clv_model_build *hull, const clv_tree_node *node, clv_clip_tree *tree) {
    if (clv_is_leaf(node)) return clv_is_opaque(node->kind) ? CLV_HULL_SOLID : CLV_HULL_EMPTY;
    const uint32_t index = tree->count++;
    const int32_t front = flatten(hull, node->children[CLV_FRONT], tree),
                  back = flatten(hull, node->children[CLV_BACK], tree);
    tree->at[index] =
        (clv_clip_split){clv_level_plane_of(hull->solids.planes.list.at[node->plane & ~1u]), {front, back}};
    return (int32_t)index;
}

void clv_build_flatten(clv_model_build *hull) {
    clv_arena lasting = {0};
    if (CLV_RESERVE(&lasting, hull->clip_tree, clv_tree_count_nodes(hull->root)))
        flatten(hull, hull->root, &hull->clip_tree);
    clv_arena_free(&hull->arena);
    hull->arena = lasting;
}

void clv_build_free(clv_model_build *hull) {
    clv_arena_free(&hull->arena);
    clv_arena_free(&hull->fill_arena);
}
