#include "pipeline/model_build.h"

#include "tree/bsp/clusters.h"
#include "tree/bsp/hull_closure.h"
#include "tree/bsp/partition.h"
#include "tree/bsp/split_rules.h"
#include "tree/csg/csg.h"
#include "tree/faces/drape.h"
#include "tree/faces/faces.h"

static bool is_sealed_world(const clv_model_build *build) {
    return build->model == 0 && build->fill.verdict == CLV_SEALED;
}

void clv_build_cut_brushes(clv_model_build *build) {
    const clv_scene *scene = build->scene;
    const clv_growth growth = {.box = scene->game->format->hulls.boxes[build->hull],
                               .hull = build->hull,
                               .type = build->options->clip_type};
    clv_scene_model model = scene->models.at[build->model];
    if (model.empty_hulls >> build->hull & 1) model.brushes.count = 0;
    if (clv_solids_prepare(&build->arena, scene->game, &model, build->hull ? &growth : NULL, &build->solids))
        clv_csg(&build->arena, &build->solids, &build->facets);
}

void clv_build_fill(clv_model_build *build) {
    if (build->model != 0) return;
    const clv_fill_input world = {build->scene, build->hull, &build->solids, &build->facets,
                                  build->options->portable_kernels};
    const bool filled = clv_fill_outside(&build->fill_arena, &world, &build->fill);
    build->arena.exhausted |= build->fill_arena.exhausted;
    build->too_deep = !filled && !build->fill_arena.exhausted;
    if (filled && is_sealed_world(build)) clv_fill_keep_inside(&build->fill, &build->arena, &build->facets);
}

static clv_brush_kind kind_at(const void *user, clv_vec point) {
    const clv_model_build *build = user;
    return is_sealed_world(build) ? clv_fill_kind_at(&build->fill, point)
                                  : clv_kind_at(&build->solids, point);
}

/* A file's tree starts at a node, so a model with no surface gets one that parts nothing. */
static void add_root(clv_model_build *build) {
    clv_tree_node *leaves = CLV_ALLOC(&build->arena, clv_tree_node, 2);
    const clv_plane level = {clv_axis(2), clv_bounds_centre(&build->root->bounds).z};
    const clv_winding *section = clv_winding_across(&build->arena, &level, &build->root->bounds);
    if (!leaves || !section) return;
    leaves[CLV_FRONT] = leaves[CLV_BACK] = *build->root;
    leaves[CLV_FRONT].parent = leaves[CLV_BACK].parent = build->root;
    build->root->plane = clv_plane_id(&build->solids.planes, level, section, CLV_SNAP);
    build->root->children[CLV_FRONT] = &leaves[CLV_FRONT];
    build->root->children[CLV_BACK] = &leaves[CLV_BACK];
}

/* Each halving may double the clusters, so a map that has many walls gets fewer. */
static uint32_t halvings_of(const clv_model_build *build) {
    enum { MOST_WALLS = 12000 };
    uint32_t halvings = build->scene->game->cluster_halvings;
    if (!halvings || build->hull || !is_sealed_world(build) || clv_has_split_rule(&build->options->splitter))
        return 0;
    uint64_t walls = 0;
    CLV_EACH (const clv_facet, facet, build->facets) walls += facet->priority <= CLV_PRIORITY_STRUCTURE;
    while (halvings && walls << halvings > MOST_WALLS) halvings--;
    return halvings;
}

void clv_build_tree(clv_model_build *build) {
    const clv_game *game = build->scene->game;
    clv_split_options choice = build->options->splitter;
    choice.weights.cover *= game->cover_weight;
    choice.weights.slant *= game->slant_weight;
    const clv_splitter splitter = {build->solids.planes.list.at, build->hull ? CLV_FOR_HULL : CLV_FOR_DRAWING,
                                   build->options->portable_kernels, build->hull ? NULL : &choice};
    CLV_EACH (const clv_facet, facet, build->facets)
        if (!build->hull && facet->mapping == CLV_NONE) CLV_PUSH(&build->arena, build->undrawn, *facet);
    const clv_tree_plan plan = {splitter,
                                &build->solids.planes,
                                build->solids.space,
                                kind_at,
                                build,
                                !build->hull && game->mixing ? &build->solids : NULL,
                                halvings_of(build)};
    build->root = clv_partition(&build->arena, &plan, &build->facets);
    build->too_deep = !build->root && !build->arena.exhausted;
    if (build->keeps_fill && !build->model)
        clv_fill_detach(&build->fill_arena, &build->fill);
    else
        clv_arena_free(&build->fill_arena);
    if (build->root && clv_is_leaf(build->root)) add_root(build);
}

void clv_build_make_faces(clv_model_build *build) {
    clv_drawn_model *drawn = &build->drawn;
    const clv_drape_target target = {&build->arena, build->scene,
                                     &build->scene->models.at[build->model].sheets, build->root,
                                     &build->solids.planes};
    clv_model_faces draped = {0};
    if (!build->model) clv_divide_crowded_leaves(&target);
    clv_number_open_leaves(&build->arena, build->root, &drawn->mesh.open_leaves);
    clv_drape_sheets(&target, &draped);
    drawn->planes = build->solids.planes.list.at;
    drawn->root = build->root;
    if (!clv_make_faces(&build->arena, build->root, drawn->planes, build->scene, &draped, &drawn->mesh))
        return;
    drawn->planes = clv_stored_planes(&build->arena, &build->solids.planes);
    if (!drawn->planes) return;
    build->holes = clv_close_leaves(&build->arena, build->root, drawn->planes, &build->undrawn, &drawn->mesh);
    clv_find_lost_solids(&build->arena, build->root, drawn->planes, &build->solids, &build->holes);
    if (!build->model && !build->arena.exhausted)
        clv_find_areas(&build->arena, build->root, drawn->planes, &drawn->mesh.open_leaves,
                       build->scene->area_portals.count, &drawn->areas);
    if (build->arena.exhausted || !(is_sealed_world(build) || (!build->model && build->scene->keeps_outside)))
        return;
    clv_number_clusters(&build->arena, build->root, &drawn->leaf_clusters);
    clv_find_portals(&build->arena, build->root, drawn->planes, &drawn->portals);
}

void clv_build_flatten(clv_model_build *build) {
    clv_arena lasting = {0};
    const clv_plane *planes = clv_stored_planes(&build->arena, &build->solids.planes);
    if (!planes) return;
    build->holes = clv_find_stray_walls(&lasting, build->root, planes, &build->solids);
    clv_find_lost_solids(&lasting, build->root, planes, &build->solids, &build->holes);
    build->clip_tree = clv_flatten_tree(&lasting, build->root, planes);
    clv_arena_free(&build->arena);
    build->arena = lasting;
}

void clv_build_free(clv_model_build *build) {
    clv_arena_free(&build->arena);
    clv_arena_free(&build->fill_arena);
}
