/* Replaces the PVS of a finished .bsp, in place. */
#include "base/files.h"
#include "base/paths.h"
#include "formats/load.h"
#include "formats/save.h"
#include "pipeline/cache.h"
#include "pipeline/texinfo_file.h"
#include "vis/portals/prt_read.h"
#include "vis/vis.h"

static bool find_portals(clv_level *level, const char *bsp_path, clv_portal_graph *graph,
                         const clv_context *context) {
    if (context->options->portal_file)
        return clv_portal_file_read_for(&level->arena, context->options->portal_file, level, graph,
                                        context->error);
    *graph = level->graph;
    if (graph->leaf_clusters.count) return true;
    const char *path = clv_with_extension(&level->arena, bsp_path, ".prt");
    if (!path) return CLV_NO_MEMORY(context);
    if (!clv_is_file(path))
        return CLV_REFUSE(context, 0,
                          "the level has no portals and there is no %s; a map that leaks has neither", path);
    return clv_portal_file_read(&level->arena, path, clv_world_leaves(level), graph, context->error);
}

/* Another compiler's qbsp says beside the level which brushes make no sound. That is not saved in it. */
static bool compute_pvs(clv_level *level, const clv_portal_graph *graph, clv_context *context) {
    const clv_light_groups own = level->light_groups;
    const bool done = (level->elements.count || own.of_mapping.count ||
                       clv_texinfo_file_read(level, context->file, &level->light_groups, context->error)) &&
                      clv_compute_pvs(level, graph, clv_cached_pvs(context->options), context);
    level->light_groups = own;
    return done;
}

bool clv_vis_file(const char *bsp_path, const clv_compile_options *options, clv_error *error) {
    clv_context context = clv_context_start(options, bsp_path, error);
    const clv_save_terms terms = {.stamp = clv_file_stamp(bsp_path)};
    clv_level *level = clv_level_read(bsp_path, error);
    clv_portal_graph graph = {0};
    const bool done = level &&
                      (options->vis == CLV_VIS_NONE || find_portals(level, bsp_path, &graph, &context)) &&
                      compute_pvs(level, &graph, &context) && clv_level_write(level, bsp_path, terms, error);
    clv_level_free(level);
    return done;
}
