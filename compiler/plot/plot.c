/* clv_plot: checks the options and picks the view. */
#include "base/files.h"
#include "base/text.h"
#include "level/pvs.h"
#include "measure/level_portals.h"
#include "plot/plots.h"

#include <cleave/compile.h>

#include <string.h>

enum { MIN_SIZE = 64, MAX_SIZE = 4096 };

clv_plot_options clv_plot_defaults(void) {
    return (clv_plot_options){.eye = {NAN, NAN, NAN}, .height = NAN, .size = 1000};
}

static clv_vec3 default_eye(const clv_level *level) {
    static const char *const starts[] = {"info_player_start", "info_player_deathmatch", "info_player_coop"};
    for (size_t i = 0; i < CLV_COUNT_OF(starts); i++) {
        float at[3];
        if (clv_entity_numbers(level, clv_entity_find(level, starts[i], 0), "origin", at, 3) == 3)
            return (clv_vec3){at[0], at[1], at[2] + clv_level_conventions(level).eye_height};
    }
    const clv_bounds bounds = clv_widen_box(clv_level_model(level, 0).bounds);
    return clv_narrow(clv_bounds_centre(&bounds));
}

/* The writer reads no more of a level than its name and its graph. */
static bool save_portal_file(const clv_plot_subject *subject, const char *path, clv_error *error) {
    clv_level stand_in = {.name = subject->level->name, .graph = subject->portals};
    if (subject->options.as_prt1 || clv_leaves_name_clusters(subject->level)) {
        const uint32_t clusters = clv_cluster_count(&subject->portals);
        stand_in.graph.leaf_clusters = (clv_indices){0};
        for (uint32_t i = 0; i < clusters; i++) CLV_PUSH(subject->arena, stand_in.graph.leaf_clusters, i);
    }
    return subject->arena->exhausted ? CLV_OUT_OF_MEMORY(error, path)
                                     : clv_save_portals(&stand_in, path, error);
}

static bool save_text(const clv_plot_subject *subject, const char *path, clv_error *error) {
    const clv_plot_view view = subject->options.view;
    if (view == CLV_PLOT_PORTALS && clv_name_ends(path, ".prt"))
        return save_portal_file(subject, path, error);
    if (view == CLV_PLOT_TREE && (clv_name_ends(path, ".dot") || clv_name_ends(path, ".gv")))
        return clv_save_bytes(subject->arena, clv_print_tree(subject), path, error);
    if (view != CLV_PLOT_TREE && clv_name_ends(path, ".obj"))
        return clv_save_bytes(
            subject->arena, view == CLV_PLOT_LEAVES ? clv_print_leaves(subject) : clv_print_portals(subject),
            path, error);
    return CLV_BAD_INPUT(error, path, 0, "for this view the name must end in %s",
                         view == CLV_PLOT_TREE     ? ".dot"
                         : view == CLV_PLOT_LEAVES ? ".obj"
                                                   : ".obj or .prt");
}

static bool check_options(const clv_plot_subject *subject, clv_error *error) {
    const clv_level *level = subject->level;
    const clv_plot_options *options = &subject->options;
    const clv_box bounds = clv_level_model(level, 0).bounds;
    if (options->size < MIN_SIZE || options->size > MAX_SIZE)
        return CLV_BAD_INPUT(error, level->name, 0, "a picture's size must be from %d to %d pixels, not %u",
                             MIN_SIZE, MAX_SIZE, options->size);
    if (options->height < bounds.min.z || options->height > bounds.max.z)
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the level runs from height %g to %g, and has nothing at %g", bounds.min.z,
                             bounds.max.z, options->height);
    if (options->view == CLV_PLOT_PVS && !clv_is_open(clv_level_contents_at(level, options->eye)))
        return CLV_BAD_INPUT(error, level->name, 0,
                             "the eye at (%g %g %g) is in solid, where there is no PVS", options->eye.x,
                             options->eye.y, options->eye.z);
    return true;
}

/* Where a file names its leaves' clusters, only the borders between those are portals. */
static bool find_portals_in_tree(clv_plot_subject *subject) {
    const clv_level *level = subject->level;
    clv_portal_graph *graph = &subject->portals;
    if (!clv_portals_of_borders(subject->arena, level, &subject->space, graph)) return false;
    if (!clv_leaves_name_clusters(level)) return true;
    for (uint32_t leaf = 0; leaf < graph->leaf_clusters.count; leaf++)
        graph->leaf_clusters.at[leaf] = level->leaves.at[leaf + 1].cluster;
    uint32_t kept = 0;
    CLV_EACH (clv_portal, portal, graph->portals) {
        uint32_t *sides = portal->clusters;
        for (uint32_t side = 0; side < 2; side++) sides[side] = graph->leaf_clusters.at[sides[side]];
        if (sides[0] != sides[1] && sides[0] != CLV_NONE && sides[1] != CLV_NONE)
            graph->portals.at[kept++] = *portal;
    }
    graph->portals.count = kept;
    return true;
}

static bool plot(clv_plot_subject *subject, const char *path, clv_error *error) {
    const clv_level *level = subject->level;
    const clv_plot_view view = subject->options.view;
    if (!check_options(subject, error)) return false;
    /* A stale .prt need not stop the other views. */
    if (!clv_known_portals(subject->arena, level, &subject->portals, error) && view == CLV_PLOT_PORTALS)
        return false;
    if (!clv_leaf_cells_build(subject->arena, level, 0, 0, &subject->space) ||
        (!subject->portals.leaf_clusters.count && !find_portals_in_tree(subject)))
        return CLV_OUT_OF_MEMORY(error, level->name);
    if (view >= CLV_PLOT_TREE) return save_text(subject, path, error);
    clv_canvas canvas = {.arena = subject->arena};
    if (view == CLV_PLOT_MATRIX)
        clv_draw_matrix(subject, &canvas);
    else if (view == CLV_PLOT_HEAT)
        clv_draw_heat(subject, &canvas);
    else
        clv_draw_plan(subject, &canvas);
    return clv_canvas_save(&canvas, path, error);
}

bool clv_plot(const clv_level *level, const clv_plot_options *options, const char *path, clv_error *error) {
    clv_arena arena = {0};
    clv_plot_subject subject = {.level = level, .options = *options, .arena = &arena};
    if (!clv_is_finite(options->eye)) subject.options.eye = default_eye(level);
    const bool done = plot(&subject, path, error);
    clv_arena_free(&arena);
    return done;
}
